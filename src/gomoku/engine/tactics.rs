//! What a position forces: wins that need no search, and the few answers to a threat.

use arrayvec::ArrayVec;

use super::grid::{MAX_REACH, Move, empty_offsets};
use super::position::{Position, zobrist_key};
use super::shape::Shape;
use super::threat::Threat;
use crate::gomoku::board::Cell;
use crate::gomoku::{Rule, Stone};

/// Some points on the lines through one.
pub type Blocks = ArrayVec<Move, { 8 * MAX_REACH + 1 }>;
/// The moves that stop a four.
pub type Answers = ArrayVec<Move, 2>;

impl Position {
    /// The points on which a player may make this threat or a greater one.
    #[inline(always)]
    pub(super) fn legal_moves_with(
        &self,
        side: Stone,
        least: Threat,
    ) -> impl Iterator<Item = Move> {
        self.moves_with([side], least).filter(move |&at| self.is_legal(side, at))
    }

    pub(super) fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.grid.empty_points().filter(|&at| self.is_legal(self.turn, at))
    }

    /// Whether this is the first move of renju, which belongs in the centre. `Game` allows any
    /// first move, since records have others.
    pub(super) fn must_play_the_centre(&self) -> bool {
        self.rule == Rule::Renju && self.empty_points == self.grid.size.pow(2)
    }

    /// The plies to a win for the side to move, if the threats alone show one.
    #[inline]
    pub(in crate::gomoku) fn static_win(&self) -> Option<i32> {
        let [us, them] = self.roles();
        if self.has(us, Threat::Five) {
            return Some(1);
        }
        if self.has(them, Threat::Five) || !self.has(us, Threat::DoubleThree) {
            return None;
        }
        if self.has(us, Threat::Unstoppable) {
            let is_legal = !self.can_foul(us)
                || self.legal_moves_with(us, Threat::Unstoppable).next().is_some();
            return is_legal.then_some(3);
        }
        let forks = self.has(us, Threat::FourAndThree)
            || self.threat_counts(us).of(Threat::DoubleThree) > 0;
        if !forks || self.can_foul(us) || self.has(them, Threat::Four) {
            return None;
        }
        let traps = self.can_foul(them)
            && self.moves_with([us], Threat::FourAndThree).any(|four| self.is_a_trap(four));
        Some(if traps { 3 } else { 5 })
    }

    /// Whether a move makes a four that Black is forbidden to block.
    fn is_a_trap(&self, four: Move) -> bool {
        self.can_foul(self.turn.opponent())
            && self.block_of(four).is_some_and(|block| self.is_foul_after(four, block))
    }

    /// The move that begins a [static win](Self::static_win).
    pub(super) fn static_winning_move(&self) -> Option<Move> {
        self.static_win()?;
        let threat = |at| self.grade(self.turn, at).threat;
        let forks = self.legal_moves_with(self.turn, Threat::DoubleThree);
        forks
            .filter(|&at| !matches!(threat(at), Threat::Four | Threat::FourAndSeed))
            .max_by_key(|&at| (threat(at), self.is_a_trap(at)))
    }

    /// The legal moves that leave the other side no five. It must have one.
    #[inline]
    pub(super) fn answers_to_a_four(&self) -> Answers {
        let them = self.turn.opponent();
        let is_legal = |&at: &Move| self.is_legal(self.turn, at);
        let mut fives = self.moves_with([them], Threat::Five);
        // Only in caro can a stone beside a five spoil it.
        if self.rule == Rule::Caro {
            return self.common_blocks(fives, Threat::Five).into_iter().flatten().collect();
        }
        let can_be_blocked = self.threat_counts(them).of(Threat::Five) == 1;
        fives.find(|_| can_be_blocked).filter(is_legal).into_iter().collect()
    }

    /// If the other side threatens an unstoppable four, the moves that stop it and are no fours.
    #[inline]
    pub(super) fn blocks_of_a_three(&self) -> Option<Blocks> {
        let [us, them] = self.roles();
        if !self.has(them, Threat::Unstoppable) {
            return None;
        }
        // A far stone can make a foul of a point that has two threes as well as its four.
        let targets = self.legal_moves_with(them, Threat::Unstoppable).filter(|&at| {
            !self.can_foul(them) || self.cross(them, at).lines_with(Shape::OpenThree) < 3
        });
        let mut blocks = self.common_blocks(targets, Threat::Unstoppable)?;
        blocks.retain(|&mut at| self.grade(us, at).threat < Threat::Four && self.is_legal(us, at));
        Some(blocks)
    }

    /// If the other side threatens an unstoppable four, every legal move that might not lose: the
    /// blocks, and then the mover's own fours.
    pub(super) fn answers_to_a_three(&self) -> Option<impl Iterator<Item = Move>> {
        let blocks = self.blocks_of_a_three()?;
        Some(blocks.into_iter().chain(self.legal_moves_with(self.turn, Threat::Four)))
    }

    /// Every legal move that is a four, or may threaten one that cannot be stopped.
    pub(super) fn possible_threes(&mut self) -> Vec<Move> {
        let us = self.turn;
        // A closed three may threaten too: its four might be a second four, or one that Black is
        // forbidden to block.
        let is_a_three = |&at: &Move| self.cross(us, at).lines_with(Shape::Three) > 0;
        let mut moves = Vec::from_iter(self.moves_with([us], Threat::Seed).filter(is_a_three));
        if self.rule == Rule::Renju {
            for far in self.threes_from_afar() {
                moves.extend((!moves.contains(&far)).then_some(far));
            }
        }
        moves.retain(|&at| self.is_legal(us, at));
        moves
    }

    /// The points that lift the foul on Black's winning four, or make one of its block of White's.
    fn threes_from_afar(&mut self) -> Vec<Move> {
        let us = self.turn;
        if us == Stone::Black {
            let fouls = self.moves_with([us], Threat::Unstoppable);
            return fouls.flat_map(|foul| self.points_that_flip_a_foul(foul, us)).collect();
        }
        // A white stone can only make a foul of two threes, by making a false one true.
        let has_two_threes = |this: &Self, at| {
            let cross = this.cross(Stone::Black, at);
            cross.lines_with(Shape::OpenThree) >= cross.lines_with(Shape::Four) + 2
        };
        // The point that blocks a four would have made that four too.
        if !self.moves_with([us], Threat::Four).any(|at| has_two_threes(self, at)) {
            return Vec::new();
        }
        let mut points = Vec::new();
        for four in Vec::from_iter(self.moves_with([us], Threat::Four)) {
            self.after(four, |this| {
                let blocks =
                    this.moves_with([us], Threat::Five).filter(|&at| has_two_threes(this, at));
                points.extend(blocks.flat_map(|block| this.points_that_flip_a_foul(block, us)));
            });
        }
        points
    }

    /// Whether the other side threatens a four whose winning hinges on a renju foul: Black's own,
    /// or that of Black's block. Fouls depend on far stones, so any move might answer it.
    pub(super) fn faces_a_subtle_three(&mut self) -> bool {
        let them = self.turn.opponent();
        let may_foul = |at| self.grade(Stone::Black, at).may_foul;
        let is_near_a_foul = self.rule == Rule::Renju
            && match them {
                Stone::Black => self.has(them, Threat::Unstoppable),
                Stone::White => self.moves_with([them], Threat::Four).any(may_foul),
            };
        if !is_near_a_foul {
            return false;
        }
        let fours = Vec::from_iter(self.legal_moves_with(them, Threat::Four));
        self.pass();
        let wins =
            fours.into_iter().any(|at| self.after(at, |this| this.answers_to_a_four().is_empty()));
        self.pass();
        wins
    }

    /// The key after the side to move makes a four, and the other blocks it, if it surely may.
    pub(super) fn key_after_four_and_block(&self, four: Move) -> Option<u64> {
        let (us, them, block) = (self.turn, self.turn.opponent(), self.block_of(four)?);
        let may_foul = self.can_foul(them) && self.grade(them, block).may_foul;
        (!may_foul).then(|| self.key() ^ zobrist_key(four, us) ^ zobrist_key(block, them))
    }

    /// The point that would make a five of a four that the side to move has yet to play.
    fn block_of(&self, four: Move) -> Option<Move> {
        let (us, reach) = (self.turn, self.shapes.reach);
        let line = (0..4).find(|&line| self.cross(us, four).reaches(line, Shape::Four))?;
        let window = self.grid.window(four, line, reach);
        let makes_five = |&offset: &usize| self.shape_with(window, us, offset, us) == Shape::Five;
        let offset = empty_offsets(window, reach).find(makes_five)? as isize - reach as isize;
        Some(four.wrapping_add_signed(self.grid.steps()[line] * offset))
    }

    /// The points that bring the other side's threat on each of `targets` below `least`, if there
    /// is a target. That must be [`Threat::Unstoppable`] or more.
    fn common_blocks(
        &self,
        mut targets: impl Iterator<Item = Move>,
        least: Threat,
    ) -> Option<Blocks> {
        let mut common = self.blocks(targets.next()?, least);
        targets.for_each(|target| {
            let blocks = self.blocks(target, least);
            common.retain(|at| blocks.contains(at));
        });
        Some(common)
    }

    fn blocks(&self, target: Move, least: Threat) -> Blocks {
        let (us, them, reach) = (self.turn, self.turn.opponent(), self.shapes.reach);
        let (cross, mut blocks) = (self.cross(them, target), Blocks::from_iter([target]));
        let lines = self.grid.steps().into_iter().enumerate();
        for (line, step) in lines.filter(|&(line, _)| cross.reaches(line, Shape::Four)) {
            let window = self.grid.window(target, line, reach);
            for offset in empty_offsets(window, reach).filter(|&offset| offset != reach) {
                let left = cross.with(line, self.shape_with(window, us, offset, them));
                if self.grades.of(left).threat < least {
                    let distance = offset as isize - reach as isize;
                    blocks.push(target.wrapping_add_signed(step * distance));
                }
            }
        }
        blocks
    }

    /// A player's shape in the middle of a window, with another `stone` at an `offset` in it.
    #[inline(always)]
    fn shape_with(&self, window: u64, stone: Stone, offset: usize, player: Stone) -> Shape {
        self.shapes.of(window | (Cell::from(stone) as u64) << (2 * offset))[player]
    }
}
