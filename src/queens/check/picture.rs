//! A queens board as SVG, one unit to a square.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use itertools::Itertools;

use crate::queens::board::square::{Queen, lines_through};

/// The longest side that is drawn. Beyond it, a queen would be a pixel or two.
pub const MAX_PICTURE_SIZE: usize = 256;

/// A crown as a path, so that no font is needed.
const CROWN: &str = "m.27 .7-.12-.4 .21 .18 .14-.3 .14 .3 .21-.18-.12 .4zm0 .05h.46v.08h-.46z";
const CROSS: &str = "m.25 .25 .5 .5m0-.5-.5 .5";

/// A chequered and numbered board, with red lines between attacking queens. It displays as SVG.
pub struct Picture {
    /// The squares on a side.
    pub size: usize,
    /// The queens, without repeats.
    pub queens: Vec<Queen>,
    /// The squares that get a cross.
    pub blocked: BTreeSet<Queen>,
    /// The squares that are highlighted.
    pub marked: BTreeSet<Queen>,
}

impl Picture {
    /// Numbers the columns along the top and the rows down the left, in the squares' corners.
    fn write_numbers(&self, f: &mut fmt::Formatter) -> fmt::Result {
        /// Renderers misplace very small text, so text is set this many times larger and then
        /// scaled down.
        const SCALE: usize = 100;

        // Where the squares are small, the numbers keep their size and only some are shown.
        let font_size = (3 * self.size / 2).max(24);
        let step = [1, 5, 10].into_iter().find(|step| 2 * font_size <= step * SCALE).unwrap_or(20);
        write!(
            f,
            r##"<g transform="scale(.01)" font-family="sans-serif" font-size="{font_size}" fill="#3b2712">"##
        )?;
        for number in (0..self.size).step_by(step) {
            let (along, down) = (number * SCALE + 3, font_size * 9 / 10);
            write!(f, r#"<text x="{along}" y="{down}">{number}</text>"#)?;
            // The 0 in the corner numbers both the first column and the first row.
            if number > 0 {
                write!(f, r#"<text x="3" y="{}">{number}</text>"#, number * SCALE + down)?;
            }
        }
        write!(f, "</g>")
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.size;
        let pixels = (48 * size).min(720);
        // A thick dashed line is a row of dark squares.
        let dark = (0..size).map(|row| format!("M{} {row}.5H{size}", 1 - row % 2)).format("");
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" width="{pixels}" height="{pixels}" role="img">
<title>Queens on a {size} by {size} board</title>
<rect width="{size}" height="{size}" fill="#f0d9b5"/>
<path d="{dark}" stroke="#b58863" stroke-dasharray="1"/>"##
        )?;
        for [row, col] in &self.marked {
            write!(
                f,
                r##"<rect class="marked" x="{col}" y="{row}" width="1" height="1" fill="#3fa7d6" fill-opacity=".8"/>"##
            )?;
        }
        for [row, col] in &self.blocked {
            write!(
                f,
                r##"<path class="blocked" d="M{col} {row}{CROSS}" stroke="#4a4a4a" stroke-width=".08" stroke-linecap="round"/>"##
            )?;
        }
        for ([row, col], [other_row, other_col]) in neighbours(&self.queens) {
            write!(
                f,
                r##"<line class="attack" x1="{col}.5" y1="{row}.5" x2="{other_col}.5" y2="{other_row}.5" stroke="#d62828" stroke-width=".1"/>"##
            )?;
        }
        for [row, col] in &self.queens {
            write!(
                f,
                r##"<path class="queen" d="M{col} {row}{CROWN}" fill="#1d1d1d" stroke="#fff" stroke-width=".025" stroke-linejoin="round"/>"##
            )?;
        }
        if size > 1 {
            self.write_numbers(f)?;
        }
        writeln!(f, "\n</svg>")
    }
}

/// Queens that follow each other on a line. Joining these draws every attack, and no part twice.
fn neighbours(queens: &[Queen]) -> impl Iterator<Item = (Queen, Queen)> {
    (0..4).flat_map(move |kind| {
        let line = move |queen: &Queen| lines_through(*queen)[kind];
        let along = queens.iter().copied().sorted_by_key(|queen| (line(queen), *queen));
        along.tuple_windows().filter(move |(a, b)| line(a) == line(b))
    })
}
