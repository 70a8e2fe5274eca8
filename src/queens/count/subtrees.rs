//! The split by subtrees: a job is a part of a search tree, which the kernel counts. It takes any
//! puzzle.
//!
//! On an empty board, the queens of the four edges are placed first. One arrangement of each class
//! is searched, and counts for the whole class. Stored checkpoints depend on exactly which
//! solutions each job holds, here and in [`edges`](crate::queens::board::edges).

use fearless_simd::Level;
use itertools::Itertools;

use crate::cancel::{CancelToken, Halt};
use crate::queens::board::edges::Edges;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::Rows;
use crate::queens::board::symmetry::Symmetry;
use crate::queens::list::Solutions;
use crate::queens::searches::kernel;
use crate::queens::stored_splits::USUAL_JOBS;
use crate::queens::stored_splits::subtrees::*;
use crate::random::Random;

pub struct Subtrees {
    puzzle: Puzzle,
    unique: bool,
    /// The searches: one for each class of edge queens or, as `None`, one for the whole puzzle.
    roots: Vec<Option<Edges>>,
    /// The number of jobs that share each search.
    parts: u64,
    estimated_nodes: f64,
}

impl Subtrees {
    pub fn new(puzzle: Puzzle, unique: bool, cancel: &mut CancelToken) -> Result<Self, Halt> {
        let roots = if puzzle.is_blank() && puzzle.height() >= MIN_SIZE_FOR_EDGES {
            Edges::classes(puzzle.height()).into_iter().map(Some).collect()
        } else {
            vec![None]
        };
        let mut jobs = Self { puzzle, unique, roots, parts: 1, estimated_nodes: 0.0 };
        if jobs.puzzle.free_rows().count() > MAX_ROWS_UNSPLIT && !jobs.puzzle.is_contradictory() {
            let nodes = jobs.estimate_nodes(cancel)?;
            let wanted = USUAL_JOBS.clamp(nodes / JOB_NODES[1], nodes / JOB_NODES[0]);
            let parts = wanted.min((1_u64 << 60) as f64) / jobs.roots.len() as f64;
            jobs.parts = (parts as u64).max(1);
            jobs.estimated_nodes = nodes;
        }
        Ok(jobs)
    }

    pub fn job_count(&self) -> u64 {
        self.roots.len() as u64 * self.parts
    }

    /// The most threads that `jobs` of these jobs would repay for starting.
    pub fn useful_threads(&self, jobs: u64) -> usize {
        let nodes = self.estimated_nodes / self.job_count() as f64 * jobs as f64;
        (nodes / JOB_NODES[0]).min(jobs as f64) as usize
    }

    /// One job's contribution to the count.
    pub fn count(&self, job: u64, level: Level, cancel: &mut CancelToken) -> Result<u128, Halt> {
        let root = self.roots[(job % self.roots.len() as u64) as usize];
        let part = job / self.roots.len() as u64;

        // Only these symmetries can turn a solution into another that has the same edge queens.
        let symmetries: Vec<_> = match root {
            Some(edges) => edges.stabiliser().collect(),
            None => Symmetry::all().collect(),
        };
        let weight = if self.unique { 1 } else { 8 / symmetries.len() as u128 };
        let mut count = |puzzle: &Puzzle, cancel: &mut CancelToken| {
            cancel.poll(puzzle.height())?;
            if puzzle.is_contradictory() {
                Ok(0)
            } else if self.unique && symmetries.len() > 1 {
                Solutions::least_under(&symmetries, level, puzzle.try_clone()?, cancel)?
                    .count(cancel)
            } else if let Some(rows) = Rows::of(puzzle) {
                kernel::count(level, &rows, cancel)
            } else {
                Solutions::new(level, puzzle.try_clone()?, cancel)?.count(cancel)
            }
        };
        Ok(weight * share(&mut self.start(root)?, (part, self.parts), &mut count, cancel)?)
    }

    fn start(&self, root: Option<Edges>) -> Result<Puzzle, Halt> {
        let mut puzzle = self.puzzle.try_clone()?;
        for square in root.into_iter().flat_map(|edges| edges.tightest_image().squares()) {
            puzzle.fix(square);
        }
        Ok(puzzle)
    }

    /// Knuth's estimate of the size of the search trees, from seeded random descents.
    fn estimate_nodes(&self, cancel: &mut CancelToken) -> Result<f64, Halt> {
        let (mut random, mut nodes) = (Random::new(0), 0.0);
        for _ in 0..DESCENTS {
            let mut puzzle = self.start(self.roots[random.below(self.roots.len())])?;
            let mut width = self.roots.len() as f64;
            for row in puzzle.free_rows().collect_vec() {
                cancel.poll(puzzle.height())?;
                let cols = puzzle.open_cols(row).collect_vec();
                let Some(&col) = cols.get(random.below(cols.len())) else { break };
                puzzle.place((row, col));
                width *= cols.len() as f64;
                nodes += width;
            }
        }
        let cost = if Rows::of(&self.puzzle).is_some() { 1.0 } else { COST_OF_A_WIDE_NODE };
        Ok(nodes * cost / f64::from(DESCENTS))
    }
}

/// Counts one of `parts` shares of a puzzle.
///
/// The shares are dealt out among the top row's open columns like cards, and so on downwards
/// until a share has a subtree to itself. No job has to know about any other.
fn share(
    puzzle: &mut Puzzle,
    (part, parts): (u64, u64),
    count: &mut impl FnMut(&Puzzle, &mut CancelToken) -> Result<u128, Halt>,
    cancel: &mut CancelToken,
) -> Result<u128, Halt> {
    let Some(row) = puzzle.free_rows().next().filter(|_| parts > 1) else {
        return if part == 0 { count(puzzle, cancel) } else { Ok(0) };
    };
    cancel.poll(puzzle.height())?;
    let cols = puzzle.open_cols(row).collect_vec();
    let hands = parts.min(cols.len() as u64).max(1);
    let hand = part % hands;
    let mut total = 0;
    for &col in cols.iter().skip(hand as usize).step_by(hands as usize) {
        puzzle.place((row, col));
        total += share(puzzle, (part / hands, (parts - hand).div_ceil(hands)), count, cancel)?;
        puzzle.lift(row);
    }
    Ok(total)
}
