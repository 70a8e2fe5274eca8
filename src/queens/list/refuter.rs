//! Skipping the nodes of a path that have no solution.
//!
//! While no solution turns up, a solver gets a share of the work. It takes the nodes from the top
//! down, and stays with each until it has solved or refuted it. It sees at once that twenty rows
//! have only nineteen columns between them, which takes backtracking exponential time.

use super::path::Path;
use crate::cancel::{CancelToken, Halt};
use crate::queens::solve::{Finding, Solver};

/// The work of one turn of the solver.
const WORK_OF_A_TURN: u64 = 1 << 19;
/// The walk does this many steps without a solution for each step of the solver.
const STEPS_OF_THE_WALK: u64 = 4;

#[derive(Default)]
pub struct Refuter {
    /// How many nodes at the top of the path are known to have had a solution.
    solved_nodes: usize,
    /// The solver of the next node, once it has had a turn.
    solver: Option<Box<Solver>>,
    /// The work of the walk and of the solver, since the last solution.
    work_of_the_walk: u64,
    work_of_the_solver: u64,
}

impl Refuter {
    /// Notes some `work` of the walk.
    pub fn note_work(&mut self, work: u64) {
        self.work_of_the_walk += work;
    }

    /// Notes that there is a solution below the last node of the `path`.
    pub fn note_a_solution(&mut self, path: &Path) {
        *self = Self { solved_nodes: path.len(), ..Self::default() };
    }

    /// Notes that the path has kept only so many `nodes` at its top.
    pub fn forget_below(&mut self, nodes: usize) {
        if nodes <= self.solved_nodes {
            (self.solved_nodes, self.solver) = (nodes, None);
        }
    }

    /// Whether it has earned a turn, and has a node to spend it on.
    pub fn is_due(&self, path: &Path) -> bool {
        self.work_of_the_walk / STEPS_OF_THE_WALK > self.work_of_the_solver + WORK_OF_A_TURN
            && self.solved_nodes < path.len()
    }

    /// Takes a turn, and gives the depth of the node that it has refuted, if it has.
    pub fn take_turn(
        &mut self,
        path: &Path,
        cancel: &mut CancelToken,
    ) -> Result<Option<usize>, Halt> {
        let mut solver = match self.solver.take() {
            Some(solver) => solver,
            None => Solver::helper(path.puzzle_at(self.solved_nodes)?).into(),
        };
        let before = cancel.steps_taken();
        let finding = solver.run_for(WORK_OF_A_TURN, cancel)?;
        self.work_of_the_solver += cancel.steps_taken() - before;
        match finding {
            Finding::Impossible => return Ok(Some(self.solved_nodes)),
            Finding::Solved => self.solved_nodes += 1,
            Finding::Undecided => self.solver = Some(solver),
        }
        Ok(None)
    }
}
