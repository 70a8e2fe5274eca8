//! What SGF's properties mean for five in a row.

use itertools::{Itertools, iproduct};
use percent_encoding::percent_decode_str;

use super::error::{Fault, excerpt};
use super::sgf_outline::{Input, Tree, trees};
use super::sgf_syntax::{Property, Reader, VALUE_SEPARATOR, check_gap};
use super::{Options, Pairs, Record, Replay, Text, USUAL_SIZE, Unread, empty_board, rule_named_in};
use crate::gomoku::{Board, Game, Outcome, Point, Rule, Stone};
use crate::watch::headroom;

pub const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const MAX_HEADER_PROPERTIES: usize = 1000;

/// Our own property, for the headers that have no other: `name:text`, both percent-encoded.
pub const EXTRA: &str = "XH";
/// As a value of [`EXTRA`], says that `RE` was written for other programs, and is no header.
pub const RESULT_IS_DERIVED: &str = "RE";
/// Properties that are not headers.
pub const RESERVED: [&str; 11] = ["B", "W", "AB", "AW", "AE", "GM", "FF", "CA", "SZ", "RU", EXTRA];
/// Properties that are headers in any node. Others are only in the first.
pub const GAME_INFORMATION: [&str; 22] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW", "RE",
    "RO", "SO", "TM", "US", "WR", "WT",
];

pub fn read(text: &Text, options: Options) -> impl Iterator<Item = Result<Record, Fault>> {
    let (content, mut done) = (&*text.content, 0);
    let trees = trees(content.as_bytes(), Input::Decoded).map(Some).chain([None]);
    trees.flat_map(move |tree| {
        let span = tree.as_ref().map_or(content.len()..content.len(), |tree| tree.span.clone());
        let stray_move = check_gap(content, done..span.start).err().map(Err);
        done = span.end;
        stray_move.into_iter().chain(tree.map(|tree| read_tree(text, tree, options)))
    })
}

/// Whether anything but white space stands outside the games.
pub fn has_other_text(text: &str) -> bool {
    let visible =
        |text: &str| text.chars().filter(|&letter| letter > ' ' && letter != '\u{feff}').count();
    let in_games = trees(text.as_bytes(), Input::Decoded).map(|tree| visible(&text[tree.span]));
    in_games.sum::<usize>() < visible(text)
}

fn read_tree(text: &Text, tree: Tree, options: Options) -> Result<Record, Fault> {
    /// Its values may be copied as they are unescaped, joined, and kept as headers.
    const COPIES: usize = 4;

    if text.misread.binary_search(&tree.span.start).is_ok() {
        let cause =
            "in the likeliest encoding, a value of this game runs on into the next property";
        return Err(Fault::at(tree.span.start, cause));
    }
    if tree.is_cut_off {
        return Err(Fault::at(tree.span.start, "this game lacks its closing parenthesis"));
    }
    headroom(COPIES * tree.span.len()).map_err(|_| Fault::OutOfMemory)?;
    read_game(Reader::new(&text.content, tree.span), options)
}

/// Reads the tree twice, as its size and rule may come after its first move.
fn read_game(mut reader: Reader, options: Options) -> Result<Record, Fault> {
    let (start, mut again) = (reader.offset(), reader.clone());
    let mut about = About::default();
    while let Some(property) = reader.next_property()? {
        about.note(&property, options).map_err(|cause| property.fault(cause))?;
    }
    about.unread.variations = reader.has_variations;
    let size = about.size.or(options.size).unwrap_or(USUAL_SIZE);
    let rule = options.rule.or(about.rule).unwrap_or(Rule::Standard);
    let mut board = empty_board(size, rule, start)?;

    let (mut first, mut has_stones) = (Stone::Black, false);
    let mut next = again.next_property()?;
    while let Some(property) = next.take_if(|property| mover(property).is_none()) {
        has_stones |= set_up(&mut board, &property).map_err(|cause| property.fault(cause))?;
        if property.name == "PL" && property.text().trim().starts_with(['W', 'w', '2']) {
            first = Stone::White;
        }
        next = again.next_property()?;
    }
    let first = next.as_ref().and_then(mover).unwrap_or(first);
    let mut replay = Replay::new(if has_stones || first == Stone::White {
        about.headers.retain(|(name, _)| name != "PL");
        Game::from_board(board, first).map_err(|error| Fault::of_setup(start, error))?
    } else {
        Game::new(board)
    });
    while let Some(property) = next {
        play(&mut replay, &property)?;
        next = again.next_property()?;
    }

    // A forfeit is part of the game. Any other result is a remark about it.
    let game = &mut replay.game;
    about.headers.retain(|(name, text)| match forfeit_winner(name, text) {
        Some(winner) => {
            game.award(winner).is_err() && game.outcome() != Some(Outcome::Forfeit(winner))
        }
        None => !(name == "RE" && about.result_is_derived),
    });
    about.headers.extend(about.extras);
    Ok(Record { unread: about.unread, ..replay.finish(about.headers) })
}

/// What a tree says about its game, apart from the stones.
#[derive(Default)]
struct About {
    size: Option<usize>,
    rule: Option<Rule>,
    headers: Pairs,
    extras: Pairs,
    result_is_derived: bool,
    header_properties: usize,
    unread: Unread,
}

