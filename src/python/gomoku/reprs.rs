//! A board or a game as the source text that makes it.

use itertools::Itertools;

use crate::gomoku::record::pos;
use crate::gomoku::{Board, Game, Outcome, Stone};
use crate::memory::{OutOfMemory, try_to_string};

pub fn of_board(board: &Board) -> Result<String, OutOfMemory> {
    let setup = setup_arguments(board);
    if board.stones().next().is_none() {
        return Ok(format!("Board({setup})"));
    }
    let [black, white] = Stone::ALL.map(|side| {
        board.stones().filter(move |&(_, stone)| stone == side).map(|(at, _)| at).format(", ")
    });
    try_to_string(format_args!("Board.from_stones([{black}], [{white}], {setup})"))
}

pub fn of_game(game: &Game) -> Result<String, OutOfMemory> {
    let (board, moves) = (game.board(), game.moves().len());
    let (size, rule) = (board.size(), board.rule().name());
    let is_forfeited = matches!(game.outcome(), Some(Outcome::Forfeit(_)));
    Ok(match (is_forfeited, moves, pos::to_text(game)) {
        (false, 0, Ok(_)) => format!("Game({})", setup_arguments(board)),
        (false, 0, Err(_)) => {
            let (start, turn) = (of_board(board)?, game.turn().name());
            try_to_string(format_args!("Game.from_board({start}, turn='{turn}')"))?
        }
        (false, _, Ok(text)) => match board.max_count() {
            5 => format!("Game.from_pos('{text}', size={size}, rule='{rule}')"),
            _ => format!("Game.from_pos('{text}', {})", setup_arguments(board)),
        },
        _ => format!("<Game({}) after {moves} moves>", setup_arguments(board)),
    })
}

/// The constructor arguments that make a board like this one.
fn setup_arguments(board: &Board) -> String {
    let (size, max_count, rule) = (board.size(), board.max_count(), board.rule().name());
    format!("size={size}, max_count={max_count}, rule='{rule}'")
}
