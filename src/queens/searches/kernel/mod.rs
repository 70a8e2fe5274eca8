//! The kernel: row-by-row backtracking, on many nodes at once in vectors. It counts or lists the
//! solutions below one node, in no particular order.
//!
//! # Backtracking on bit masks
//!
//! A *node* is a placement of queens in the top rows. It is kept as four masks, which say what
//! those queens mean for the next row:
//!
//! ```text
//!  . Q . . . .      free       1 0 1 0 1 1     columns that have no queen
//!  . . . Q . .      rightward  0 0 0 1 1 0     attacked along diagonals that lead right
//!  ? . . . . ?      leftward   0 0 1 0 0 0     attacked along diagonals that lead left
//!                   untried    1 0 0 0 0 1     open squares that have not been tried yet
//! ```
//!
//! A child takes the lowest untried column, and shifts the two diagonal masks by one. Martin
//! Richards describes this in <https://www.cl.cam.ac.uk/techreports/UCAM-CL-TR-433.html>.
//!
//! # Many nodes at once
//!
//! That recursion spends most of its time on mispredicted branches, so the kernel has no branch for
//! a single node. Each depth keeps a *frontier*: its nodes that still have an untried column, as
//! one array for each mask. A vector holds one mask of several nodes, one in each *lane*.
//!
//! ```text
//! while some frontier has a node:
//!     take a block of nodes from the deepest frontier that has a full block, or else the top one
//!     for each vector of nodes in the block:
//!         child = the node, with a queen in its lowest untried column
//!         put the node back in its frontier, if it has another column to try
//!         put the child in the next frontier, if it might still be completed
//! ```
//!
//! One round of the outer loop is a *pass*. Both "if"s are done by [`pack`](mod@super::pack). Going
//! deepest first keeps the frontiers in the cache. Putting a node back after each try is quicker
//! than refilling its lane in a register.
//!
//! # Looking ahead
//!
//! A child is dropped if one of its next two rows has no open square, which is known as forward
//! checking. In the *endgame* of the last five rows, where most nodes are, it is checked against
//! all the rows, and is dropped too if some free column has no open square. This arithmetic is
//! cheaper than the stores that it saves.
//!
//! To list solutions, each node also carries a *trail*: the columns that it has taken, as digits.
//!
//! The kernel always fills its rows from the top, but it can be given a board that has been turned.
//! [`turner`] finds the turn that has the smallest tree.

pub mod estimate;
mod lanes;
pub mod turner;

use std::cell::Cell;
use std::ops::BitOr;

use fearless_simd::{Level, dispatch, prelude::*};

use self::lanes::{Lane, with_lane};
use super::work::WORK_OF_A_SOLUTION;
use crate::bits::ones;
use crate::cancel::{CancelToken, Halt};
use crate::memory::{OutOfMemory, try_push, try_zeroed};
use crate::queens::board::rows::{Node, Row, Rows};
use crate::queens::board::square::Square;
use crate::queens::searches::pack::pack;

// These were tuned on listings of empty boards from 12 to 16.

/// The nodes in one pass: enough to repay its set-up, and few enough to stay in the L1 cache.
const BLOCK: usize = 512;
/// Once only this many rows are left, which is where most nodes are, a child is checked against
/// all.
const ENDGAME_ROWS: usize = 5;
/// The rows that a child is checked against before the endgame. More would prune hardly more.
const LOOKAHEAD_ROWS: usize = 2;

/// The most work for one call by a search that must stay responsive: about a millisecond.
pub const MAX_WORK_OF_A_CALL: usize = 1 << 20;

/// The room in a frontier. It never has as many as two blocks of nodes, and a store may write one
/// vector past their end.
const CAPACITY: usize = 2 * BLOCK + 32;

// A frontier is one array for each field of a `Node`, and when listing, four more for the words of
// its trail.
const FREE: usize = 0;
const RIGHTWARD: usize = 1;
const LEFTWARD: usize = 2;
const UNTRIED: usize = 3;
const TRAIL: usize = 4;
const LISTING_FIELDS: usize = TRAIL + 4;

