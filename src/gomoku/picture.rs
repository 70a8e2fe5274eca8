//! Boards and games as SVG. The point (x, y) is drawn at (x, y).

use std::collections::HashSet;
use std::fmt::{self, Display};

use itertools::Itertools;

use super::{Board, Game, IllegalMove, Point, Stone};

/// The longest side that is drawn. Beyond it, a stone would be a pixel or two.
pub const MAX_PICTURE_SIZE: usize = 256;

const RED: &str = "#d62828";
const BLUE: &str = "#1565c0";
/// Renderers misplace very small text, so text is set this many times larger and then scaled down.
const TEXT_SCALE: i32 = 100;

/// A grid with coordinates, stones, winning lines and forbidden points. It displays as SVG.
pub struct Picture<'a> {
    board: &'a Board,
    forbidden: Vec<Point>,
    /// The game whose moves are numbered.
    game: Option<&'a Game>,
    /// Moves that might follow, with their numbers.
    line: Vec<(usize, Point, Stone)>,
    marked: &'a [Point],
    title: &'a str,
}

impl<'a> Picture<'a> {
    /// The picture of a position, with a ring round each `marked` point.
    pub fn of_board(board: &'a Board, marked: &'a [Point]) -> Result<Self, IllegalMove> {
        marked.iter().try_for_each(|&point| board.get(point).map(drop))?;
        let forbidden = board.forbidden_points()?;
        Ok(Self { board, forbidden, game: None, line: Vec::new(), marked, title: "Five in a row" })
    }

    /// The picture of a game, with move numbers, a `title`, which may be any text, and a `line` of
    /// moves to come. Those moves need only be on empty points, so that a foul can be shown. `None`
    /// is a pass.
    pub fn of_game(
        game: &'a Game,
        title: &'a str,
        line: &[Option<Point>],
        marked: &'a [Point],
    ) -> Result<Self, IllegalMove> {
        let mut picture = Self { game: Some(game), title, ..Self::of_board(game.board(), marked)? };
        let (mut taken, turns) = (HashSet::new(), [game.turn(), game.turn().opponent()]);
        for (index, &point) in line.iter().enumerate() {
            let Some(point) = point else { continue };
            if game.board().get(point)?.is_some() || !taken.insert(point) {
                return Err(IllegalMove::Taken(point));
            }
            picture.line.push((index + 1, point, turns[index % 2]));
        }
        // The cross on a forbidden point would hide the number of a move there.
        picture.forbidden.retain(|point| !taken.contains(point));
        Ok(picture)
    }

    fn write_stones(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // The winning lines are drawn under the stones, so that the stones' numbers stay legible.
        for [from, to] in self.board.all_winning_lines() {
            writeln!(
                f,
                r#"<line class="win" x1="{}" y1="{}" x2="{}" y2="{}" stroke="{RED}" stroke-width="1.08" stroke-linecap="round"/>"#,
                from.x, from.y, to.x, to.y
            )?;
        }
        for (Point { x, y }, stone) in self.board.stones() {
            let (class, fill) = (stone.name(), ink(stone));
            writeln!(
                f,
                r##"<circle class="{class}" cx="{x}" cy="{y}" r=".44" fill="{fill}" stroke="#1d1d1d" stroke-width=".03"/>"##
            )?;
        }
        for &(_, Point { x, y }, stone) in &self.line {
            writeln!(
                f,
                r##"<circle class="line {}" cx="{x}" cy="{y}" r=".44" fill="{}" stroke="#1d1d1d" stroke-width=".03" opacity=".55"/>"##,
                stone.name(),
                ink(stone)
            )?;
        }
        for Point { x, y } in self.marked {
            writeln!(
                f,
                r#"<circle class="marked" cx="{x}" cy="{y}" r=".44" fill="none" stroke="{BLUE}" stroke-width=".12"/>"#
            )?;
        }
        for Point { x, y } in &self.forbidden {
            writeln!(
                f,
                r#"<path class="forbidden" d="M{x} {y}m-.2-.2 .4 .4m0-.4-.4 .4" stroke="{RED}" stroke-width=".11" stroke-linecap="round"/>"#
            )?;
        }
        Ok(())
    }

    fn write_labels(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.board.size() as i32;
        writeln!(
            f,
            r##"<g transform="scale({})" font-family="sans-serif" font-size="42" text-anchor="middle" fill="#5c4520">"##,
            1.0 / f64::from(TEXT_SCALE)
        )?;
        for at in 1..=size {
            write_text(f, Point { x: at, y: 0 }, "", at)?;
            write_text(f, Point { x: 0, y: at }, "", at)?;
            if let Some(letter) = Point::column_letter(at) {
                write_text(f, Point { x: at, y: size + 1 }, "", letter)?;
            }
        }
        for (point, number) in self.game.into_iter().flat_map(Game::moves).zip(1..) {
            if let Some(point) = point
                && let Ok(Some(stone)) = self.board.get(point)
            {
                let attributes = format!(r#" class="move" fill="{}""#, ink(stone.opponent()));
                write_text(f, point, &attributes, number)?;
            }
        }
        for &(number, point, stone) in &self.line {
            let attributes = format!(r#" class="line" fill="{}""#, ink(stone.opponent()));
            write_text(f, point, &attributes, number)?;
        }
        writeln!(f, "</g>")
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.board.size();
        let (side, title) = (size + 2, escape(self.title));
        let pixels = (32 * side).min(1024);
        let grid = (1..=size).map(|at| format!("M1 {at}H{size}M{at} 1V{size}")).format("");
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.5 -.5 {side} {side}" width="{pixels}" height="{pixels}" role="img">
<title>{title}</title>
<rect x="-.5" y="-.5" width="{side}" height="{side}" fill="#e3c07e"/>
<path d="{grid}" stroke="#5c4520" stroke-width=".03" stroke-linecap="square"/>"##
        )?;
        self.write_stones(f)?;
        self.write_labels(f)?;
        writeln!(f, "</svg>")
    }
}

fn write_text(
    f: &mut fmt::Formatter,
    at: Point,
    attributes: &str,
    text: impl Display,
) -> fmt::Result {
    let [x, y] = [at.x, at.y].map(|along| along * TEXT_SCALE);
    writeln!(f, r#"<text x="{x}" y="{y}" dy="15"{attributes}>{text}</text>"#)
}

fn ink(stone: Stone) -> &'static str {
    ["#1d1d1d", "#fafafa"][stone as usize]
}

/// Text as XML content. Characters that XML cannot hold at all become spaces.
fn escape(text: &str) -> String {
    let illegal = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(illegal, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
