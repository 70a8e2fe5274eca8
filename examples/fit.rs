//! Rewrites the engine's `network` or `linear` weights, to fit the games on standard input.

use queens_rs::gomoku::engine::training::{fit_linear, fit_network};

fn main() -> std::io::Result<()> {
    let (fit, file): (fn(&str) -> String, _) = match std::env::args().nth(1).as_deref() {
        Some("network") => (fit_network, "network/weights.txt"),
        Some("linear") => (fit_linear, "weights.txt"),
        _ => return Err(std::io::Error::other("name the weights: network or linear")),
    };
    let weights = fit(&std::io::read_to_string(std::io::stdin())?);
    std::fs::write(format!("{}/src/gomoku/engine/{file}", env!("CARGO_MANIFEST_DIR")), weights)
}
