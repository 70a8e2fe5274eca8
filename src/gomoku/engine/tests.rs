//! The engine against `Board`, and its proofs against a search that knows only the rules.

use itertools::{Itertools, assert_equal, iproduct};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use super::evaluator::Evaluator;
use super::grid::MAX_SIZE;
use super::*;
use crate::gomoku::record::pos;
use crate::gomoku::{Board, Game, Outcome, Rule, Stone};
use crate::watch::unwatched;

/// Every rule with every `max_count` that it allows.
fn setups() -> impl Iterator<Item = (Rule, usize)> {
    iproduct!(Rule::ALL, 3..=6).filter(|&(rule, max_count)| rule != Rule::Renju || max_count == 5)
}

/// An unfinished game with about `stones`, of which `black_tenths` are Black's.
fn random_game(board: Board, stones: usize, black_tenths: u64, random: &mut SplitMix64) -> Game {
    let (mut board, mut below) = (board, |limit| random.next_u64() % limit);
    for _ in 0..stones {
        let [x, y] = [0; 2].map(|_| 1 + below(board.size() as u64) as i32);
        let (point, stone) = (Point { x, y }, Stone::ALL[usize::from(below(10) >= black_tenths)]);
        // Stones that would leave a five to make are left out, as they end every search at once.
        if board.place(point, stone).is_ok() && (board.winner() != Ok(None) || has_a_five(&board)) {
            board.remove(point).unwrap();
        }
    }
    Game::from_board(board, Stone::ALL[below(2) as usize]).unwrap()
}

fn wins_with(board: &Board, point: Point, stone: Stone) -> bool {
    let mut board = board.try_clone().unwrap();
    board.place(point, stone).is_ok() && board.check_win(point).unwrap()
}

fn has_a_five(board: &Board) -> bool {
    iproduct!(board.points(), Stone::ALL).any(|((point, _), stone)| wins_with(board, point, stone))
}

fn assert_agrees(position: &Position, evaluator: &Evaluator, board: &Board) {
    let fresh = Position::new(board, position.turn);
    let value = Evaluator::new(Weights::fitted(), &fresh).value(&fresh);
    assert_eq!((position.key(), evaluator.value(position)), (fresh.key(), value));
    assert_equal(position.grid.empty_points(), fresh.grid.empty_points());
    for side in Stone::ALL {
        assert_equal(
            position.moves_with([side], Threat::Seed),
            fresh.moves_with([side], Threat::Seed),
        );
        assert!(
            (0..Threat::COUNT)
                .all(|threat| position.count(side, threat) == fresh.count(side, threat))
        );
        for at in position.grid.empty_points() {
            let point = position.grid.point(at);
            assert_eq!(position.cross(side, at), fresh.cross(side, at));
            assert_eq!(
                position.grade(side, at).threat == Threat::Five,
                wins_with(board, point, side)
            );
            let is_foul = side == Stone::Black && board.forbidden(point).unwrap().is_some();
            assert_eq!(position.is_legal(side, at), !is_foul, "{point} on\n{board}");
        }
    }
}

#[test]
fn moves_and_take_backs_keep_the_position_true() {
    let mut random = SplitMix64::seed_from_u64(0);
    let renju = std::iter::repeat_n((Rule::Renju, 5), 8);
    for ((rule, max_count), size) in iproduct!(setups().chain(renju), [1, 7, 10, MAX_SIZE]) {
        let mut board = Board::new(size, max_count, rule).unwrap();
        let (mut position, mut played) = (Position::new(&board, Stone::Black), Vec::new());
        let mut evaluator = Evaluator::new(Weights::fitted(), &position);
        for step in 0..(2 * size * size).min(900) {
            let empty = position.grid.empty_points().collect_vec();
            match random.next_u64() % 8 {
                0 | 1 if !played.is_empty() => {
                    let (point, turn) = played.pop().unwrap();
                    position.undo();
                    evaluator.pop();
                    position.turn = turn;
                    board.remove(point).unwrap();
                }
                // Black gets more stones, for the sake of its fouls.
                2..=4 if position.turn == Stone::White => position.pass(),
                _ if empty.is_empty() => break,
                _ => {
                    let at = empty[random.next_u64() as usize % empty.len()];
                    board.place(position.grid.point(at), position.turn).unwrap();
                    played.push((position.grid.point(at), position.turn));
                    position.play(at);
                    evaluator.push(&position);
                }
            }
            if size < MAX_SIZE || step % 300 == 299 {
                assert_agrees(&position, &evaluator, &board);
            }
        }
    }
}

/// Searches every move of both sides, with nothing but `Game`.
#[derive(Default)]
struct Exhaustive {
    known: FxHashMap<(u64, Kind), bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    /// A win with this move.
    Five,
    /// A win with the next.
    Unstoppable,
    Fours,
    Threes,
}

impl Exhaustive {
    /// A few positions would take minutes. What it says of those means nothing.
    fn has_given_up(&self) -> bool {
        self.known.len() > 5000
    }

