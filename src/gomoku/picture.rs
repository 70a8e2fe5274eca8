//! Boards and games as SVG. The point (x, y) is drawn at (x, y).

use itertools::Itertools;

use super::{Board, Game, IllegalMove, Point, Stone};

/// The longest side that is drawn. Beyond it, a stone would be a pixel or two.
pub const MAX_PICTURE_SIZE: usize = 256;

const RED: &str = "#d62828";
/// Renderers misplace very small text, so it is set at this size and scaled down.
const TEXT_SCALE: i32 = 100;

/// A grid with coordinates, stones, winning lines and forbidden points.
pub fn board_picture(board: &Board) -> Result<String, IllegalMove> {
    draw(board, &[], "Five in a row")
}

/// [`board_picture`] with move numbers, and a `title`, which may be any text.
pub fn game_picture(game: &Game, title: &str) -> Result<String, IllegalMove> {
    let numbered = game.moves().zip(1..).filter_map(|(point, number)| Some((point?, number)));
    draw(game.board(), &numbered.collect_vec(), title)
}

fn draw(board: &Board, numbers: &[(Point, usize)], title: &str) -> Result<String, IllegalMove> {
    let size = board.size() as i32;
    let (side, title) = (size + 2, escape(title));
    let pixels = (32 * side).min(1024);
    let grid = (1..=size).map(|at| format!("M1 {at}H{size}M{at} 1V{size}")).join("");
    let mut parts = vec![format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.5 -.5 {side} {side}" width="{pixels}" height="{pixels}" role="img">
<title>{title}</title>
<rect x="-.5" y="-.5" width="{side}" height="{side}" fill="#e3c07e"/>
<path d="{grid}" stroke="#5c4520" stroke-width=".03" stroke-linecap="square"/>"##
    )];

    // Under the stones, so that their numbers stay legible.
    for [from, to] in board.all_winning_lines() {
        parts.push(format!(
            r#"<line class="win" x1="{}" y1="{}" x2="{}" y2="{}" stroke="{RED}" stroke-width="1.08" stroke-linecap="round"/>"#,
            from.x, from.y, to.x, to.y
        ));
    }
    for (Point { x, y }, stone) in board.points().filter_map(|(point, stone)| Some((point, stone?)))
    {
        let (class, fill) = (stone.name(), ink(stone));
        parts.push(format!(r##"<circle class="{class}" cx="{x}" cy="{y}" r=".44" fill="{fill}" stroke="#1d1d1d" stroke-width=".03"/>"##));
    }
    for Point { x, y } in board.forbidden_points()? {
        parts.push(format!(r#"<path class="forbidden" d="M{x} {y}m-.2-.2 .4 .4m0-.4-.4 .4" stroke="{RED}" stroke-width=".11" stroke-linecap="round"/>"#));
    }

    parts.push(format!(
        r##"<g transform="scale({})" font-family="sans-serif" font-size="42" text-anchor="middle" fill="#5c4520">"##,
        1.0 / f64::from(TEXT_SCALE)
    ));
    for at in 1..=size {
        parts.extend([text(at, 0, "", at), text(0, at, "", at)]);
        parts.extend(Point::column_letter(at).map(|letter| text(at, size + 1, "", letter)));
    }
    for &(point, number) in numbers {
        let fill = board.get(point)?.map(Stone::opponent).map_or(RED, ink);
        parts.push(text(point.x, point.y, &format!(r#" class="move" fill="{fill}""#), number));
    }
    Ok(parts.join("\n") + "\n</g>\n</svg>\n")
}

fn text(x: i32, y: i32, attributes: &str, content: impl std::fmt::Display) -> String {
    format!(
        r#"<text x="{}" y="{}" dy="15"{attributes}>{content}</text>"#,
        x * TEXT_SCALE,
        y * TEXT_SCALE
    )
}

fn ink(stone: Stone) -> &'static str {
    ["#1d1d1d", "#fafafa"][stone as usize]
}

/// Text as XML content. Characters that XML cannot hold at all become spaces.
fn escape(text: &str) -> String {
    let illegal = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(illegal, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
