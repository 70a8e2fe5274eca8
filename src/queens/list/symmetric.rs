//! Listing a small empty board from an eighth of its solutions.
//!
//! The rotations and reflections of a solution are its *images*. Each solution has an image in
//! which no queen on an edge is nearer to a corner than the top one, and only such images are
//! searched for.
//!
//! ```text
//! for each column of the top row, from the left:
//!     search for the solutions that start there, with no edge queen nearer to a corner
//!     turn and mirror all the solutions found so far, and keep the images that start there
//!     sort those images, and hand them out
//! ```
//!
//! That misses nothing: a solution with an edge queen nearer to a corner is an image of one from an
//! earlier column.

use fearless_simd::Level;

use super::ordered::KernelWalk;
use super::packed::PackedSolution;
use super::walk::Walk;
use crate::cancel::{CancelToken, Halt};
use crate::memory::{OutOfMemory, try_push, try_with_capacity};
use crate::queens::board::edges::Edges;
use crate::queens::board::rows::Rows;
use crate::queens::board::symmetry::Symmetry;
use crate::queens::searches::kernel;
use crate::simd::dispatch_up_to_avx2;

/// From this size on, each arrangement of the edge queens is searched by itself. A smaller board
/// takes a few milliseconds, and making its arrangements would take almost as long again.
const MIN_SIZE_FOR_CLASSES: usize = 14;
/// Up to this size, the solutions that start in the left half are kept, to be mirrored for the
/// right half. They take 9 MB at 15, and would take 59 MB at 16.
const MAX_SIZE_TO_KEEP: usize = 15;
/// From this size on, the first solutions come from a search of their own. A smaller board is
/// listed whole in microseconds.
const MIN_SIZE_FOR_AN_OPENING: usize = 11;

/// The first two columns of the first solutions.
const OPENING: [usize; 2] = [0, 2];

/// The solutions of one arrangement of the edge queens.
struct Class {
    /// For each symmetry, the top queen's column in the image, unless an earlier one is the same.
    tops: [Option<usize>; 8],
    solutions: Vec<PackedSolution>,
}

pub struct Symmetric {
    level: Level,
    size: usize,
    /// Whether to give only the least solution of each class.
    unique: bool,
    /// The search for the solutions that start with [`OPENING`]. They are listed without symmetry,
    /// as a caller who wants only a few must not wait for a whole column.
    opening: Option<KernelWalk>,
    /// The top row's column that is to be listed next, and its classes that are still to search.
    top: usize,
    unsearched: Option<Vec<Edges>>,
    classes: Vec<Class>,
    /// The last column's solutions in order, and how many of them have been handed out.
    sorted: Vec<PackedSolution>,
    taken: usize,
    /// The columns of the left half whose mirror images are still to come.
    kept: Vec<Vec<PackedSolution>>,
}

impl Symmetric {
    /// For a size from 4 to 16.
    pub fn new(level: Level, size: usize, unique: bool) -> Self {
        let opening = (size >= MIN_SIZE_FOR_AN_OPENING).then(|| {
            let mut rows = Rows::round(&[], size);
            [rows.rows[0].allowed, rows.rows[1].allowed] = OPENING.map(|col| 1 << col);
            KernelWalk::new(level, rows, vec![0; size])
        });
        let (top, unsearched, classes, sorted, taken, kept) = Default::default();
        Self { level, size, unique, opening, top, unsearched, classes, sorted, taken, kept }
    }

    /// Fills a batch for [`Solutions::next_batch`](super::Solutions::next_batch).
    pub fn fill(
        &mut self,
        cells: &mut Vec<u32>,
        max_cells: usize,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        if let Some(opening) = &mut self.opening {
            opening.fill(cells, max_cells, None, cancel)?;
            if !cells.is_empty() {
                return Ok(());
            }
            self.opening = None;
        }
        let size = self.size;
        while self.taken == self.sorted.len() && self.top < size {
            self.list_more(cancel)?;
            cancel.poll(self.sorted.len())?;
        }
        let waiting = &self.sorted[self.taken..];
        let batch = &waiting[..waiting.len().min((max_cells.saturating_sub(16) / size).max(1))];
        // Each solution is written at full width, and the next overwrites what is too much.
        cells.resize(batch.len() * size + 16, 0);
        dispatch_up_to_avx2!(self.level, _ => for (place, solution) in batch.iter().enumerate() {
            cells[place * size..][..16].copy_from_slice(&solution.cols());
        });
        cells.truncate(batch.len() * size);
        self.taken += batch.len();
        Ok(())
    }

