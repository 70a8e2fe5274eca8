//! A count as numbered, independent jobs: the unit of threads, progress, checkpoints and clusters.

mod colours;
mod few;
mod join;
mod rotations;
mod subtrees;
mod threads;

use std::ops::RangeInclusive;

use fearless_simd::Level;

use self::colours::Colours;
use self::join::Joins;
use self::subtrees::Subtrees;
pub use self::threads::ThreadedCount;
use super::problem::Problem;
use super::puzzle::Puzzle;
use super::search::Solutions;
use crate::watch::{Halt, Watch};

/// The most rows without a fixed queen in a count. 32! fits in 128 bits, so totals are exact.
pub const MAX_COUNTED_ROWS: usize = 32;

/// A way to divide a count into jobs. Checkpoints store its number, so a released split never
/// changes: another way is another variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// Shares of the kernel's search tree.
    Subtrees = 1,
    /// Joins of half boards, which use the symmetry of an empty board.
    Joins = 2,
    /// One job, for a board with few solutions.
    Whole = 3,
    /// Joins of half boards that leave out the closed squares.
    ConstrainedJoins = 4,
    /// Blocks of the colour split.
    Colours = 5,
}

impl Split {
    /// The split with this number, if there is one and it can count `problem`.
    pub fn numbered(version: u32, problem: &Problem) -> Option<Self> {
        let mut splits =
            [Self::Subtrees, Self::Joins, Self::Whole, Self::ConstrainedJoins, Self::Colours]
                .into_iter();
        splits.find(|&split| split as u32 == version && split.takes(problem))
    }

    fn takes(self, problem: &Problem) -> bool {
        match self {
            Self::Subtrees => true,
            Self::Colours => colours::SIZES.contains(&problem.size()),
            Self::Joins => problem.is_empty_board() && join::SIZES.contains(&problem.size()),
            Self::Whole => !problem.is_empty_board(),
            Self::ConstrainedJoins => {
                !problem.is_empty_board() && join::SIZES.contains(&problem.size())
            }
        }
    }
}

/// The jobs of one count. They are the same on every machine.
pub struct Jobs {
    method: Method,
    job_count: u64,
    /// Scatters the job numbers, so that any range of them is a fair sample of the work.
    stride: u64,
}

enum Method {
    Subtrees(Subtrees),
    Joins(Joins),
    Colours(Box<Colours>),
    /// The count is known if choosing this split has found it. A checkpoint only names the split.
    Whole(Puzzle, Option<u128>),
}

impl Jobs {
    /// Divides a count in the quickest way. The CPU has no say, as a count may move between
    /// machines. `None` if it has over [`MAX_COUNTED_ROWS`] free rows, and a census fails.
    pub fn quickest(problem: &Problem, watch: &mut Watch) -> Result<Option<Self>, Halt> {
        /// Smaller boards take milliseconds on the kernel. Joins are twice as quick as colours at 16,
        /// and a little quicker at 17. From 18, colours are quicker.
        const SIZES_FOR_JOINS: RangeInclusive<usize> = 16..=17;

        if problem.is_empty_board() && problem.size() >= *SIZES_FOR_JOINS.start() {
            let has_joins = SIZES_FOR_JOINS.contains(&problem.size());
            let split = if has_joins { Split::Joins } else { Split::Colours };
            return if split.takes(problem) { Self::new(problem, split, watch) } else { Ok(None) };
        }
        let puzzle = problem.puzzle(watch)?;
        if is_past_the_limit(&puzzle) {
            return Self::by_census(puzzle, watch);
        }
        let subtrees = Subtrees::new(puzzle, problem.is_unique(), watch)?;
        let (puzzle, nodes) = (subtrees.puzzle(), subtrees.estimated_nodes());
        let least = nodes_to_repay_an_estimate(problem.size());
        let mut offer = None;
        if !problem.is_empty_board() && nodes >= least {
            // A board that is plainly dead is settled sooner than it is estimated.
            if let Some(count) = few::count(puzzle, least, watch)? {
                return Ok(Some(Self::by(Method::Whole(subtrees.into_puzzle(), Some(count)))));
            }
            offer = quicker_than_the_kernel(puzzle, nodes);
        }
        // No estimate can tell that there are few solutions, so a census gets a try.
        let nodes = offer.as_ref().map_or(nodes, |&(_, fewer)| fewer);
        Ok(Some(Self::by(match (few::count(puzzle, nodes, watch)?, offer) {
            (count @ Some(_), _) => Method::Whole(subtrees.into_puzzle(), count),
            (None, Some((method, _))) => method,
            (None, None) => Method::Subtrees(subtrees),
        })))
    }

    /// Divides a count by a split that [`Split::numbered`] gave for it. The limit is the same.
    pub fn new(problem: &Problem, split: Split, watch: &mut Watch) -> Result<Option<Self>, Halt> {
        let (puzzle, unique) = (problem.puzzle(watch)?, problem.is_unique());
        Ok(Some(Self::by(match split {
            Split::Colours => Method::Colours(Colours::new(&puzzle, unique).into()),
            Split::Joins => Method::Joins(Joins::new(problem.size(), unique)),
            Split::ConstrainedJoins => Method::Joins(Joins::constrained(&puzzle)),
            Split::Subtrees if is_past_the_limit(&puzzle) => return Ok(None),
            Split::Subtrees => Method::Subtrees(Subtrees::new(puzzle, unique, watch)?),
            Split::Whole if is_past_the_limit(&puzzle) => return Self::by_census(puzzle, watch),
            Split::Whole => Method::Whole(puzzle, None),
        })))
    }

