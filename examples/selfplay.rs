//! Prints games of the engine against itself. The arguments are the first game's number, how many
//! to play, and the nodes for a move. Run one for each core, with numbers that do not overlap.

use itertools::Itertools;
use queens_rs::gomoku::engine::training::play_game;

fn main() {
    let numbers = std::env::args().skip(1).map(|text| text.parse().expect("a number"));
    let (first, games, nodes) = numbers.collect_tuple().expect("three numbers");
    (first..first + games).for_each(|seed| println!("{}", play_game(seed, nodes)));
}
