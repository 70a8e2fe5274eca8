//! The solutions of one subtree: the kernel finds them from the best side of the board, and they
//! are then sorted.

use fearless_simd::Level;

use crate::bits::ones;
use crate::memory::{OutOfMemory, try_resize};
use crate::queens::board::rows::{MAX_SPAN, Rows};
use crate::queens::board::square::Square;
use crate::queens::board::symmetry::Symmetry;
use crate::queens::searches::kernel::turner::Turner;
use crate::queens::searches::kernel::{self, MAX_LISTED_ROWS, MAX_WORK_OF_A_CALL};

/// After this many subtrees in a row without a solution, the next is expected to have none either.
const BARREN_STREAK: u64 = 4;

/// A solution as the digits of one number, so that numeric order is textbook order. A digit is the
/// place of a queen's column among the subtree's columns, and the bottom row has the lowest.
type Key = u64;

fn digit_bits(cols: u64) -> u32 {
    cols.count_ones().next_power_of_two().ilog2()
}

/// Whether the solutions of a subtree with so many `rows`, and these free `cols`, fit in a key.
/// That allows 16 rows on a square board, and 10 on any.
pub fn fits_a_key(rows: usize, cols: u64) -> bool {
    rows <= MAX_LISTED_ROWS && rows as u32 * digit_bits(cols) <= Key::BITS
}

/// Lists one subtree after another.
pub struct SubtreeLister {
    level: Level,
    pub turner: Turner,
    /// The subtrees since the last solution. One that has no solution is *barren*.
    pub barren_in_a_row: u64,
    /// The bits of a digit, and the column that each digit stands for.
    digit_bits: u32,
    cols: [u32; MAX_SPAN],
    /// For each square of the turned subtree, its digit, in its place in a key.
    digits: Vec<[Key; MAX_SPAN]>,
    /// The solutions that have not been taken yet, in reverse order.
    keys: Vec<Key>,
}

impl SubtreeLister {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            turner: Turner::new(),
            barren_in_a_row: 0,
            digit_bits: 0,
            cols: [0; _],
            digits: Vec::new(),
            keys: Vec::new(),
        }
    }

    /// Lists a `subtree` that [`Rows::below`] has made, and that [`fits_a_key`], and gives the work
    /// done. Gives `None`, and lists nothing, if that would be over [`MAX_WORK_OF_A_CALL`].
    pub fn search(&mut self, subtree: &Rows) -> Result<Option<usize>, OutOfMemory> {
        let work = match self.turner.turned(subtree) {
            Some(turned) => self.search_turned(subtree, &turned, self.turner.turn),
            None => self.search_turned(subtree, subtree, Symmetry::IDENTITY),
        };
        match work {
            Ok(Some(_)) => self.keys.sort_unstable_by(|a, b| b.cmp(a)),
            _ => self.keys.clear(),
        }
        self.barren_in_a_row = if self.is_ready() { 0 } else { self.barren_in_a_row + 1 };
        self.turner.note(work?.unwrap_or(MAX_WORK_OF_A_CALL));
        work
    }

    fn search_turned(
        &mut self,
        subtree: &Rows,
        turned: &Rows,
        turn: Symmetry,
    ) -> Result<Option<usize>, OutOfMemory> {
        if self.barren_in_a_row >= BARREN_STREAK {
            let probed = kernel::probe(self.level, turned, MAX_WORK_OF_A_CALL)?;
            if probed.is_none_or(|(has_a_solution, _)| !has_a_solution) {
                return Ok(probed.map(|(_, work)| work));
            }
        }
        try_resize(&mut self.digits, MAX_SPAN, [0; _])?;
        self.digit_bits = digit_bits(subtree.cols);
        for (digit, col) in ones(subtree.cols).enumerate() {
            self.cols[digit] = (subtree.first_col + col) as u32;
            for (place, row) in (0..).zip(subtree.rows.iter().rev()) {
                let (line, at) = turn.apply((row.index as usize, col), MAX_SPAN);
                self.digits[line][at] = (digit as Key) << (place * self.digit_bits);
            }
        }
        let digits = &self.digits[..MAX_SPAN];
        let digit = |(line, at): Square| digits[line % MAX_SPAN][at % MAX_SPAN];
        kernel::list(self.level, turned, MAX_WORK_OF_A_CALL, digit, &mut self.keys)
    }

    /// Whether a solution is waiting to be taken.
    #[inline]
    pub fn is_ready(&self) -> bool {
        !self.keys.is_empty()
    }

    /// The columns of the next solution, from the bottom row up. It must be ready.
    #[inline]
    pub fn take(&mut self) -> impl Iterator<Item = u32> {
        let mut key = self.keys.pop().unwrap_or_default();
        let (cols, digit_bits) = (&self.cols, self.digit_bits);
        std::iter::repeat_with(move || {
            let col = cols[(key as usize & ((1 << digit_bits) - 1)) % MAX_SPAN];
            key >>= digit_bits;
            col
        })
    }
}