    /// Replaces the solutions that have been handed out by those of the next column, or on a small
    /// board, by those of all columns.
    fn list_more(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        let size = self.size;
        // Mirroring a sorted column is much quicker than sorting another.
        let keeps = !self.unique && size <= MAX_SIZE_TO_KEEP;
        if keeps && self.kept.len() < self.top && self.top <= size / 2 {
            self.taken = 0;
            try_push(&mut self.kept, std::mem::take(&mut self.sorted))?;
        }
        if let Some(column) = self.kept.pop_if(|_| 2 * self.top >= size) {
            let mirror = Symmetry { flip_cols: true, ..Symmetry::IDENTITY };
            (self.sorted, self.taken, self.top) = (column, 0, self.top + 1);
            self.sorted.reverse();
            self.sorted.iter_mut().for_each(|solution| *solution = solution.image(mirror, size));
            return Ok(());
        }
        if size < MIN_SIZE_FOR_CLASSES {
            self.list_whole_board()?;
        } else {
            self.search_classes(cancel)?;
            self.list_column()?;
        }
        self.sorted.sort_unstable();
        // A solution can be its own image.
        self.sorted.dedup();
        let is_in_opening =
            |solution: &PackedSolution| [solution.col(0), solution.col(1)] == OPENING;
        self.taken = if size < MIN_SIZE_FOR_AN_OPENING {
            0
        } else {
            self.sorted.partition_point(is_in_opening)
        };
        Ok(())
    }

    /// Searches every column at once, with the edge queens only kept away from the corners.
    fn list_whole_board(&mut self) -> Result<(), OutOfMemory> {
        let (size, last) = (self.size, self.size - 1);
        let mut all = Vec::new();
        for top in 0..size / 2 {
            let mut rows = Rows::round(&[(0, top)], size);
            let between_corners = ((1 << (size - 2 * top)) - 1) << top;
            for row in rows.rows.iter_mut().filter(|row| between_corners >> row.index & 1 == 0) {
                row.allowed &=
                    if row.index as usize == last { between_corners } else { !(1 | 1 << last) };
            }
            let (solutions, _) = search(self.level, &rows, PackedSolution::of([(0, top)]))?;
            all.try_reserve(8 * solutions.len()).map_err(|_| OutOfMemory)?;
            dispatch_up_to_avx2!(self.level, _ => for solution in solutions {
                let images = solution.images(size);
                if images.iter().all(|&image| solution <= image) {
                    all.extend_from_slice(&images[..if self.unique { 1 } else { 8 }]);
                }
            });
        }
        (self.sorted, self.top) = (all, size);
        Ok(())
    }

    fn search_classes(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        let classes = || Edges::classes_with_top(self.size, self.top).collect();
        let unsearched = self.unsearched.get_or_insert_with(classes);
        while let Some(edges) = unsearched.last().map(|edges| edges.tightest_image()) {
            let rows = Rows::round(&edges.squares(), self.size);
            let (solutions, work) = search(self.level, &rows, PackedSolution::of(edges.squares()))?;
            if !solutions.is_empty() {
                try_push(&mut self.classes, Class { tops: edges.tops_of_images(), solutions })?;
            }
            unsearched.pop();
            cancel.poll(work)?;
        }
        Ok(())
    }

    /// Makes the solutions that start in the `top` column, and moves on to the next.
    fn list_column(&mut self) -> Result<(), OutOfMemory> {
        let (size, top, sorted) = (self.size, self.top, &mut self.sorted);
        let sources = self.classes.iter().flat_map(|class| {
            let turns = Symmetry::all().zip(class.tops).filter(|&(_, col)| col == Some(top));
            // For the least images, one turn of each class is enough.
            turns.take(if self.unique { 1 } else { 8 }).map(|(turn, _)| (turn, &class.solutions))
        });
        sorted.clear();
        self.taken = 0;
        let len = sources.clone().map(|(_, solutions)| solutions.len()).sum();
        if len > sorted.capacity() {
            // The old list is freed first, so that it and the new one are never held together.
            *sorted = Vec::new();
            *sorted = try_with_capacity(len)?;
        }
        dispatch_up_to_avx2!(self.level, _ => for (turn, solutions) in sources {
            let start = sorted.len();
            sorted.extend_from_slice(solutions);
            for solution in &mut sorted[start..] {
                *solution = if self.unique { solution.images(size).into_iter().fold(*solution, Ord::min) } else { solution.image(turn, size) };
            }
        });
        if self.unique {
            self.classes.clear();
        }
        (self.top, self.unsearched) = (top + 1, None);
        Ok(())
    }
}

/// Every way to add queens in `rows` to the `fixed` ones, and the work done.
fn search(
    level: Level,
    rows: &Rows,
    fixed: PackedSolution,
) -> Result<(Vec<PackedSolution>, usize), OutOfMemory> {
    let mut solutions = Vec::new();
    let part = |queen| fixed | PackedSolution::of([queen]);
    let work = kernel::list(level, rows, usize::MAX, part, &mut solutions)?;
    solutions.shrink_to_fit();
    Ok((solutions, work.unwrap_or_default()))
}
