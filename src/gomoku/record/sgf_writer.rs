//! Writing SGF that other programs understand, and that reads back to an equal game.

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::error::Fault;
use super::sgf::{
    About, EXTRA, GAME_INFORMATION, LETTERS, MAX_HEADER_PROPERTIES, RESERVED, RESULT_IS_DERIVED,
    declared_winner, forfeit_winner, is_a_header, keeps_lines, may_be_five_in_a_row, parse_rule,
};
use super::sgf_syntax::VALUE_SEPARATOR;
use super::sgf_tokens::{OUR_OPENING, run_on};
use super::sgf_tree::Tree;
use super::{Annotations, Headers, Line, RESULT_HEADERS, capitalised, header, result};
use crate::gomoku::{Game, Outcome, Point, Stone};

const EXTRA_ESCAPES: &AsciiSet = &CONTROLS.add(b'%').add(b':').add(b',');

/// The tree that the game was read from, or else a bare root, with what has changed since.
pub fn write(game: &Game, notes: &Annotations) -> Result<String, String> {
    let (size, is_new) = (game.board().size(), notes.source.sgf.is_empty());
    if size > LETTERS.len() {
        return Err(format!("SGF cannot hold a size over {}: use PSQ", LETTERS.len()));
    }
    let source = if is_new { &bare_root(game)? } else { &*notes.source.sgf };
    let damaged = |_| "the game's own SGF is damaged".to_owned();
    let mut tree = Tree::parse(source, size, game.first()).map_err(damaged)?;
    let foul = game.forfeit().and_then(|(_, point)| point);
    let foul = foul.filter(|&point| game.board().get(point) == Ok(None));
    let line: Line = game.moves().chain(foul.map(Some)).collect();
    let is_as_recorded = !is_new && tree.line() == line;

    for (line, text) in &notes.side_comments {
        let node = tree.graft(line, spelt_move).pop();
        node.into_iter().for_each(|node| set_comment(&mut tree, node, text));
    }
    let path = tree.graft(&line, spelt_move);
    tree.promote(&path);
    if let Some(comments) = &notes.comments {
        let moves = 1..=game.moves().len();
        if let Some(number) = comments.keys().find(|number| !moves.contains(number)) {
            return Err(format!("there is a comment on move {number}, but no such move"));
        }
        for (number, &node) in moves.zip(&path) {
            set_comment(&mut tree, node, comments.get(&number).map_or("", String::as_str));
        }
    }
    if !is_as_recorded && (is_new || line.is_empty()) {
        tree.remove(|property| property.name == "PL");
        if game.is_set_up() {
            tree.add_to_root("PL", bracketed(colour(game.first())));
        }
    }
    state_the_game(&mut tree, game);
    state_headers(&mut tree, game, &notes.headers, is_as_recorded).map_err(damaged)?;
    Ok(tree.to_text())
}

/// A game without moves or headers, but with the stones that were there before the first move.
fn bare_root(game: &Game) -> Result<String, String> {
    let mut text = format!("{OUR_OPENING}{}]", game.board().size());
    if game.is_set_up() {
        let start = game.start().map_err(|error| error.to_string())?;
        for side in Stone::ALL {
            let stones = start.stones().filter(|&(_, stone)| stone == side);
            let points = stones.map(|(point, _)| letters(point)).join("][");
            if !points.is_empty() {
                text += &format!("A{}[{points}]", colour(side));
            }
        }
    }
    Ok(text + "\n)")
}

fn set_comment(tree: &mut Tree, node: usize, text: &str) {
    if tree.comment(node) != text {
        tree.set_comment(node, (!text.is_empty()).then(|| bracketed(text)));
    }
}

/// Writes the properties that every game has, unless the record's own say the same.
fn state_the_game(tree: &mut Tree, game: &Game) {
    let rule = game.board().rule();
    tree.remove(|property| match &*property.name {
        "GM" => !may_be_five_in_a_row(&property.text()),
        "CA" => property.text() != "UTF-8",
        "RU" => parse_rule(property.text().trim()) != Ok(rule),
        _ => false,
    });
    let (size, rule) = (game.board().size().to_string(), capitalised(rule));
    for (name, value) in [("GM", "4"), ("FF", "4"), ("CA", "UTF-8"), ("SZ", &size), ("RU", &rule)] {
        if !tree.properties().any(|property| property.name == name) {
            tree.add_to_root(name, bracketed(value));
        }
    }
}

