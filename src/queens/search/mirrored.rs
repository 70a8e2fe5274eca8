//! Listing a small empty board for half the work: the second half of its solutions is the first,
//! mirrored and in reverse order.

use fearless_simd::Level;

use super::ordered::Ordered;
use super::rows::Rows;
use super::walk::Walk;
use crate::watch::{Halt, Watch};

/// The first half of a board of this size takes 2.6 MB, and each size more takes six times that.
const MAX_SIZE: usize = 14;

pub struct Mirrored {
    /// The solutions that start left of the middle, or on it. `None` once they are all out.
    first_half: Option<Ordered>,
    /// Those of them whose images are still to come, end to end.
    kept: Vec<u8>,
    image: Vec<u32>,
}

impl Mirrored {
    /// Whether `rows` are the whole of a small empty board of `size`.
    pub fn suits(rows: &Rows, size: usize) -> bool {
        let is_empty = || rows.rows.iter().all(|row| row.allowed == (1 << size) - 1);
        size <= MAX_SIZE && rows.rows.len() == size && rows.first_col == 0 && is_empty()
    }

    pub fn new(level: Level, mut rows: Rows) -> Self {
        let size = rows.rows.len();
        rows.rows[0].allowed >>= size / 2;
        let first_half = Some(Ordered::new(level, rows, vec![0; size]));
        Self { first_half, kept: Vec::new(), image: vec![0; size] }
    }

    /// Whether [`advance`](Self::advance) can answer without searching.
    pub fn is_ready(&self) -> bool {
        self.first_half.as_ref().is_none_or(Ordered::is_ready)
    }

    /// The solution that [`advance`](Self::advance) last found.
    pub fn placement(&self) -> &[u32] {
        self.first_half.as_ref().map_or(&self.image, Ordered::placement)
    }

    /// Finds the next solution, if there is one.
    #[inline]
    pub fn advance(&mut self, watch: &mut Watch) -> Result<bool, Halt> {
        let size = self.image.len();
        if let Some(search) = &mut self.first_half {
            self.kept.try_reserve(size)?;
            if search.advance(watch)? {
                if (search.placement()[0] as usize) < size / 2 {
                    self.kept.extend(search.placement().iter().map(|&col| col as u8));
                }
                return Ok(true);
            }
            self.first_half = None;
        }
        let Some(start) = self.kept.len().checked_sub(size) else { return Ok(false) };
        for (image, col) in self.image.iter_mut().zip(self.kept.drain(start..)) {
            *image = size as u32 - 1 - u32::from(col);
        }
        Ok(true)
    }
}
