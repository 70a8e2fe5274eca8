//! The engine's games against itself, from random openings.

use crate::cancel::run_to_the_end;
use crate::gomoku::engine::{Analysis, Engine, Limits, Position};
use crate::gomoku::{Board, Game, Point, Rule};
use crate::random::Random;

const SETUPS: [(Rule, i32); 8] = [
    (Rule::Freestyle, 15),
    (Rule::Freestyle, 20),
    (Rule::Freestyle, 20),
    (Rule::Freestyle, 15),
    (Rule::Standard, 15),
    (Rule::Caro, 15),
    (Rule::Renju, 15),
    (Rule::Renju, 15),
];
/// The opening's stones lie in a square with this side.
const OPENING_SIDE: i32 = 7;
/// A game that begins with a larger score is soon over, and teaches little.
const MAX_OPENING_SCORE: i32 = 250;
const MAX_MOVES: usize = 100;
const TABLE_BYTES: usize = 1 << 20;

/// The line of the game that has this `seed`, at so many `nodes` a move.
pub fn play_game(seed: u64, nodes: u64) -> String {
    let mut random = Random::new(seed);
    let mut engine = Engine::fitted(TABLE_BYTES).expect("it is small");
    let mut search = |game: &Game| -> Option<Analysis> {
        let mut position = Position::of(game).ok()?;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        Some(run_to_the_end(|cancel| {
            Ok(engine.search(&mut position, limits, cancel).best_move()?)
        }))
    };
    let (rule, size) = SETUPS[seed as usize % SETUPS.len()];
    let mut game = std::iter::repeat_with(|| random_opening(rule, size, &mut random))
        .find(|game| search(game).is_some_and(|found| found.score.abs() <= MAX_OPENING_SCORE))
        .expect("the openings never end");
    let name = |point: Point| point.notation().expect("each column has a letter");
    let mut words = vec![rule.name().into(), size.to_string()];
    words.extend(game.moves().flatten().map(name));
    while game.moves().len() < MAX_MOVES
        && let Some(found) = search(&game)
        && let Some(point) = found.best_move()
    {
        game.play(Some(point)).expect("the engine's moves are legal");
        words.push(format!("{}:{}", name(point), found.score));
    }
    words.join(" ")
}

fn random_opening(rule: Rule, size: i32, random: &mut Random) -> Game {
    let mut below = |limit: i32| random.below(limit as usize) as i32;
    let mut game = Game::new(Board::new(size as usize, 5, rule).expect("the size is valid"));
    let (corner, stones) = ([0; 2].map(|_| below(size + 1 - OPENING_SIDE)), 3 + below(6) as usize);
    while game.moves().len() < stones {
        let [x, y] = corner.map(|from| from + 1 + below(OPENING_SIDE));
        // A point that is taken or forbidden is drawn again.
        game.play(Some(Point { x, y })).unwrap_or_default();
    }
    game
}