type Frontier<L, const FIELDS: usize> = [[L; CAPACITY]; FIELDS];

/// The most rows that can be listed: as many as a trail holds in the widest lanes.
pub const MAX_LISTED_ROWS: usize = (LISTING_FIELDS - TRAIL) * u64::DIGITS_PER_WORD;

/// The bits that a lane needs: enough for the columns, and more than any shift of a diagonal.
fn lane_bits(rows: &Rows) -> usize {
    let reach = |rows: &[Row]| rows[ENDGAME_ROWS.min(rows.len() - 1)].index - rows[0].index;
    let shifts = (0..rows.rows.len()).map(|depth| reach(&rows.rows[depth..]));
    1 + shifts.fold((rows.cols | 1).ilog2(), u32::max) as usize
}

/// The number of solutions, where there are no more free columns than rows.
pub fn count(level: Level, rows: &Rows, cancel: &mut CancelToken) -> Result<u128, Halt> {
    let (mut total, mut polled) = (0, Ok(()));
    with_lane!(lane_bits(rows), L => {
        search::<L, TRAIL>(level, rows, &mut |steps, _, leaves| {
            // The last row has one free column, and a leaf has survived the check of that row.
            total += leaves as u128;
            polled = cancel.poll(steps);
            polled.is_ok()
        })
    })?;
    polled.map(|()| total)
}

/// Whether there is a solution, and the work done.
///
/// Gives up with `None` once the work passes `budget`. With no trails to keep, this is much
/// quicker than [`list`].
pub fn probe(
    level: Level,
    rows: &Rows,
    budget: usize,
) -> Result<Option<(bool, usize)>, OutOfMemory> {
    let (mut steps, mut is_solved) = (0, false);
    with_lane!(lane_bits(rows), L => {
        search::<L, TRAIL>(level, rows, &mut |taken, _, leaves| {
            (steps, is_solved) = (steps + taken, leaves > 0);
            !is_solved && steps <= budget
        })
    })?;
    Ok((steps <= budget).then_some((is_solved, steps)))
}

/// Appends a key for each solution to `keys`, and gives the work done. A key is the union of the
/// `part`s of its queens, whose columns are counted from the left of the box.
///
/// Gives up with `None` once the work passes `budget`. There may be at most [`MAX_LISTED_ROWS`].
pub fn list<Key: Copy + Default + BitOr<Output = Key>>(
    level: Level,
    rows: &Rows,
    budget: usize,
    part: impl Fn(Square) -> Key,
    keys: &mut Vec<Key>,
) -> Result<Option<usize>, OutOfMemory> {
    let (mut work, mut pushed) = (0, Ok(()));
    let Some((last, above)) = rows.rows.split_last() else { return Ok(Some(0)) };
    with_lane!(lane_bits(rows), L => {
        search::<L, LISTING_FIELDS>(level, rows, &mut |steps, leaves, len| {
            for leaf in 0..len {
                let mut key = Key::default();
                for (words, rows) in leaves[TRAIL..].iter().zip(above.chunks(L::DIGITS_PER_WORD)) {
                    let mut word = Into::<u64>::into(words[leaf]) as usize;
                    for row in rows {
                        key = key | part((row.index as usize, word % (1 << L::DIGIT_BITS)));
                        word >>= L::DIGIT_BITS;
                    }
                }
                for col in ones(Into::<u64>::into(leaves[UNTRIED][leaf])) {
                    pushed = pushed.and(try_push(keys, key | part((last.index as usize, col))));
                    work += WORK_OF_A_SOLUTION;
                }
            }
            work += steps;
            pushed.is_ok() && work <= budget
        })
    })?;
    pushed.map(|()| (work <= budget).then_some(work))
}

/// What a search calls after each pass. It gets the steps of that pass, and the frontier of the
/// last row with its length. Each untried column of a node there completes a solution. An error
/// ends the search.
type Sink<'a, L, const FIELDS: usize> =
    &'a mut dyn FnMut(usize, &Frontier<L, FIELDS>, usize) -> bool;

