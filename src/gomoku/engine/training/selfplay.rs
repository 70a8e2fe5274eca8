//! The engine's games against itself, from random openings.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::gomoku::engine::{Engine, Limits, Position, Weights};
use crate::gomoku::{Board, Game, Point, Rule};
use crate::watch::unwatched;

const SETUPS: [(Rule, i32); 5] = [
    (Rule::Freestyle, 15),
    (Rule::Freestyle, 20),
    (Rule::Standard, 15),
    (Rule::Renju, 15),
    (Rule::Renju, 15),
];
/// The opening's stones lie in a square with this side.
const OPENING_SIDE: i32 = 7;
const MAX_MOVES: usize = 120;

/// The line of the game that has this `seed`, at so many `nodes` a move.
pub fn play_game(seed: u64, nodes: u64) -> String {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut below = |limit: i32| (random.next_u64() % limit as u64) as i32;
    let (rule, size) = SETUPS[seed as usize % SETUPS.len()];
    let mut game = Game::new(Board::new(size as usize, 5, rule).expect("the size is valid"));
    let (corner, opening) = ([0; 2].map(|_| below(size + 1 - OPENING_SIDE)), 3 + below(6) as usize);
    let mut text = format!("{} {size}", rule.name());
    while let Ok(mut position) = Position::of(&game)
        && game.moves().len() < MAX_MOVES
    {
        let (point, score) = if game.moves().len() < opening {
            let [x, y] = corner.map(|from| from + 1 + below(OPENING_SIDE));
            (Point { x, y }, String::new())
        } else {
            let limits = Limits::new(None, Some(nodes), None, None);
            let found = unwatched(|watch| {
                let mut engine = Engine::new(Weights::fitted(), limits.table_bytes())?;
                Ok(engine.search(&mut position, limits, watch).best_move()?)
            });
            let Some(&point) = found.line.first() else { break };
            (point, format!(":{}", found.score))
        };
        if game.play(Some(point)).is_ok() {
            text += &format!(" {}{score}", point.notation().expect("each column has a letter"));
        }
    }
    text
}
