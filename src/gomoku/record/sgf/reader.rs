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
    /// Whether the root has begun, so that a semicolon begins another node.
    has_begun: bool,
    /// The last child so far of the node that is being filled.
    elder: Option<NodeId>,
    /// For each variation that is open, the node that it leaves from and its own first node.
    open: Vec<[NodeId; 2]>,
    /// The properties of the main line other than its moves. As that line takes every first
    /// variation, they are all those before the first `)`.
    main_line: Vec<Property<'a>>,
    /// Each move's node, player, value and offset. They wait here, since what their letters mean
    /// depends on the size of the board.
    moves: Vec<(NodeId, Stone, &'a str, usize)>,
    /// How many of the moves are on the main line, once that line has ended.
    main_moves: Option<usize>,
    /// The node that is marked as the one where the game stands, and the offset of its mark.
    stop: Option<(NodeId, usize)>,
}

/// Properties that SGF allows only once, and only in the root.
const ONLY_IN_ROOT: [&str; 5] = ["GM", "FF", "CA", "SZ", "RU"];

impl<'a> Builder<'a> {
    fn add(&mut self, part: Part<'a>) -> Result<(), OutOfMemory> {
        let is_open = matches!(part, Part::Open);
        match part {
            Part::Open => try_push(&mut self.open, [self.node, self.tree.ids().end])?,
            Part::Close => {
                let [parent, first] = self.open.pop().unwrap_or_default();
                self.elder = self.tree.ids().contains(&first).then_some(first).or(self.elder);
                self.node = parent;
                self.main_moves.get_or_insert(self.moves.len());
            }
            Part::Node if self.has_begun => self.begin_node()?,
            Part::Node => {}
            Part::Property(property) => match mover(&property) {
                Some(stone) => self.add_move(stone, &property)?,
                None => self.add_property(property)?,
            },
        }
        self.has_begun |= !is_open;
        Ok(())
    }

    fn begin_node(&mut self) -> Result<(), OutOfMemory> {
        (self.node, self.is_taken) = (self.tree.add_child(self.node, self.elder.take())?, false);
        Ok(())
    }

    fn add_move(&mut self, stone: Stone, property: &Property<'a>) -> Result<(), OutOfMemory> {
        if self.is_taken || self.node == ROOT {
            self.begin_node()?;
        }
        self.is_taken = true;
        try_push(&mut self.moves, (self.node, stone, property.brackets, property.offset))
    }

    fn add_property(&mut self, property: Property<'a>) -> Result<(), OutOfMemory> {
        let (node, is_main) =
            (if property.in_root { ROOT } else { self.node }, self.main_moves.is_none());
        match &*property.name {
            STOP => self.stop = Some((node, property.offset)),
            ENDING => self.tree.set_ending(node, read_ending(&property)),
            // The root gains these from the main line, once that has been read.
            name if node != ROOT && ONLY_IN_ROOT.contains(&name) && (is_main || name == "CA") => {}
            _ => append(&mut self.tree, node, &property)?,
        }
        if changes_the_board(&property) {
            self.is_taken = true;
            self.tree.origin.start = if is_main { node } else { self.tree.origin.start };
        }
        if is_main { try_push(&mut self.main_line, property) } else { Ok(()) }
    }

    /// The game before its first move.
    fn start(&self, mut board: Board, offset: usize) -> Result<Game, Fault> {
        let first_move = self.moves.first().filter(|_| self.main_moves != Some(0));
        let (mut first, mut has_stones) = (Stone::Black, false);
        for property in &self.main_line {
            if changes_the_board(property) && first_move.is_some_and(|its| its.3 < property.offset)
            {
                return Err(property.fault("set-up stones must come before the first move"));
            }
            has_stones |= set_up(&mut board, property).map_err(|cause| property.fault(cause))?;
            if property.name == "PL" && property.text().trim().starts_with(['W', 'w', '2']) {
                first = Stone::White;
            }
        }
        match first_move.map_or(first, |its| its.1) {
            Stone::Black if !has_stones => Ok(Game::new(board)),
            first => Game::from_board(board, first).map_err(|error| Fault::of_setup(offset, error)),
        }
    }

    /// Gives each node its move, and plays those of the main line. In a variation, a move that is
    /// no point of the board stays as it is spelt.
    fn finish(mut self, replay: &mut Replay) -> Result<Tree, Fault> {
        let (size, mut end) = (replay.game.board().size(), self.tree.origin.start);
        for (number, (node, stone, brackets, offset)) in self.moves.into_iter().enumerate() {
            let property =
                Property { name: colour(stone).into(), brackets, offset, in_root: false };
            let point = parse_move(&property.text(), size);
            if Some(number) < self.main_moves {
                if stone != replay.game.turn() && replay.game.outcome().is_none() {
                    return Err(property.fault(format!("{} moves out of turn", stone.name())));
                }
                replay.play(*point.as_ref().map_err(|cause| property.fault(cause))?, offset)?;
                end = if replay.foul.is_some() { end } else { node };
            }
            match point.ok().filter(|point| point.is_none_or(|at| at.x.max(at.y) <= size as i32)) {
                Some(point) => self.tree.set_move(node, (stone, point)),
                None => append(&mut self.tree, node, &property)?,
            }
        }
        let is_misplaced =
            |property: &&Property| !property.in_root && ONLY_IN_ROOT.contains(&&*property.name);
        for property in self.main_line.iter().filter(is_misplaced).unique_by(|its| &its.name) {
            if !self.tree.properties(ROOT).any(|other| other.name == property.name) {
                append(&mut self.tree, ROOT, property)?;
            }
        }
        self.tree.origin.end = Some(end);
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
    let mut replay = Replay::new(builder.start(empty_board(size, rule, start)?, start)?);
    let mut tree = builder.finish(&mut replay)?;
    tree.origin.is_ours = is_ours;

    // A forfeit is part of the game. Any other result is a remark about it.
    if let Some(winner) = header(&about.headers, "RE").and_then(forfeit_winner) {
        replay.game.award(winner, None).unwrap_or_default();
    }
    about.leave_out_what_is_in(&replay.game);
    about.headers.extend(about.extras);

    let moves_to = |node| {
        tree.ancestors(node)
            .filter_map(|node| tree.played(node))
            .map(|(_, point)| point)
            .collect_vec()
    };
    let stop = stop.map(|(node, offset)| (moves_to(node), offset));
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
