//! The engine against `Board` and `Game`.

use std::time::Duration;

use itertools::{Itertools, assert_equal, iproduct};

use super::evaluator::Evaluator;
use super::grid::MAX_SIZE;
use super::*;
use crate::cancel::run_to_the_end;
use crate::gomoku::record::pos;
use crate::gomoku::{Board, Game, Outcome, Rule, Stone};
use crate::random::Random;

/// Every rule with every `max_count` that it allows.
pub fn setups() -> impl Iterator<Item = (Rule, usize)> {
    iproduct!(Rule::ALL, 3..=6).filter(|&(rule, max_count)| rule != Rule::Renju || max_count == 5)
}

/// An unfinished game with about `stones`, of which `black_tenths` are Black's.
pub fn random_game(
    mut board: Board,
    stones: usize,
    black_tenths: usize,
    random: &mut Random,
) -> Game {
    for _ in 0..stones {
        let [x, y] = [0; 2].map(|_| 1 + random.below(board.size()) as i32);
        let (point, stone) =
            (Point { x, y }, Stone::ALL[usize::from(random.below(10) >= black_tenths)]);
        // Stones that would leave a five to make are left out, as they end every search at once.
        if board.place(point, stone).is_ok() && (board.winner() != Ok(None) || has_a_five(&board)) {
            board.remove(point).unwrap();
        }
    }
    Game::from_board(board, Stone::ALL[random.below(2)]).unwrap()
}

fn wins_with(board: &Board, point: Point, stone: Stone) -> bool {
    let mut board = board.try_clone().unwrap();
    board.place(point, stone).is_ok() && board.check_win(point).unwrap()
}

fn has_a_five(board: &Board) -> bool {
    iproduct!(board.points(), Stone::ALL).any(|((point, _), stone)| wins_with(board, point, stone))
}

fn evaluator(position: &Position) -> Evaluator<'static> {
    Evaluator::new(Weights::fitted(), Some(Network::fitted()), position)
}

fn assert_agrees(position: &Position, kept: &mut Evaluator, board: &Board) {
    let fresh = Position::set_up(board, position.turn);
    let value = evaluator(&fresh).value(&fresh);
    assert_eq!((position.key(), kept.value(position)), (fresh.key(), value));
    assert_equal(position.grid.empty_points(), fresh.grid.empty_points());
    for side in Stone::ALL {
        let seeds = |position: &Position| position.moves_with([side], Threat::Seed).collect_vec();
        assert_eq!(seeds(position), seeds(&fresh));
        assert_eq!(position.threat_counts(side), fresh.threat_counts(side));
        for at in position.grid.empty_points() {
            let point = position.grid.point(at);
            assert_eq!(position.cross(side, at), fresh.cross(side, at));
            let is_five = position.grade(side, at).threat == Threat::Five;
            assert_eq!(is_five, wins_with(board, point, side));
            let is_foul = side == Stone::Black && board.forbidden(point).unwrap().is_some();
            assert_eq!(position.is_legal(side, at), !is_foul, "{point} on\n{board}");
        }
    }
}

#[test]
fn moves_and_take_backs_keep_the_position_true() {
    let mut random = Random::new(0);
    let renju = std::iter::repeat_n((Rule::Renju, 5), 8);
    for ((rule, max_count), size) in iproduct!(setups().chain(renju), [1, 7, 10, MAX_SIZE]) {
        let mut board = Board::new(size, max_count, rule).unwrap();
        let (mut position, mut played) = (Position::set_up(&board, Stone::Black), Vec::new());
        let mut evaluator = evaluator(&position);
        for step in 0..(2 * size * size).min(900) {
            let empty = position.grid.empty_points().collect_vec();
            match random.below(8) {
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
                    let at = empty[random.below(empty.len())];
                    board.place(position.grid.point(at), position.turn).unwrap();
                    played.push((position.grid.point(at), position.turn));
                    position.play(at);
                    evaluator.push(&position);
                }
            }
            if size < MAX_SIZE || step % 300 == 299 {
                assert_agrees(&position, &mut evaluator, &board);
            }
        }
    }
}

fn engine() -> Engine<'static> {
    Engine::fitted(1 << 16).unwrap()
}

fn analyse(engine: &mut Engine, game: &Game) -> Analysis {
    let limits = Limits { nodes: Some(2000), ..Limits::default() };
    let position = &mut *Position::of(game).unwrap();
    run_to_the_end(|cancel| Ok(engine.search(position, limits, cancel).analyse(|_| Ok(()))?))
}

#[test]
fn a_table_is_kept_for_the_same_kind_of_game_only() {
    let [renju, caro] = [Rule::Renju, Rule::Caro].map(|rule| {
        let mut game = Game::new(Board::new(15, 5, rule).unwrap());
        pos::play(&mut game, "h8i9i8g8").unwrap();
        game
    });
    let mut kept = engine();
    let depths = [0; 5].map(|_| analyse(&mut kept, &renju).depth);
    assert!(depths[0] < depths[4]);
    assert_eq!(analyse(&mut kept, &caro), analyse(&mut engine(), &caro));
}

#[test]
fn a_root_has_the_recent_moves_that_a_search_would_bring_to_it() {
    let mut game = Game::new(Board::new(15, 5, Rule::Freestyle).unwrap());
    for name in ["h8", "i9", "g7", "a1"] {
        let (mut searched, point) = (Position::new(&game), Point::from_notation(name).unwrap());
        searched.play(searched.grid.move_at(point));
        game.play(Some(point)).unwrap();
        assert_eq!(Position::new(&game).recent_moves(), searched.recent_moves());
    }
}

#[test]
fn a_match_clock_is_spared_once_the_usual_time_has_gone() {
    let mut game = Game::new(Board::new(15, 5, Rule::Freestyle).unwrap());
    pos::play(&mut game, "h8i9").unwrap();
    let depth = |usual_time| {
        let limits = Limits { nodes: Some(5000), usual_time, ..Limits::default() };
        let mut position = Position::of(&game).unwrap();
        run_to_the_end(|cancel| Ok(engine().search(&mut position, limits, cancel).best_move()?))
            .depth
    };
    assert_eq!(depth(Some(Duration::ZERO)), 1);
    assert!(depth(None) > 5);
    assert_eq!(depth(Some(Duration::MAX)), depth(None));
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
    let mut random = Random::new(2);
    for ((rule, max_count), _) in iproduct!(setups(), 0..60) {
        let board = Board::new(max_count + 3, max_count, rule).unwrap();
        let mut game = random_game(board, 4 * max_count, 6, &mut random);
        let analysis = analyse(&mut engine, &game);
        assert!(analysis.nodes <= 2000 && !analysis.line.is_empty());
        let (mover, plies) = (game.turn(), analysis.line.len() as i32);
        for point in analysis.line {
            game.play(point).unwrap();
        }
        if let Some(win) = win_in(analysis.score) {
            let winner = if win > 0 { mover } else { mover.opponent() };
            assert_eq!((plies, game.outcome()), (win.abs(), Some(Outcome::Line(winner))));
        }
    }
}
