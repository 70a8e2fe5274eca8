//! Mate-distance scores: a forced win scores less for each ply that it takes.

pub const WIN: i32 = 30_000;
/// Beyond this, a score is a forced win or loss. No static value comes near it.
pub const DECIDED: i32 = WIN - 2_000;
pub const MAX_VALUE: i32 = 10_000;

/// The plies to a forced win, or if negative, to a forced loss.
pub fn win_in(score: i32) -> Option<i32> {
    (score.abs() > DECIDED).then(|| score.signum() * (WIN - score.abs()))
}

/// The score of a position as it is seen from a root that is `ply` plies before it.
pub fn from_root(score: i32, ply: i32) -> i32 {
    if score.abs() > DECIDED { score - score.signum() * ply } else { score }
}
