//! What a position forces: wins that need no search, and the few answers to a threat.

use super::cross::Threat;
use super::position::{Move, Position};
use super::shape::Shape;
use crate::gomoku::{Rule, Stone};

impl Position {
    /// The points on which a player may make this threat or a greater one.
    #[inline]
    pub fn legal_moves_with(&self, side: Stone, least: Threat) -> Vec<Move> {
        if !self.has(side, least) {
            return Vec::new();
        }
        let mut moves = self.moves_with(&[side], least);
        moves.retain(|&at| self.is_legal(side, at));
        moves
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.legal(self.empty_moves())
    }

    /// Those of `moves` that the side to move may play.
    #[inline]
    pub fn legal(&self, mut moves: Vec<Move>) -> Vec<Move> {
        if self.can_foul(self.turn) {
            moves.retain(|&at| self.is_legal(self.turn, at));
        }
        moves
    }

    /// The moves of both sides to a win for the side to move, if the threats alone show one.
    #[inline]
    pub fn plain_win(&self) -> Option<i32> {
        let (us, them) = (self.turn, self.turn.opponent());
        if self.has(us, Threat::Five) {
            return Some(1);
        }
        if self.has(them, Threat::Five) || !self.has(us, Threat::DoubleThree) {
            return None;
        }
        if self.can_foul(us) {
            return (!self.legal_moves_with(us, Threat::Unstoppable).is_empty()).then_some(3);
        }
        if self.has(us, Threat::Unstoppable) {
            return Some(3);
        }
        let forks =
            self.has(us, Threat::FourAndThree) || self.count(us, Threat::DoubleThree as usize) > 0;
        (forks && !self.has(them, Threat::Four)).then_some(5)
    }

    /// Ranks first the move that begins a [plain win](Self::plain_win).
    pub fn winning_order(&self, at: Move) -> (bool, Threat) {
        let threat = self.grade(self.turn, at).threat;
        (!matches!(threat, Threat::Four | Threat::FourAndSeed), threat)
    }

    /// The legal moves that leave the other side no five. It must have one.
    #[inline]
    pub fn answers_to_a_four(&self) -> Vec<Move> {
        let fives = self.moves_with(&[self.turn.opponent()], Threat::Five);
        self.legal(match fives.len() {
            // Only in caro can a stone beside a five spoil it.
            _ if self.rule == Rule::Caro => self.common_spoilers(&fives, Threat::Five),
            1 => fives,
            _ => Vec::new(),
        })
    }

    /// The legal moves that might not lose, if the other side threatens an unstoppable four.
    #[inline]
    pub fn answers_to_a_three(&self) -> Option<Vec<Move>> {
        let them = self.turn.opponent();
        let mut targets = self.legal_moves_with(them, Threat::Unstoppable);
        // A far stone can make a foul of a point that has two threes as well as its four.
        targets.retain(|&at| {
            !self.can_foul(them) || self.cross(them, at).lines_with(Shape::OpenThree) < 3
        });
        if targets.is_empty() {
            return None;
        }
        let mut answers = self.common_spoilers(&targets, Threat::Unstoppable);
        answers.retain(|&at| self.grade(self.turn, at).threat < Threat::Four);
        answers = self.legal(answers);
        answers.extend(self.legal_moves_with(self.turn, Threat::Four));
        Some(answers)
    }

    /// Whether the other side threatens a four that wins by renju's fouls, or in spite of them.
    /// Fouls depend on far stones, so any move might be an answer.
    pub fn faces_a_subtle_three(&mut self) -> bool {
        if self.rule != Rule::Renju {
            return false;
        }
        if self.turn == Stone::White {
            return !self.legal_moves_with(Stone::Black, Threat::Unstoppable).is_empty();
        }
        // The point that blocks a four would have made that four too.
        let fours = self.legal_moves_with(Stone::White, Threat::Four);
        if !fours.iter().any(|&at| self.grade(Stone::Black, at).may_foul) {
            return false;
        }
        self.pass();
        let is_trapped = fours.into_iter().any(|at| {
            self.play(at);
            let is_trapped = self.answers_to_a_four().is_empty();
            self.undo();
            is_trapped
        });
        self.pass();
        is_trapped
    }

    /// A move for a side that cannot save itself: the most natural one, or a pass if none is legal.
    pub fn last_resort(&self) -> Option<Move> {
        let urgency = |&at: &Move| (self.grade(self.turn.opponent(), at).threat, self.priority(at));
        self.legal_moves().into_iter().max_by_key(urgency)
    }

    fn common_spoilers(&self, targets: &[Move], least: Threat) -> Vec<Move> {
        let each = targets.iter().map(|&at| self.spoilers(self.turn.opponent(), at, least));
        let common = each.reduce(|mut common, spoilers| {
            common.retain(|at| spoilers.contains(at));
            common
        });
        common.unwrap_or_default()
    }
}
