//! Reading SGF: each game's text becomes a tree, and its main line is played.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::headers::About;
use super::meaning::*;
use super::outline::{stray_property, trees};
use super::syntax::{Part, Property, for_each_part};
use super::tokens::our_root_len;
use crate::gomoku::record::error::Fault;
use crate::gomoku::record::tree::ROOT;
use crate::gomoku::record::{Ending, NodeId, Options, Record, Replay, Tree, USUAL_SIZE};
use crate::gomoku::record::{content_lines, empty_board, header, pos, psq};
use crate::gomoku::{Board, Game, Point, Rule, Stone};
use crate::memory::{OutOfMemory, headroom, try_push};

/// Every game's opening and every move ends up in a game, a variation or a fault. [`for_each_part`]
/// holds the trees to that, and [`check_gap`] the text between them.
pub fn read(text: &str, options: Options) -> impl Iterator<Item = Result<Record, Fault>> {
    let (mut done, end) = (0, text.len()..text.len());
    trees(text.as_bytes()).chain([end]).flat_map(move |tree| {
        let gap = std::mem::replace(&mut done, tree.end)..tree.start;
        let game = (!tree.is_empty()).then(|| read_game(text, tree, options));
        check_gap(text, gap).map(Err).into_iter().chain(game)
    })
}

fn check_gap(text: &str, gap: Range<usize>) -> Option<Fault> {
    let (offset, gap) = (gap.start, &text[gap]);
    let is_a_game = |line: &str| psq::strip_signature(line).is_some() || pos::count_moves(line) > 1;
    let in_other_format = || content_lines(gap).find(|(_, line)| is_a_game(line)).map(|(at, _)| at);
    let at = stray_property(gap.as_bytes()).or_else(in_other_format)?;
    let at = offset + gap[..at].trim_end_matches(';').len();
    Some(Fault::at(at, "unexpected move or opening outside any SGF game"))
}

/// Makes a tree of the parts of a game's text, in which each move has a node of its own.
#[derive(Default)]
struct Builder<'a> {
    tree: Tree,
    /// The node that is being filled, and whether it already has a move or sets up stones.
    node: NodeId,
    is_taken: bool,
    has_begun: bool,
    /// The last child of that node so far.
    elder: Option<NodeId>,
    /// For each variation that is open, the node that it leaves from and its own first node.
    open: Vec<[NodeId; 2]>,
    /// The properties before the first `)`, as the main line takes every first variation.
    main_line: Vec<Property<'a>>,
    has_left_main_line: bool,
    /// Moves wait here, since what their letters mean depends on the size of the board.
    moves: Vec<(NodeId, Stone, &'a str)>,
    /// The node that is marked as the one where the game stands, and the offset of its mark.
    stop: Option<(NodeId, usize)>,
}

/// Properties that SGF allows only once, and only in the root.
const ONLY_IN_ROOT: [&str; 5] = ["GM", "FF", "CA", "SZ", "RU"];

impl<'a> Builder<'a> {
    fn add(&mut self, part: Part<'a>) -> Result<(), OutOfMemory> {
        match part {
            Part::Open => try_push(&mut self.open, [self.node, self.tree.ids().end])?,
            Part::Close => {
                let [parent, first] = self.open.pop().unwrap_or_default();
                self.elder = self.tree.ids().contains(&first).then_some(first).or(self.elder);
                (self.node, self.has_left_main_line) = (parent, true);
            }
            Part::Node if self.has_begun => self.begin_node()?,
            Part::Node => self.has_begun = true,
            Part::Property(property) => {
                self.has_begun = true;
                self.add_property(&property)?;
                if !self.has_left_main_line && ![STOP, ENDING].contains(&&*property.name) {
                    try_push(&mut self.main_line, property)?;
                }
            }
        }
        Ok(())
    }

    fn begin_node(&mut self) -> Result<(), OutOfMemory> {
        (self.node, self.is_taken) = (self.tree.add_child(self.node, self.elder.take())?, false);
        Ok(())
    }

    fn add_property(&mut self, property: &Property<'a>) -> Result<(), OutOfMemory> {
        if let Some(stone) = mover(property) {
            if self.is_taken || self.node == ROOT {
                self.begin_node()?;
            }
            self.is_taken = true;
            return try_push(&mut self.moves, (self.node, stone, property.brackets));
        }
        let node = if property.in_root { ROOT } else { self.node };
        match &*property.name {
            STOP => self.stop = Some((node, property.offset)),
            ENDING => self.tree.set_ending(node, read_ending(property)),
            // The root gains these from the main line, once that has been read.
            name if node != ROOT
                && ONLY_IN_ROOT.contains(&name)
                && (name == "CA" || !self.has_left_main_line) => {}
            _ => {
                if changes_the_board(property) {
                    self.is_taken = true;
                    self.tree.origin.start =
                        if self.has_left_main_line { self.tree.origin.start } else { node };
                }
                append(&mut self.tree, node, property)?;
            }
        }
        Ok(())
    }

    /// The tree, whose moves are for this `board`. One that is no point of it stays as it is spelt.
    fn finish(mut self, board: &Board) -> Result<Tree, OutOfMemory> {
        for (node, stone, brackets) in self.moves {
            let property =
                Property { name: colour(stone).into(), brackets, offset: 0, in_root: false };
            let point = parse_move(&property.text(), board.size()).ok();
            match point.filter(|point| point.is_none_or(|point| board.get(point).is_ok())) {
                Some(point) => self.tree.set_move(node, (stone, point)),
                None => append(&mut self.tree, node, &property)?,
            }
        }
        let misplaced = self
            .main_line
            .iter()
            .filter(|property| !property.in_root && ONLY_IN_ROOT.contains(&&*property.name));
        for property in misplaced.unique_by(|property| &property.name) {
            if !self.tree.properties(ROOT).any(|other| other.name == property.name) {
                append(&mut self.tree, ROOT, property)?;
            }
        }
        Ok(self.tree)
    }
}