impl About {
    fn note(&mut self, property: &Property, options: Options) -> Result<(), String> {
        match &*property.name {
            "B" | "W" => Ok(()),
            "GM" if !matches!(property.text().trim(), "1" | "4" | "5") => {
                Err("this is not a five-in-a-row game".into())
            }
            "SZ" => set_once(&mut self.size, parse_size(property.text().trim())?),
            "RU" if options.rule.is_none() && !property.text().trim().is_empty() => {
                set_once(&mut self.rule, parse_rule(property.text().trim())?)
            }
            EXTRA => {
                property.values().for_each(|value| self.add_extra(&value));
                Ok(())
            }
            name if RESERVED.contains(&name) => Ok(()),
            name if property.in_root || GAME_INFORMATION.contains(&name) => {
                self.add_header(name, &property.text())
            }
            "PL" => Ok(()),
            _ if property.text().trim().is_empty() && property.name == "C" => Ok(()),
            _ => {
                self.unread.comments = true;
                Ok(())
            }
        }
    }

    /// A property that is repeated adds to its header, as a second value would.
    fn add_header(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.header_properties += 1;
        if self.header_properties > MAX_HEADER_PROPERTIES {
            return Err(format!("a game's headers may have {MAX_HEADER_PROPERTIES} properties"));
        }
        match self.headers.iter_mut().find(|(known, _)| known == name) {
            None => self.headers.push((name.into(), value.into())),
            Some((_, text)) if text.is_empty() => *text = value.into(),
            Some((_, text)) if text == value || value.is_empty() => {}
            Some((_, text)) => text.extend([VALUE_SEPARATOR, value]),
        }
        Ok(())
    }

    fn add_extra(&mut self, value: &str) {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        if value == RESULT_IS_DERIVED {
            self.result_is_derived = true;
        } else {
            let (name, text) = value.split_once(':').unwrap_or((EXTRA, value));
            self.extras.push((decode(name), decode(text)));
        }
    }
}

fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T) -> Result<(), String> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err("this contradicts an earlier property".into());
    }
    *slot = Some(value);
    Ok(())
}

fn parse_size(value: &str) -> Result<usize, String> {
    let sides = value.splitn(2, ':').map(|side| side.trim().parse().ok()).all_equal_value();
    let size = sides.ok().flatten().filter(|size| (1..=LETTERS.len()).contains(size));
    size.ok_or_else(|| {
        format!("SZ must be a square from 1 to {}, not {}", LETTERS.len(), excerpt(value))
    })
}

fn parse_rule(value: &str) -> Result<Rule, String> {
    const RENJU_OPENINGS: [&str; 6] =
        ["rif", "soosyrv", "yamaguchi", "taraguchi", "tarannikov", "sakata"];
    const GOMOKU_OPENINGS: [&str; 4] = ["gomoku", "swap", "pro", "longpro"];

    let name = value.to_lowercase();
    let by_opening = || {
        let words = name.split(|letter: char| !letter.is_alphabetic());
        let names_one_of = |openings: &[&str]| words.clone().any(|word| openings.contains(&word));
        let renju = names_one_of(&RENJU_OPENINGS).then_some(Rule::Renju);
        renju.or(names_one_of(&GOMOKU_OPENINGS).then_some(Rule::Standard))
    };
    let rule = match name.parse() {
        Ok(number) => Rule::from_gomocup_number(number),
        Err(_) => rule_named_in(&name).or_else(by_opening),
    };
    rule.ok_or_else(|| format!("unknown rule {}: say which applies, with rule=", excerpt(value)))
}

fn mover(property: &Property) -> Option<Stone> {
    match &*property.name {
        "B" => Some(Stone::Black),
        "W" => Some(Stone::White),
        _ => None,
    }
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
    let value = property.text();
    let point = match value.trim() {
        "" | "--" => None,
        "tt" | "TT" if size <= 19 => None,
        value => Some(parse_point(value, size).map_err(|cause| property.fault(cause))?),
    };
    replay.play(point, property.offset)
}

fn parse_point(value: &str, size: usize) -> Result<Point, String> {
    // Capitals stand for 27 to 52 only on boards that need them.
    let place =
        |letter: char| LETTERS.find(if size <= 26 { letter.to_ascii_lowercase() } else { letter });
    match value.chars().map(place).collect_tuple() {
        Some((Some(x), Some(y))) => Ok(Point { x: x as i32 + 1, y: y as i32 + 1 }),
        _ => Err(format!("expected a point such as hh, found {}", excerpt(value))),
    }
}

/// The winner that the text of `RE` names, with `None` for a draw.
pub fn declared_winner(text: &str) -> Option<Option<Stone>> {
    let text = text.to_ascii_uppercase();
    match text.split('+').next()?.trim() {
        "B" | "BLACK" => Some(Some(Stone::Black)),
        "W" | "WHITE" => Some(Some(Stone::White)),
        "0" | "D" | "DRAW" | "JIGO" => Some(None),
        _ => None,
    }
}

pub fn forfeit_winner(name: &str, text: &str) -> Option<Stone> {
    match (name == "RE").then(|| text.trim().to_ascii_uppercase())?.as_str() {
        "B+F" | "B+FORFEIT" => Some(Stone::Black),
        "W+F" | "W+FORFEIT" => Some(Stone::White),
        _ => None,
    }
}