fn search<L: Lane, const FIELDS: usize>(
    level: Level,
    rows: &Rows,
    sink: Sink<L, FIELDS>,
) -> Result<(), OutOfMemory> {
    // Allocating the frontiers would take longer than searching a small board. A search started
    // from a signal handler inside another finds the cell empty, and allocates its own.
    thread_local!(static SCRATCH: Cell<Vec<u64>> = const { Cell::new(Vec::new()) });
    const CACHE_LINE: usize = 64;

    let (root, rows, mut scratch) = (rows.root(), &rows.rows, SCRATCH.take());
    let words = (rows.len() * size_of::<Frontier<L, FIELDS>>() + CACHE_LINE) / size_of::<u64>();
    if scratch.len() < words {
        scratch = try_zeroed(words)?;
    }
    let padding = scratch.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u64>();
    let lanes: &mut [L] = bytemuck::cast_slice_mut(&mut scratch[padding..]);
    let frontiers = lanes.as_chunks_mut().0.as_chunks_mut().0;
    dispatch!(level, simd => schedule(simd, rows, root, frontiers, sink));
    SCRATCH.set(scratch);
    Ok(())
}

/// Makes passes until the frontiers are empty. It always takes the deepest full block, which keeps
/// vectors full and memory bounded. Only the shallowest frontier, which nothing will refill, is
/// drained in partial blocks.
#[inline(always)]
fn schedule<S: Simd, L: Lane, const FIELDS: usize>(
    simd: S,
    rows: &[Row],
    root: Node,
    frontiers: &mut [Frontier<L, FIELDS>],
    sink: Sink<L, FIELDS>,
) {
    let fields = [root.free, root.rightward, root.leftward, root.untried];
    for (field, values) in frontiers[0].iter_mut().enumerate() {
        values[0] = L::truncate(fields.get(field).copied().unwrap_or(0));
    }
    let last = rows.len() - 1;
    if last == 0 {
        sink(1, &frontiers[0], usize::from(root.untried != 0));
        return;
    }
    // The caller's own queens may stand off the board, and then there are more free columns than
    // rows.
    let needs_every_col = root.free.count_ones() as usize == rows.len();
    let mut lens = [0; 64];
    lens[0] = 1;
    let (mut shallowest, mut depth) = (0, 0);
    while shallowest < last {
        if lens[depth] >= BLOCK || (depth == shallowest && lens[depth] > 0) {
            let steps = lens[depth].min(BLOCK);
            let (above, below) = frontiers.split_at_mut(depth + 1);
            let pass = Pass::<S, L>::new(simd, rows, depth, needs_every_col);
            (lens[depth], lens[depth + 1]) =
                pass.run((&mut above[depth], lens[depth]), (&mut below[0], lens[depth + 1]));
            if !sink(steps, &frontiers[last], std::mem::take(&mut lens[last])) {
                return;
            }
            depth += usize::from(lens[depth + 1] >= BLOCK);
        } else if depth == shallowest {
            shallowest += 1;
            depth += 1;
        } else {
            depth -= 1;
        }
    }
}

/// What is constant while one depth's nodes are expanded.
struct Pass<'a, S: Simd, L: Lane> {
    simd: S,
    depth: usize,
    /// The distance to the next free row.
    gap: u32,
    /// The next free row and those after it in which a child must keep an open square.
    ahead: &'a [Row],
    /// The free columns that may lack an open square in the rows `ahead`. In the endgame there are
    /// none, and before it all may.
    excused: L,
    /// The fields of a parent and of a child that are in use. A trail grows a word at a time.
    fields: [usize; 2],
}

impl<'a, S: Simd, L: Lane> Pass<'a, S, L> {
    #[inline(always)]
    fn new(simd: S, rows: &'a [Row], depth: usize, needs_every_col: bool) -> Self {
        let below = &rows[depth + 1..];
        let endgame = below.len() <= ENDGAME_ROWS;
        Self {
            simd,
            depth,
            gap: below[0].index - rows[depth].index,
            ahead: if endgame { below } else { &below[..LOOKAHEAD_ROWS] },
            excused: L::truncate(if endgame && needs_every_col { 0 } else { u64::MAX }),
            fields: [depth, depth + 1].map(|queens| TRAIL + queens.div_ceil(L::DIGITS_PER_WORD)),
        }
    }

