//! The proofs against a search that knows only the rules.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::{Kind, Proof};
use crate::cancel::run_to_the_end;
use crate::gomoku::engine::Position;
use crate::gomoku::engine::tests::{random_game, setups};
use crate::gomoku::{Board, Game, Outcome, Point, Rule};
use crate::random::Random;

const NO_LIMIT: u32 = u32::MAX;

/// Searches every move of both sides, with nothing but `Game`.
#[derive(Default)]
struct Exhaustive {
    known: FxHashMap<(u64, Kind, u32), bool>,
}

impl Exhaustive {
    /// A few positions would take minutes. What it says of those means nothing.
    fn has_given_up(&self) -> bool {
        self.known.len() > 5000
    }

    /// Whether the side to move has a win of this `kind` in at most so many `plies`.
    fn wins(&mut self, game: &mut Game, kind: Kind, plies: u32) -> bool {
        let key = (game.zobrist(), kind, plies);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        if self.has_given_up() {
            return false;
        }
        let wins = (plies > 1 && self.wins(game, Kind::Fours, 1))
            || legal_moves(game).into_iter().any(|point| {
                let wins = match game.play(Some(point)).unwrap() {
                    Some(outcome) => outcome != Outcome::Full,
                    None => plies >= 3 && self.has_no_defence(game, kind, plies),
                };
                game.undo().unwrap();
                wins
            });
        *self.known.entry(key).or_insert(wins)
    }

    fn has_no_defence(&mut self, game: &mut Game, kind: Kind, plies: u32) -> bool {
        let threat = match kind {
            Kind::Fours => 1,
            Kind::Threes => 3,
            Kind::Quiet => NO_LIMIT,
        };
        let rest = if plies == NO_LIMIT { plies } else { plies - 2 };
        let mut after = |game: &mut Game, answer, kind, plies| {
            let wins = game.play(answer).unwrap().is_none() && self.wins(game, kind, plies);
            game.undo().unwrap();
            wins
        };
        after(game, None, Kind::Fours, threat)
            && legal_moves(game).into_iter().map(Some).chain([None]).all(|answer| {
                after(game, answer, Kind::Fours, threat.min(rest))
                    || after(game, answer, kind, rest)
            })
    }

    /// Checks that each defence in a shortest `line` holds out for as long as the line says.
    fn agrees_with(&mut self, game: &Game, kind: Kind, line: &[Option<Point>]) -> bool {
        let mut game = game.try_clone().unwrap();
        (0..line.len()).all(|index| {
            let plies = (line.len() - index) as u32;
            let is_right = index % 2 == 1
                || self.wins(&mut game, kind, plies)
                    && (plies == 1 || !self.wins(&mut game, kind, plies - 2));
            game.play(line[index]).unwrap();
            is_right
        })
    }
}

fn legal_moves(game: &Game) -> Vec<Point> {
    let points = game.board().points().map(|(point, _)| point);
    points.filter(|&point| game.is_legal(point).unwrap()).collect()
}

fn forced_win(game: &Game, kind: Kind, shortest: bool) -> Option<Vec<Option<Point>>> {
    let mut position = Position::of(game).unwrap();
    let line =
        match run_to_the_end(|cancel| super::forced_win(&mut position, kind, shortest, cancel)) {
            Proof::Win(line) => line,
            Proof::NoWin => return None,
            Proof::TooIntricate => panic!("too intricate:\n{}", game.board()),
        };
    let mut replay = game.try_clone().unwrap();
    for &point in &line {
        replay.play(point).unwrap();
    }
    assert_eq!(replay.outcome(), Some(Outcome::Line(game.turn())), "{line:?}\n{}", game.board());
    Some(line)
}

/// The boards are `margin` longer than a winning line, and some `fill` tenths of them are played
/// on.
fn compare_with_exhaustive(kind: Kind, margin: usize, fill: usize, games: usize) {
    let mut random = Random::new(1);
    let mut answers = Vec::new();
    let renju = std::iter::repeat_n((Rule::Renju, 5), 6);
    for ((rule, max_count), _) in iproduct!(setups().chain(renju), 0..games) {
        let board = Board::new(max_count + margin, max_count, rule).unwrap();
        let (stones, black_tenths) = (board.size().pow(2) * fill / 10, 5 + random.below(3));
        let mut game = random_game(board, stones, black_tenths, &mut random);
        let case = format!("{rule:?}, {max_count}, {:?} on\n{}", game.turn(), game.board());
        let mut exhaustive = Exhaustive::default();
        let expected = exhaustive.wins(&mut game, kind, NO_LIMIT);
        if exhaustive.has_given_up() {
            continue;
        }
        let [any, shortest] = [false, true].map(|shortest| forced_win(&game, kind, shortest));
        assert_eq!([any.is_some(), shortest.is_some()], [expected; 2], "{case}");
        if let Some(line) = shortest {
            let agrees = exhaustive.agrees_with(&game, kind, &line);
            assert!(agrees || exhaustive.has_given_up(), "{line:?} for {case}");
        }
        answers.push(expected);
    }
    let counts = answers.into_iter().counts();
    assert!(counts[&true].min(counts[&false]) > 2 * games, "the cases have become trivial");
}

#[test]
fn wins_by_fours_are_those_of_the_exhaustive_search() {
    compare_with_exhaustive(Kind::Fours, 3, 8, 20);
}

#[test]
fn wins_with_threes_are_those_of_the_exhaustive_search() {
    compare_with_exhaustive(Kind::Threes, 2, 9, 15);
}

#[test]
fn wins_with_quiet_moves_are_those_of_the_exhaustive_search() {
    compare_with_exhaustive(Kind::Quiet, 2, 9, 15);
}
