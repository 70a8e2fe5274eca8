//! The `train` program. `docs/internals.md` shows its use.

use std::error::Error;
use std::{env, fs, io};

use queens_rs::gomoku::trainer::{fit_linear, fit_network, play_game};

const USAGE: &str = "the arguments are: play FIRST_SEED GAMES NODES, or network, or linear";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let rewrite = |file: &str, fit: fn(&str) -> String| {
        let path = format!("{}/src/gomoku/engine/{file}", env!("CARGO_MANIFEST_DIR"));
        fs::write(path, fit(&io::read_to_string(io::stdin())?))
    };
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["play", first, games, nodes] => {
            let (first, nodes): (u64, _) = (first.parse()?, nodes.parse()?);
            for seed in (first..).take(games.parse()?) {
                println!("{}", play_game(seed, nodes));
            }
        }
        ["network"] => rewrite("network/weights.txt", fit_network)?,
        ["linear"] => rewrite("weights.txt", fit_linear)?,
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
