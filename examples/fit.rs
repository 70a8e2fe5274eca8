//! Refits the engine's weights. The arguments are the number of games, and the nodes for a move.

fn main() -> std::io::Result<()> {
    let mut numbers = std::env::args().skip(1).map(|text| text.parse().expect("a number"));
    let (games, nodes) = (numbers.next().unwrap_or(4000), numbers.next().unwrap_or(10_000));
    let weights = queens_rs::gomoku::engine::fit::refit(games, nodes);
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/gomoku/engine/weights.txt"), weights)
}