    fn wins(&mut self, game: &mut Game, kind: Kind) -> bool {
        if self.has_given_up() {
            return false;
        }
        let key = (game.zobrist(), kind);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut moves = legal_moves(game).into_iter();
        let wins = (kind != Kind::Five && self.wins(game, Kind::Five))
            || moves.any(|point| {
                let wins = match game.play(Some(point)).unwrap() {
                    Some(outcome) => outcome != Outcome::Full,
                    None => kind != Kind::Five && self.has_no_defence(game, kind),
                };
                game.undo().unwrap();
                wins
            });
        *self.known.entry(key).or_insert(wins)
    }

    fn has_no_defence(&mut self, game: &mut Game, kind: Kind) -> bool {
        let threat = if kind == Kind::Threes { Kind::Unstoppable } else { Kind::Five };
        let rest = if kind == Kind::Unstoppable { Kind::Five } else { kind };
        let mut after = |game: &mut Game, answer, kind| {
            let wins = game.play(answer).unwrap().is_none() && self.wins(game, kind);
            game.undo().unwrap();
            wins
        };
        after(game, None, threat)
            && (legal_moves(game).into_iter())
                .all(|answer| after(game, Some(answer), threat) || after(game, Some(answer), rest))
    }
}

fn forced_win(game: &Game, threes: bool) -> bool {
    let line =
        match unwatched(|watch| super::forced_win(Position::of(game).unwrap(), threes, watch)) {
            Proof::Win(line) => line,
            Proof::NoWin => return false,
            Proof::TooIntricate => panic!("too intricate:\n{}", game.board()),
        };
    let mut replay = game.try_clone().unwrap();
    for point in line {
        replay.play(point).unwrap();
    }
    assert_eq!(replay.outcome(), Some(Outcome::Line(game.turn())));
    true
}

fn compare_with_exhaustive(
    kind: Kind,
    size_of: impl Fn(usize) -> usize,
    games: usize,
    fill: usize,
) {
    let mut random = SplitMix64::seed_from_u64(1);
    let mut verdicts = Vec::new();
    let renju = std::iter::repeat_n((Rule::Renju, 5), 6);
    for ((rule, max_count), _) in iproduct!(setups().chain(renju), 0..games) {
        let board = Board::new(size_of(max_count), max_count, rule).unwrap();
        let (stones, black_tenths) = (board.size().pow(2) * fill / 10, 5 + random.next_u64() % 3);
        let mut game = random_game(board, stones, black_tenths, &mut random);
        let mut exhaustive = Exhaustive::default();
        let expected = exhaustive.wins(&mut game, kind);
        if exhaustive.has_given_up() {
            continue;
        }
        let found = forced_win(&game, kind == Kind::Threes);
        assert_eq!(
            found,
            expected,
            "{rule:?}, {max_count}, {:?} on\n{}",
            game.turn(),
            game.board()
        );
        verdicts.push(found);
    }
    let counts = verdicts.into_iter().counts();
    assert!(
        counts[&true] > 2 * games && counts[&false] > 2 * games,
        "the cases have become trivial"
    );
}

#[test]
fn wins_by_fours_are_those_of_the_exhaustive_search() {
    compare_with_exhaustive(Kind::Fours, |max_count| max_count + 3, 20, 8);
}

#[test]
fn wins_with_threes_are_those_of_the_exhaustive_search() {
    compare_with_exhaustive(Kind::Threes, |max_count| max_count + 2, 15, 9);
}

fn engine() -> Engine<'static> {
    Engine::new(Weights::fitted(), 1 << 16).unwrap()
}

fn analyse(engine: &mut Engine, game: &Game) -> Analysis {
    let limits = Limits::new(None, Some(2000), None, None);
    unwatched(|watch| engine.analyse(&mut Position::of(game).unwrap(), limits, watch))
}

#[test]
fn a_table_is_kept_for_the_same_kind_of_game_only() {
    let [renju, caro] = [Rule::Renju, Rule::Caro].map(|rule| {
        let mut game = Game::new(Board::new(15, 5, rule).unwrap());
        pos::play(&mut game, "h8i9i8g8").unwrap();
        game
    });
    let mut kept = engine();
    assert!(analyse(&mut kept, &renju).depth < analyse(&mut kept, &renju).depth);
    assert_eq!(analyse(&mut kept, &caro), analyse(&mut engine(), &caro));
}

#[test]
fn damaged_weights_are_refused() {
    let text = include_str!("weights.txt");
    assert!(text.parse::<Weights>().is_ok());
    for damage in ["\n0 O\n", "\n0\n", "\n0 0 0\n", "\n0 40000\n"] {
        assert!(text.replacen("\n0 0\n", damage, 1).parse::<Weights>().is_err());
    }
}

#[test]
fn an_analysis_can_be_played() {
    let mut engine = engine();
    let mut random = SplitMix64::seed_from_u64(2);
    for ((rule, max_count), _) in iproduct!(setups(), 0..12) {
        let board = Board::new(max_count + 3, max_count, rule).unwrap();
        let mut game = random_game(board, 4 * max_count, 6, &mut random);
        let analysis = analyse(&mut engine, &game);
        assert!(analysis.nodes <= 2000 && !analysis.line.is_empty());
        for point in analysis.line {
            game.play(Some(point)).unwrap();
        }
    }
}

fn legal_moves(game: &Game) -> Vec<Point> {
    let points = game.board().points().map(|(point, _)| point);
    points.filter(|&point| game.is_legal(point).unwrap()).collect()
}
