//! Writing SGF that other programs understand, that has every node, and that reads back equal.

use itertools::Itertools;

use super::headers::state_headers;
use super::meaning::*;
use super::syntax::bracketed;
use super::tokens::OUR_OPENING;
use crate::gomoku::record::tree::ROOT;
use crate::gomoku::record::{Comments, Ending, Headers, NodeId, RecordedGame, Tree, capitalised};
use crate::gomoku::{Game, Point, Stone};
use crate::memory::OutOfMemory;

/// Why SGF cannot hold a game, if it cannot.
pub fn check_fits(game: &Game, comments: Option<&Comments>) -> Result<(), String> {
    if game.board().size() > LETTERS.len() {
        return Err(format!("SGF cannot hold a size over {}: use PSQ", LETTERS.len()));
    }
    let last = comments.and_then(Comments::last_key_value).map(|(&number, _)| number);
    let stray = last.filter(|&number| number > game.moves().len());
    stray.map_or(Ok(()), |number| {
        Err(format!("there is a comment on move {number}, but no such move"))
    })
}

/// The text of a game's record, with its moves, `headers` and `comments` as they are now.
pub fn write(
    mut recorded: RecordedGame,
    headers: &Headers,
    comments: Option<&Comments>,
) -> Result<String, OutOfMemory> {
    let (game, results_have_places) = (recorded.game().try_clone()?, recorded.has_endings());
    let ending = Ending::new(headers, game.forfeit());
    recorded.graft()?;
    recorded.set_ending(ending)?;
    let path = comments.map_or_else(Vec::new, |_| recorded.path().collect_vec());
    let (tree, here) = recorded.graft()?;
    for (number, node) in path {
        let text = comments.and_then(|comments| comments.get(&number)).map_or("", String::as_str);
        if comment(tree, node) != text {
            set_comment(tree, node, text)?;
        }
    }
    if tree.origin.end.is_none() {
        begin_root(tree, &game)?;
    }
    state_the_game(tree, &game)?;

    let last = game.foul().and_then(|foul| tree.find_move(here, foul)).unwrap_or(here);
    if may_end_the_main_line(tree, last) {
        tree.promote(last);
    } else {
        tree.append(here, [STOP, "[]"])?;
        let line = tree.main_line(ROOT).filter_map(|node| Some(tree.played(node)?.1)).collect_vec();
        // Only a last move that forfeits can be illegal, and the game then ends before it.
        recorded.go_to(&line).unwrap_or_default();
    }
    // The root tells how the main line ends. Any other result stays with its own node.
    let headers =
        if results_have_places { &recorded.ending().replace_in(headers) } else { headers };
    let game = recorded.game().try_clone()?;
    let (tree, end) = recorded.graft()?;
    state_headers(tree, &game, headers, tree.origin.end == Some(end))?;
    for (node, ending) in tree.endings().to_vec().into_iter().filter(|(node, _)| *node != end) {
        let forfeit =
            ending.forfeit.map(|(winner, _)| (FORFEIT.into(), format!("{}+F", colour(winner))));
        let pairs = ending.replace_in(&Vec::from_iter(forfeit));
        let brackets: String = pairs.iter().map(|(name, text)| encoded_pair(name, text)).collect();
        if !brackets.is_empty() {
            tree.append(node, [ENDING, &brackets])?;
        }
    }
    to_text(tree)
}

/// Whether no move follows a node, and a main line through it would give the game the same stones
/// to start from and the same headers.
fn may_end_the_main_line(tree: &Tree, last: NodeId) -> bool {
    let is_about_the_game = |&node: &NodeId| {
        tree.properties(node).any(|property| {
            RESERVED.contains(&&*property.name) || GAME_INFORMATION.contains(&&*property.name)
        })
    };
    let later = || tree.main_line(last).skip(1);
    let through_last =
        tree.ancestors(last).chain(later()).filter(is_about_the_game).sorted_unstable();
    later().all(|node| tree.played(node).is_none())
        && through_last.eq(tree.main_line(ROOT).filter(is_about_the_game))
}

/// Opens a record that did not come from SGF, with the stones that stood before the first move.
fn begin_root(tree: &mut Tree, game: &Game) -> Result<(), OutOfMemory> {
    tree.origin.is_ours = true;
    tree.append(ROOT, [&OUR_OPENING["(;".len()..], &game.board().size().to_string(), "]"])?;
    if game.is_set_up() {
        let start = game.start()?;
        for side in Stone::ALL {
            let stones = start.stones().filter(|&(_, stone)| stone == side);
            let points = stones.map(|(point, _)| letters(point).concat()).join("][");
            if !points.is_empty() {
                tree.append(ROOT, ["A", colour(side), "[", &points, "]"])?;
            }
        }
        tree.append(ROOT, ["PL[", colour(game.first()), "]"])?;
    }
    Ok(())
}

/// Writes the properties that every game has, unless the record's own say the same.
fn state_the_game(tree: &mut Tree, game: &Game) -> Result<(), OutOfMemory> {
    let rule = game.board().rule();
    let (size, rule_name) = (game.board().size().to_string(), capitalised(rule));
    tree.remove(ROOT, |property| match &*property.name {
        "GM" => !may_be_five_in_a_row(&property.text()),
        "CA" => property.text() != "UTF-8",
        "RU" => {
            property.text() != rule_name && parse_rule(property.text().trim()).ok() != Some(rule)
        }
        _ => false,
    })?;
    for (name, value) in
        [("GM", "4"), ("FF", "4"), ("CA", "UTF-8"), ("SZ", &size), ("RU", &rule_name)]
    {
        if !tree.properties(ROOT).any(|property| property.name == name) {
            tree.append(ROOT, [name, &bracketed(value)])?;
        }
    }
    Ok(())
}

fn to_text(tree: &Tree) -> Result<String, OutOfMemory> {
    const MOST_FOR_A_MOVE: usize = "(;B[hh])\n".len();

    let mut text = String::new();
    let most = tree.ids().map(|node| MOST_FOR_A_MOVE + tree.text(node).len()).sum();
    text.try_reserve_exact(most).map_err(|_| OutOfMemory)?;
    let has_sibling = |node| {
        tree.parent(node).is_none_or(|parent| {
            tree.first_child(parent) != Some(node) || tree.next_sibling(node).is_some()
        })
    };
    let mut next = Some(ROOT);
    while let Some(node) = next {
        text += if has_sibling(node) { "(;" } else { ";" };
        if let Some((stone, point)) = tree.played(node) {
            let [x, y] = point.map_or([""; 2], letters);
            text.extend([colour(stone), "[", x, y, "]"]);
        }
        text += tree.text(node);
        // This line break marks a game of ours.
        text.extend((node == ROOT && tree.origin.is_ours).then_some('\n'));
        next = tree.first_child(node).or_else(|| {
            tree.ancestors(node).find_map(|finished| {
                text.extend(has_sibling(finished).then_some(')'));
                tree.next_sibling(finished)
            })
        });
    }
    Ok(text + "\n")
}

fn letters(Point { x, y }: Point) -> [&'static str; 2] {
    [x, y].map(|at| &LETTERS[at as usize - 1..at as usize])
}
