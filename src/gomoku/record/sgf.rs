//! What SGF's properties mean for five in a row.

use std::ops::Range;

use itertools::{Itertools, iproduct};
use percent_encoding::percent_decode_str;

use super::error::{Fault, excerpt};
use super::sgf_outline::{stray_property, trees};
use super::sgf_syntax::{Property, VALUE_SEPARATOR, main_line};
use super::sgf_tokens::our_root_len;
use super::{Headers, Options, Record, Replay, USUAL_SIZE};
use super::{content_lines, empty_board, header, pos, psq, rule_named_in};
use crate::gomoku::{Board, Game, Point, Rule, Stone};
use crate::memory::headroom;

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

/// Every game's opening and every move ends up in a game, a variation or a fault. [`main_line`]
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

fn read_game(text: &str, tree: Range<usize>, options: Options) -> Result<Record, Fault> {
    /// It is kept, and its values may be copied as they are unescaped, joined, and made headers.
    const COPIES: usize = 5;

    let (start, source) = (tree.start, &text[tree.clone()]);
    let properties = main_line(text, tree)?;
    headroom(COPIES * source.len())?;
    let mut about = About::of(&properties, our_root_len(source.as_bytes()) > 0, options.rule)?;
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
    let mut record = replay.finish(about.headers);
    record.source.sgf = source.into();
    Ok(record)
}

/// What a main line says about its game, apart from the stones.
#[derive(Default)]
pub struct About {
    size: Option<usize>,
    rule: Option<Rule>,
    /// Those that are properties of their own names, and those in [`EXTRA`].
    pub headers: Headers,
    pub extras: Headers,
    pub result_is_derived: bool,
    pub header_properties: usize,
}

impl About {
    /// With a `rule` from the caller, it does not matter what game the record claims to be.
    pub fn of<'a>(
        properties: impl IntoIterator<Item = &'a Property<'a>>,
        is_ours: bool,
        rule: Option<Rule>,
    ) -> Result<Self, Fault> {
        let mut about = Self::default();
        for property in properties {
            about.note(property, is_ours, rule.is_none()).map_err(|cause| property.fault(cause))?;
        }
        Ok(about)
    }

    pub fn leave_out_what_is_in(&mut self, game: &Game) {
        let winner = game.forfeit().map(|(winner, _)| winner);
        self.headers.retain(|(name, text)| match &**name {
            "RE" => forfeit_winner(text).map_or(!self.result_is_derived, |its| Some(its) != winner),
            "PL" => !game.is_set_up(),
            _ => true,
        });
    }

    fn note(&mut self, property: &Property, is_ours: bool, needs_rule: bool) -> Result<(), String> {
        match &*property.name {
            "B" | "W" => Ok(()),
            "GM" if needs_rule && !may_be_five_in_a_row(&property.text()) => Err(format!(
                "GM is {}, so this is not a five-in-a-row game: if it is one, pass rule=",
                excerpt(&property.text())
            )),
            "SZ" => set_once(&mut self.size, parse_size(property.text().trim())?),
            "RU" if needs_rule && !property.text().trim().is_empty() => {
                set_once(&mut self.rule, parse_rule(property.text().trim())?)
            }
            EXTRA => {
                property.values().for_each(|value| self.add_extra(&value));
                Ok(())
            }
            name if is_a_header(property) => self.add_header(name, &plain_text(property, is_ours)),
            _ => Ok(()),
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

pub fn is_a_header(Property { name, in_root, .. }: &Property) -> bool {
    !RESERVED.contains(&&**name) && (*in_root || GAME_INFORMATION.contains(&&**name))
}

/// The specification makes a space of all white space, but for the line breaks of formatted text.
pub fn plain_text(property: &Property, is_ours: bool) -> String {
    let keeps_lines = keeps_lines(&property.name, is_ours);
    let is_space = |letter| matches!(letter, '\t'..='\r') && !(letter == '\n' && keeps_lines);
    property.text().replace(is_space, " ")
}

/// What we wrote must come back as it was, so there even a name keeps its lines.
pub fn keeps_lines(name: &str, is_ours: bool) -> bool {
    let is_simple = matches!(name, "N" | "AP" | "LB" | "FG") || GAME_INFORMATION.contains(&name);
    is_ours || name == "GC" || !is_simple
}

pub fn may_be_five_in_a_row(game_number: &str) -> bool {
    matches!(game_number.trim(), "1" | "4" | "5")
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

pub fn parse_rule(value: &str) -> Result<Rule, String> {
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
    rule.ok_or_else(|| format!("unknown rule {}: to say which applies, pass rule=", excerpt(value)))
}

pub fn mover(property: &Property) -> Option<Stone> {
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
    let point = parse_move(&property.text(), size).map_err(|cause| property.fault(cause))?;
    replay.play(point, property.offset)
}

pub fn parse_move(value: &str, size: usize) -> Result<Option<Point>, String> {
    match value.trim() {
        "" | "--" => Ok(None),
        "tt" | "TT" if size <= 19 => Ok(None),
        value => parse_point(value, size).map(Some),
    }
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
        "B" | "BLACK" | "黑胜" | "黑勝" | "黒勝" => Some(Some(Stone::Black)),
        "W" | "WHITE" | "白胜" | "白勝" => Some(Some(Stone::White)),
        "0" | "D" | "DRAW" | "JIGO" | "和棋" => Some(None),
        _ => None,
    }
}

pub fn forfeit_winner(result: &str) -> Option<Stone> {
    match result.trim().to_ascii_uppercase().as_str() {
        "B+F" | "B+FORFEIT" => Some(Stone::Black),
        "W+F" | "W+FORFEIT" => Some(Stone::White),
        _ => None,
    }
}