/// Rewrites the headers that differ from those that the tree would be read with.
fn state_headers(
    tree: &mut Tree,
    game: &Game,
    headers: &Headers,
    is_as_recorded: bool,
) -> Result<(), Fault> {
    let mut old = About::of(tree.properties(), tree.is_ours, Some(game.board().rule()))?;
    old.leave_out_what_is_in(game);
    let as_read = |name| header(&old.extras, name).or(header(&old.headers, name));
    let keeps_result =
        is_as_recorded && RESULT_HEADERS.iter().all(|name| header(headers, name) == as_read(name));
    let is_kept = |name: &str| match name {
        "RE" => keeps_result,
        "PL" if game.is_set_up() => true,
        _ => header(headers, name) == header(&old.headers, name),
    };
    tree.remove(|property| is_a_header(property) && !is_kept(&property.name));

    let unstated = unstated_result(game, headers, tree.is_ours).filter(|_| !keeps_result);
    let mut is_derived = keeps_result && old.result_is_derived;
    if let Some(result) = unstated {
        is_derived = !matches!(result, Outcome::Forfeit(_));
        let text = |winner| format!("[{}+{}]", colour(winner), if is_derived { "" } else { "F" });
        tree.add_to_root("RE", result.winner().map_or("[0]".into(), text));
    }
    let (mut extras, mut properties) = (Headers::new(), old.header_properties + RESERVED.len());
    for pair @ (name, value) in headers {
        if is_kept(name) && header(&old.headers, name).is_some() {
            continue;
        }
        let is_free = match &**name {
            "RE" => !keeps_result && unstated.is_none(),
            _ => !old.extras.contains(pair),
        };
        if is_free && properties < MAX_HEADER_PROPERTIES && reads_back(name, value, tree.is_ours) {
            tree.add_to_root(name, header_values(name, value));
            properties += 1;
        } else {
            extras.push(pair.clone());
        }
    }
    if (is_derived, &extras) != (old.result_is_derived, &old.extras) {
        tree.remove(|property| property.name == EXTRA);
        let encoded = |text| utf8_percent_encode(text, EXTRA_ESCAPES);
        let pairs =
            extras.iter().map(|(name, text)| format!("{}:{}", encoded(name), encoded(text)));
        let values = is_derived.then(|| RESULT_IS_DERIVED.into()).into_iter().chain(pairs);
        let brackets: String = values.map(|value| bracketed(&value)).collect();
        if !brackets.is_empty() {
            tree.add_to_root(EXTRA, brackets);
        }
    }
    Ok(())
}

/// The game's result, unless its own `RE` header will tell other programs the same.
fn unstated_result(game: &Game, headers: &Headers, is_ours: bool) -> Option<Outcome> {
    let text = header(headers, "RE").filter(|text| reads_back("RE", text, is_ours));
    let stated = text.and_then(declared_winner);
    result(game, headers)
        .filter(|result| matches!(result, Outcome::Forfeit(_)) || stated != Some(result.winner()))
}

/// Whether a header can be written as a property of its own name.
fn reads_back(name: &str, value: &str, is_ours: bool) -> bool {
    let is_kept =
        |letter: char| !letter.is_control() || letter == '\n' && keeps_lines(name, is_ours);
    !name.is_empty()
        && name.bytes().all(|letter| letter.is_ascii_uppercase())
        && !RESERVED.contains(&name)
        && name != "PL"
        && !(name == "RE" && forfeit_winner(value).is_some())
        && value.chars().all(is_kept)
}

/// A list of points, such as `aa, bb` or `aa:one, bb:two`, gets its several values back.
fn header_values(name: &str, text: &str) -> String {
    let starts_with_a_point = |text: &str| {
        let point = text.split(':').next().unwrap_or_default();
        point.len() == 2 && point.bytes().all(|letter| letter.is_ascii_alphabetic())
    };
    let is_prose = matches!(name, "C" | "N") || GAME_INFORMATION.contains(&name);
    let pieces = text.split(VALUE_SEPARATOR).map(String::from);
    let values = pieces.coalesce(|value, next| {
        if !is_prose && starts_with_a_point(&value) && starts_with_a_point(&next) {
            Err((value, next))
        } else {
            Ok(value + VALUE_SEPARATOR + &next)
        }
    });
    // In a composed value, only the colon between the two parts goes unescaped.
    let written = |value: String| match bracketed(&value).split_once(':') {
        Some((first, second)) if matches!(name, "AP" | "FG" | "LB") => {
            format!("{first}:{}", second.replace(':', "\\:"))
        }
        _ => bracketed(&value),
    };
    values.map(written).collect()
}

/// A value as text, in its brackets. It must not look as if it had lost one.
fn bracketed(value: &str) -> String {
    let text = value.replace('\\', "\\\\").replace(']', "\\]");
    format!("[{}]", if run_on(text.as_bytes()).is_some() { text.replace('[', "\\[") } else { text })
}

fn spelt_move(stone: Stone, point: Option<Point>) -> (&'static str, String) {
    (colour(stone), format!("[{}]", point.map_or(String::new(), letters)))
}

fn colour(stone: Stone) -> &'static str {
    ["B", "W"][stone as usize]
}

fn letters(Point { x, y }: Point) -> String {
    [x, y].map(|at| &LETTERS[at as usize - 1..at as usize]).concat()
}
