//! A game's headers, to and from the properties of its main line.

use std::borrow::Borrow;

use itertools::Itertools;

use super::meaning::*;
use super::syntax::{Property, VALUE_SEPARATOR, bracketed};
use crate::gomoku::record::Cause;
use crate::gomoku::record::error::{Fault, excerpt};
use crate::gomoku::record::tree::ROOT;
use crate::gomoku::record::{Headers, RESULT_HEADERS, Tree, header, result};
use crate::gomoku::{Game, Outcome, Rule};
use crate::memory::OutOfMemory;

const MAX_HEADER_PROPERTIES: usize = 1000;
/// As a value of [`EXTRA`], says that `RE` was written for other programs, and is no header.
const RESULT_IS_DERIVED: &str = "RE";

/// What a main line says about its game, apart from the stones.
#[derive(Default)]
pub struct About {
    pub size: Option<usize>,
    pub rule: Option<Rule>,
    /// The headers that are properties of their own names, and then those that are held in
    /// [`EXTRA`].
    pub headers: Headers,
    pub extras: Headers,
    result_is_derived: bool,
    header_properties: usize,
}

impl About {
    /// With a `rule` from the caller, it does not matter what game the record claims to be.
    pub fn of<'a>(
        properties: impl IntoIterator<Item = impl Borrow<Property<'a>>>,
        is_ours: bool,
        rule: Option<Rule>,
    ) -> Result<Self, Fault> {
        let mut about = Self::default();
        for property in properties {
            let property = property.borrow();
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

    fn note(&mut self, property: &Property, is_ours: bool, needs_rule: bool) -> Result<(), Cause> {
        match &*property.name {
            "B" | "W" => Ok(()),
            "GM" if needs_rule && !may_be_five_in_a_row(&property.text()) => Err(Cause {
                text: format!(
                    "GM is {}, so this is not a five-in-a-row game: if it is one,",
                    excerpt(&property.text())
                ),
                remedy: Some("rule"),
            }),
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
    fn add_header(&mut self, name: &str, value: &str) -> Result<(), Cause> {
        self.header_properties += 1;
        if self.header_properties > MAX_HEADER_PROPERTIES {
            return Err(
                format!("a game's headers may have {MAX_HEADER_PROPERTIES} properties").into()
            );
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
        if value == RESULT_IS_DERIVED {
            self.result_is_derived = true;
        } else {
            self.extras.push(decoded_pair(value));
        }
    }
}

fn is_a_header(Property { name, in_root, .. }: &Property) -> bool {
    !RESERVED.contains(&&**name) && (*in_root || GAME_INFORMATION.contains(&&**name))
}

fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T) -> Result<(), Cause> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err("this contradicts an earlier property".into());
    }
    *slot = Some(value);
    Ok(())
}

/// Rewrites the headers that differ from those that the tree would be read with.
pub fn state_headers(
    tree: &mut Tree,
    game: &Game,
    headers: &Headers,
    is_as_recorded: bool,
) -> Result<(), OutOfMemory> {
    let (is_ours, main_line) = (tree.origin.is_ours, tree.main_line(ROOT).collect_vec());
    let properties = main_line.iter().flat_map(|&node| tree.properties(node));
    // These were read without a fault, unless they come from a damaged pickle.
    let mut old = About::of(properties, is_ours, Some(game.board().rule())).unwrap_or_default();
    old.leave_out_what_is_in(game);
    let as_read = |name| header(&old.extras, name).or(header(&old.headers, name));
    let keeps_result =
        is_as_recorded && RESULT_HEADERS.iter().all(|name| header(headers, name) == as_read(name));
    let is_kept = |name: &str| match name {
        "RE" => keeps_result,
        "PL" if game.is_set_up() => true,
        _ => header(headers, name) == header(&old.headers, name),
    };
    for &node in &main_line {
        tree.remove(node, |property| is_a_header(property) && !is_kept(&property.name))?;
    }

    let unstated = unstated_result(game, headers, is_ours).filter(|_| !keeps_result);
    let mut is_derived = keeps_result && old.result_is_derived;
    if let Some(result) = unstated {
        is_derived = !matches!(result, Outcome::Forfeit(_));
        let text = |winner| format!("[{}+{}]", colour(winner), if is_derived { "" } else { "F" });
        tree.append(ROOT, ["RE", &result.winner().map_or("[0]".into(), text)])?;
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
        if is_free && properties < MAX_HEADER_PROPERTIES && reads_back(name, value, is_ours) {
            tree.append(ROOT, [name, &*header_values(name, value)])?;
            properties += 1;
        } else {
            extras.push(pair.clone());
        }
    }
    if (is_derived, &extras) != (old.result_is_derived, &old.extras) {
        main_line
            .iter()
            .try_for_each(|&node| tree.remove(node, |property| property.name == EXTRA))?;
        let pairs = extras.iter().map(|(name, text)| encoded_pair(name, text));
        let brackets: String =
            is_derived.then(|| bracketed(RESULT_IS_DERIVED)).into_iter().chain(pairs).collect();
        if !brackets.is_empty() {
            tree.append(ROOT, [EXTRA, &brackets])?;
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
