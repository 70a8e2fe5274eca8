//! The trainer: a program that makes new weights from the engine's games against itself.
//!
//! One run plays the games and writes them to a file, and another fits weights to them. The file
//! has a line for each game: its rule, its size, and its moves. A move that was searched for has
//! its score after a colon, as in `renju 15 h8 i9 g7 j10:-35 i8:40`.

mod examples;
mod linear;
mod network;
mod selfplay;

pub use self::linear::fit_linear;
pub use self::network::fit_network;
pub use self::selfplay::play_game;