    fn by_census(puzzle: Puzzle, watch: &mut Watch) -> Result<Option<Self>, Halt> {
        let count = few::count(&puzzle, f64::INFINITY, watch)?;
        Ok(count.is_some().then(|| Self::by(Method::Whole(puzzle, count))))
    }

    fn by(method: Method) -> Self {
        let job_count = match &method {
            Method::Subtrees(subtrees) => subtrees.job_count(),
            Method::Joins(joins) => joins.job_count(),
            Method::Colours(colours) => colours.job_count(),
            Method::Whole(..) => 1,
        };
        Self { method, job_count, stride: golden_stride(job_count) }
    }

    /// How the count was divided.
    pub fn split(&self) -> Split {
        match &self.method {
            Method::Subtrees(_) => Split::Subtrees,
            Method::Joins(joins) if joins.is_constrained() => Split::ConstrainedJoins,
            Method::Joins(_) => Split::Joins,
            Method::Colours(_) => Split::Colours,
            Method::Whole(..) => Split::Whole,
        }
    }

    /// The number of jobs: at least one.
    pub fn job_count(&self) -> u64 {
        self.job_count
    }

    /// What the sum of the jobs must be divided by, to give the answer.
    pub fn divisor(&self) -> u128 {
        match &self.method {
            Method::Joins(joins) => joins.divisor(),
            Method::Colours(colours) => colours.divisor(),
            _ => 1,
        }
    }

    /// The most threads that `jobs` of these jobs would repay for starting.
    fn useful_threads(&self, jobs: u64) -> usize {
        match &self.method {
            Method::Subtrees(subtrees) => subtrees.useful_threads(jobs),
            _ => jobs as usize,
        }
    }
}

/// The quickest of the other methods for a constrained board, if it beats the kernel's `nodes`, with
/// its own time in those.
///
/// Colours win on a roomy board. But they go through every set of rows and of columns, joins only
/// through the sets of columns, and the kernel through neither. So as squares close, first the
/// joins win and then the kernel.
fn quicker_than_the_kernel(puzzle: &Puzzle, nodes: f64) -> Option<(Method, f64)> {
    /// The estimates are rough, so another method must promise this part of the kernel's time.
    const MARGIN: f64 = 0.6;
    /// On smaller boards, the kernel is quicker however roomy they are.
    const MIN_SIZE: usize = 16;

    let size = Some(puzzle.height()).filter(|&size| size >= MIN_SIZE)?;
    let joins = join::SIZES.contains(&size).then(|| Joins::constrained(puzzle));
    let joins = joins.and_then(|joins| Some((joins.estimated_nodes()?, Method::Joins(joins))));
    let colours = colours::SIZES.contains(&size).then(|| Colours::new(puzzle, false));
    let colours =
        colours.map(|colours| (colours.estimated_nodes(), Method::Colours(colours.into())));
    let (least, method) = joins.into_iter().chain(colours).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (least < MARGIN * nodes).then_some((method, least))
}

/// The least tree that takes the kernel long enough to hide the estimate of a board's joins. That
/// goes through the sets of columns, so it takes longer on a larger board.
fn nodes_to_repay_an_estimate(size: usize) -> f64 {
    const MIN_NODES: f64 = 1e7;
    const NODES_PER_COLUMN_SET: f64 = 64.0;

    MIN_NODES.max(NODES_PER_COLUMN_SET * 2_f64.powi(size.min(*join::SIZES.end()) as i32))
}

fn is_past_the_limit(puzzle: &Puzzle) -> bool {
    puzzle.free_rows().count() > MAX_COUNTED_ROWS && !puzzle.is_contradictory()
}

/// One thread's means of doing jobs, with whatever it keeps from one to the next.
struct Worker<'a> {
    jobs: &'a Jobs,
    level: Level,
    for_joins: Option<join::Workspace>,
    for_colours: Option<colours::Workspace>,
}

impl<'a> Worker<'a> {
    fn new(jobs: &'a Jobs, level: Level) -> Self {
        Self { jobs, level, for_joins: None, for_colours: None }
    }

    /// One job's contribution to the count.
    fn count(&mut self, job: u64, watch: &mut Watch) -> Result<u128, Halt> {
        let Jobs { method, job_count, stride } = self.jobs;
        let job = (u128::from(job) * u128::from(*stride) % u128::from(*job_count)) as u64;
        match method {
            Method::Subtrees(subtrees) => subtrees.count(job, self.level, watch),
            Method::Joins(joins) => {
                let workspace = match &mut self.for_joins {
                    Some(workspace) => workspace,
                    empty => empty.insert(joins.workspace(self.level)?),
                };
                joins.count(job, workspace, watch)
            }
            Method::Colours(colours) => {
                let workspace = match &mut self.for_colours {
                    Some(workspace) => workspace,
                    empty => empty.insert(Colours::workspace(self.level)?),
                };
                colours.count(job, workspace, watch)
            }
            Method::Whole(_, Some(count)) => Ok(*count),
            Method::Whole(puzzle, None) => match few::count(puzzle, f64::INFINITY, watch)? {
                Some(count) => Ok(count),
                None => Solutions::new(self.level, puzzle.try_clone()?, watch)?.count(watch),
            },
        }
    }
}

/// A step that visits every number below `total` once, and spreads them as evenly as any can.
fn golden_stride(total: u64) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let golden = (total as f64 * 0.618_033_988_749_895) as u64;
    (golden..total).find(|&stride| gcd(stride, total) == 1).unwrap_or(1)
}
