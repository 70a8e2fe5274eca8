//! Rewrites the engine's weights, to fit the games on standard input.

fn main() -> std::io::Result<()> {
    let games = std::io::read_to_string(std::io::stdin())?;
    let weights = queens_rs::gomoku::engine::training::fit(&games);
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/gomoku/engine/weights.txt"), weights)
}