    /// Advances the top block of `parents` by one column each, and gives both new lengths.
    #[inline(always)]
    fn run<const FIELDS: usize>(
        &self,
        (parents, end): (&mut Frontier<L, FIELDS>, usize),
        (children, mut born): (&mut Frontier<L, FIELDS>, usize),
    ) -> (usize, usize) {
        let lanes = L::Vector::<S>::LEN;
        let zero = L::Vector::<S>::splat(self.simd, L::truncate(0));
        // A vector may reach past the last node. Those lanes get nothing to try, so they make no
        // node.
        zero.store_slice(&mut parents[UNTRIED][end..end + lanes]);
        let mut next = end.saturating_sub(BLOCK);
        let mut kept = next;
        while next < end {
            let mut parent = [zero; FIELDS];
            for (field, (vector, values)) in parent.iter_mut().zip(&*parents).enumerate() {
                if field < TRAIL || field < self.fields[0] {
                    *vector = L::Vector::<S>::from_slice(self.simd, &values[next..next + lanes]);
                }
            }
            let untried = parent[UNTRIED];
            parent[UNTRIED] = untried & (untried - L::truncate(1));
            let (child, viable) = self.place(parent, untried ^ parent[UNTRIED]);
            kept +=
                Self::append(parents, self.fields[0], kept, parent, parent[UNTRIED].simd_ne(zero));
            born += Self::append(children, self.fields[1], born, child, viable);
            next += lanes;
        }
        (kept, born)
    }

    /// The nodes after each lane's `queen` is placed, and which of them can still be completed.
    #[inline(always)]
    fn place<const FIELDS: usize>(
        &self,
        mut node: [L::Vector<S>; FIELDS],
        queen: L::Vector<S>,
    ) -> ([L::Vector<S>; FIELDS], Mask<S, L>) {
        let next = self.ahead[0];
        let free = node[FREE] ^ queen;
        let rightward = (node[RIGHTWARD] | queen) << self.gap;
        let leftward = (node[LEFTWARD] | queen) >> self.gap;
        let untried = free & !(rightward | leftward) & L::truncate(next.allowed);
        node[..TRAIL].copy_from_slice(&[free, rightward, leftward, untried]);

        let mut scarcest = untried.min(queen);
        let mut reachable = untried | (free & self.excused);
        for row in &self.ahead[1..] {
            let distance = row.index - next.index;
            let attacked = (rightward << distance) | (leftward >> distance);
            let open = free & !attacked & L::truncate(row.allowed);
            scarcest = scarcest.min(open);
            reachable |= open;
        }

        for (word, trail) in node[TRAIL..].iter_mut().enumerate() {
            if word == self.depth / L::DIGITS_PER_WORD {
                let col = (queen - L::truncate(1)).count_ones();
                *trail |= col << (self.depth % L::DIGITS_PER_WORD * L::DIGIT_BITS) as u32;
            }
        }
        (node, scarcest.simd_ne(L::truncate(0)) & reachable.simd_eq(free))
    }

    /// Writes the `chosen` lanes of `node` to a frontier from `at`, and gives their number.
    #[inline(always)]
    fn append<const FIELDS: usize>(
        frontier: &mut Frontier<L, FIELDS>,
        fields: usize,
        at: usize,
        node: [L::Vector<S>; FIELDS],
        chosen: Mask<S, L>,
    ) -> usize {
        let chosen = chosen.to_bitmask();
        for (field, (values, vector)) in frontier.iter_mut().zip(node).enumerate() {
            if field < TRAIL || field < fields {
                pack(vector, chosen, &mut values[at..at + L::Vector::<S>::LEN]);
            }
        }
        chosen.count_ones() as usize
    }
}

type Mask<S, L> = <<L as Lane>::Vector<S> as SimdBase<S>>::Mask;