fn append(tree: &mut Tree, node: NodeId, property: &Property) -> Result<(), OutOfMemory> {
    let values = property.escaped_values().flat_map(|value| ["[", value, "]"]);
    tree.append(node, [&*property.name].into_iter().chain(values))
}

fn read_ending(property: &Property) -> Ending {
    let pairs = property.values().take(3).map(|value| decoded_pair(&value)).collect();
    let forfeit = header(&pairs, FORFEIT).and_then(forfeit_winner).map(|winner| (winner, None));
    Ending::new(&pairs, forfeit)
}

fn read_game(text: &str, span: Range<usize>, options: Options) -> Result<Record, Fault> {
    /// A header's values may be copied as they are unescaped, joined, and handed over.
    const COPIES: usize = 4;

    let (start, mut builder) = (span.start, Builder::default());
    let is_ours = our_root_len(text[span.clone()].as_bytes()) > 0;
    for_each_part(text, span, options.is_lenient, |part| builder.add(part))?;
    let (properties, stop) = (&builder.main_line, builder.stop);
    headroom(COPIES * properties.iter().map(|property| property.brackets.len()).sum::<usize>())?;
    let mut about = About::of(properties, is_ours, options.rule)?;
    let size = about.size.or(options.size).unwrap_or(USUAL_SIZE);
    let rule = options.rule.or(about.rule).unwrap_or(Rule::Standard);
    let mut board = empty_board(size, rule, start)?;

    let (mut first, mut has_stones) = (Stone::Black, false);
    let first_move = properties.iter().position(|property| mover(property).is_some());
    let (before, moves) = properties.split_at(first_move.unwrap_or(properties.len()));
    for property in before {
        has_stones |= set_up(&mut board, property).map_err(|cause| property.fault(cause))?;
        if property.name == "PL" && property.text().trim().starts_with(['W', 'w', '2']) {
            first = Stone::White;
        }
    }
    let first = moves.first().and_then(mover).unwrap_or(first);
    let mut replay = Replay::new(if has_stones || first == Stone::White {
        Game::from_board(board, first).map_err(|error| Fault::of_setup(start, error))?
    } else {
        Game::new(board)
    });
    moves.iter().try_for_each(|property| play(&mut replay, property))?;

    // A forfeit is part of the game. Any other result is a remark about it.
    if let Some(winner) = header(&about.headers, "RE").and_then(forfeit_winner) {
        replay.game.award(winner, None).unwrap_or_default();
    }
    about.leave_out_what_is_in(&replay.game);
    about.headers.extend(about.extras);

    let mut tree = builder.finish(replay.game.board())?;
    let moves_to = |node| {
        tree.ancestors(node)
            .filter_map(|node| tree.played(node))
            .map(|(_, point)| point)
            .collect_vec()
    };
    let stop = stop.map(|(node, offset)| (moves_to(node), offset));
    let last_move = tree
        .main_line(ROOT)
        .filter(|&node| tree.played(node).is_some())
        .take(replay.game.moves().len())
        .last();
    (tree.origin.end, tree.origin.is_ours) =
        (Some(last_move.unwrap_or(tree.origin.start)), is_ours);
    let (mut read, mut headers) = replay.finish(Some(tree), about.headers)?;
    if let Some((mut line, offset)) = stop {
        line.reverse();
        read.go_to(&line).map_err(|illegal| Fault::at(offset, illegal))?;
    }
    if read.has_endings() && read.ending() != Ending::new(&headers, read.game().forfeit()) {
        headers = read.ending().replace_in(&headers);
    }
    Ok((read, headers))
}

/// Adds or removes the stones that a property names, and says whether it named any.
fn set_up(board: &mut Board, property: &Property) -> Result<bool, String> {
    let stone = match &*property.name {
        "AB" => Some(Stone::Black),
        "AW" => Some(Stone::White),
        "AE" => None,
        _ => return Ok(false),
    };
    let mut named_any = false;
    for value in property.values().filter(|value| !value.trim().is_empty()) {
        // Two corners stand for a rectangle.
        let (from, to) = value.split_once(':').unwrap_or((&value, &value));
        let (from, to) =
            (parse_point(from.trim(), board.size())?, parse_point(to.trim(), board.size())?);
        let span = |a: i32, b: i32| a.min(b)..=a.max(b);
        for point in iproduct!(span(from.x, to.x), span(from.y, to.y)).map(|(x, y)| Point { x, y })
        {
            let changed = board.get(point).and_then(|present| match stone {
                _ if present == stone => Ok(()),
                Some(stone) => board.place(point, stone),
                None => board.remove(point).map(drop),
            });
            changed.map_err(|illegal| illegal.to_string())?;
        }
        named_any = true;
    }
    Ok(named_any)
}

fn play(replay: &mut Replay, property: &Property) -> Result<(), Fault> {
    let (game, size) = (&replay.game, replay.game.board().size());
    let Some(stone) = mover(property) else {
        if matches!(&*property.name, "AB" | "AW" | "AE") && !property.text().is_empty() {
            return Err(property.fault("set-up stones must come before the first move"));
        }
        return Ok(());
    };
    if stone != game.turn() && game.outcome().is_none() {
        return Err(property.fault(format!("{} moves out of turn", stone.name())));
    }
    let point = parse_move(&property.text(), size).map_err(|cause| property.fault(cause))?;
    replay.play(point, property.offset)
}
