//! The trainer against the engine that it trains.

use super::model::ONE;
use super::*;
use crate::cancel::run_to_the_end;
use crate::gomoku::engine::network::{Network, Vector};
use crate::gomoku::engine::weights::numbers;
use crate::gomoku::engine::{Engine, Limits, Position};
use crate::gomoku::record::pos;
use crate::gomoku::trainer::examples::logistic;
use crate::gomoku::trainer::{fit_linear, play_game};
use crate::gomoku::{Board, Game, Point, Rule};

fn games(count: u64) -> String {
    (0..count).map(|seed| play_game(seed, 200)).join("\n")
}

/// The chance of a win, and the chance that the policy gives to the first move.
fn engines_chances(&Example { position, ref moves, .. }: &Example) -> [f32; 2] {
    let mut evaluator = Evaluator::new(Weights::fitted(), Some(Network::fitted()), position);
    let value = evaluator.value(position);
    let mut moves = moves.iter().map(|&at| evaluator.rank(position, at)).collect_vec();
    evaluator.refine(position, &mut moves);
    let odds = moves.iter().map(|each| (each.priority() as f32 / PRIORITY_SCALE as f32).exp());
    let first = odds.clone().next().map_or(1.0, |first| first / odds.sum::<f32>());
    [logistic(value as f32 / VALUE_SCALE as f32), first]
}

#[test]
fn the_model_and_the_engines_integers_agree() {
    let rows: Box<[Vector; row::COUNT]> =
        numbers(include_str!("../../engine/network/weights.txt")).unwrap();
    let mut model = Model::new(&mut Random::new(0));
    model.weights = rows.iter().map(|row| row.map(|weight| f32::from(weight) / ONE)).collect();
    let mut difference = |example: Example| {
        let expected = engines_chances(&example);
        // Against a target of 0, the losses give the model's chances away.
        let [squared, entropy] =
            model.back_propagate(&[Sample::new(Example { target: 0.0, ..example })]);
        (squared.sqrt() - expected[0]).abs().max(((-entropy).exp() - expected[1]).abs())
    };
    let games = games(16);
    let differences = games.lines().flat_map(|game| examples(game, &mut difference).unwrap());
    let differences = differences.collect_vec();
    assert!(differences.len() > 300);
    assert!(differences.iter().all(|&difference| difference < 0.02), "{differences:?}");
}

#[test]
fn a_tiny_run_gives_weights_that_search_beside_the_shipped_ones() {
    let games = games(12);
    let weights: Weights = fit_linear(&games).parse().unwrap();
    let network: Network = fit_network(&games).parse().unwrap();
    let mut game = Game::new(Board::new(15, 5, Rule::Freestyle).unwrap());
    pos::play(&mut game, "h8a1i8a15j8").unwrap();
    let analyse = |(weights, network)| {
        let mut engine = Engine::new(weights, network, 1 << 16).unwrap();
        let (mut position, nodes) = (Position::of(&game).unwrap(), Some(50));
        let limits = Limits { nodes, ..Limits::default() };
        run_to_the_end(|cancel| {
            Ok(engine.search(&mut position, limits, cancel).analyse(|_| Ok(()))?)
        })
    };
    let pairings =
        itertools::iproduct!([Weights::fitted(), &weights], [Network::fitted(), &network]);
    let found = pairings.map(analyse).collect_vec();
    assert!(found.iter().map(|each| each.score).all_unique());
    let blocks = ["g8", "k8"].map(Point::from_notation);
    assert!(found.iter().all(|each| blocks.contains(&each.best_move())));
}
