//! The open squares as bits, laid out so that a vector counts those of 32 lines at once.
//!
//! A *plane* is a vector of 32 bytes, and each byte is a *lane*. Every row or column that needs a
//! queen has a lane, whose bits stand for that line's open squares. A line with more than eight
//! squares goes on in the same lane of further planes. The planes of 32 lines make a *group*.
//!
//! ```text
//!              lane 0      lane 1      lane 2     ...
//!  plane 0    11111111    00000111    11111111
//!  plane 1    00000011    00000000    00000000
//!  count         10           3           8
//! ```
//!
//! So a square has one bit in its row's lane, and another in its column's. Placing a queen is an
//! AND with a mask, and a population count then gives the length of every line.

use bytemuck::{Pod, Zeroable};
use itertools::izip;

use super::residual::Residual;
use crate::cancel::Halt;
use crate::memory::{try_filled, try_with_capacity, try_zeroed};

pub const LANES: usize = 32;
/// The most memory for the masks.
const MAX_BYTES: usize = 16 << 20;
/// Each square gets one merged mask if those all fit in this much memory, and so in the cache.
const MAX_BYTES_TO_MERGE: usize = 1 << 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Plane(pub [u8; LANES]);

pub struct Table {
    pub groups: usize,
    /// The planes of each group.
    pub planes: usize,
    /// The lanes that no line has.
    pub spare_lanes: usize,
    /// The lanes that one queen fills: her row's, and her column's if the columns have lanes.
    pub lanes_per_queen: usize,
    /// Every open square.
    pub root: Vec<Plane>,
    /// The masks, end to end. Each has the squares that a queen leaves open, and the first has all
    /// squares.
    pub masks: Vec<Plane>,
    /// A queen has four masks, one for each of her lines, unless they have been merged into one.
    pub masks_per_queen: usize,
    /// A *slot* is one bit of a lane. For each slot, this says where the masks of its square begin
    /// in `masks`. One more slot at the end closes nothing.
    pub masks_at: Vec<u32>,
    /// Each slot's place among the squares of the [`Residual`].
    pub square_at: Vec<u16>,
}

impl Table {
    /// `None` if it would be too large.
    pub fn of(residual: &Residual) -> Result<Option<Self>, Halt> {
        let lengths = residual.lengths()?;
        let longest = residual.required.iter().map(|&line| lengths[line as usize]).max();
        let planes = (longest.unwrap_or(0) as usize).div_ceil(8).max(1);
        let groups = residual.required.len().div_ceil(LANES).max(1);
        let size = groups * planes;
        // A line with only one square needs no mask, as a queen there closes no other square of it.
        let masks = 1 + lengths.iter().filter(|&&length| length > 1).count();
        if masks.saturating_mul(size) > MAX_BYTES / LANES {
            return Ok(None);
        }
        let mut mask_of = lengths;
        let mut starts = (size as u32..).step_by(size);
        for mask in &mut mask_of {
            *mask = if *mask > 1 { starts.next().unwrap_or(0) } else { 0 };
        }
        let mut table = Self {
            groups,
            planes,
            spare_lanes: groups * LANES - residual.required.len(),
            lanes_per_queen: if residual.required.len() > residual.height { 2 } else { 1 },
            root: try_zeroed(size)?,
            masks: try_filled(Plane([u8::MAX; LANES]), masks * size)?,
            masks_per_queen: 4,
            masks_at: try_zeroed(4 * (size * LANES * 8 + 1))?,
            square_at: try_zeroed(size * LANES * 8 + 1)?,
        };
        // Each required line's next free slot.
        let mut next_slot = try_filled(0, residual.line_count)?;
        for (lane, line) in middle_first(residual).into_iter().enumerate() {
            next_slot[line as usize] = lane * planes * 8;
        }
        for (number, square) in residual.squares.iter().enumerate() {
            let masks = square.lines.map(|line| mask_of[line as usize]);
            for &line in &square.lines[..table.lanes_per_queen] {
                table.add(next_slot[line as usize], number, masks);
                next_slot[line as usize] += 1;
            }
        }
        if residual.squares.len() * size <= MAX_BYTES_TO_MERGE / LANES {
            table.merge(residual, &mask_of)?;
        }
        Ok(Some(table))
    }

    fn add(&mut self, slot: usize, square: usize, masks: [u32; 4]) {
        let (lane, byte, bit) = (slot / 8 / self.planes, slot / 8 % self.planes, slot % 8);
        let plane = lane / LANES * self.planes + byte;
        self.root[plane].0[lane % LANES] |= 1 << bit;
        for mask in masks.into_iter().filter(|&mask| mask > 0) {
            self.masks[mask as usize + plane].0[lane % LANES] &= !(1 << bit);
        }
        self.masks_at[4 * slot..][..4].copy_from_slice(&masks);
        self.square_at[slot] = square as u16;
    }

    /// Gives each square a mask of its own, in place of those of its lines.
    fn merge(&mut self, residual: &Residual, mask_of: &[u32]) -> Result<(), Halt> {
        let size = self.root.len();
        let mut merged = try_with_capacity((1 + residual.squares.len()) * size)?;
        merged.extend_from_slice(&self.masks[..size]);
        for square in &residual.squares {
            let [a, b, c, d] =
                square.lines.map(|line| &self.masks[mask_of[line as usize] as usize..]);
            merged.extend(izip!(&a[..size], b, c, d).map(|(a, b, c, d)| {
                Plane(std::array::from_fn(|lane| a.0[lane] & b.0[lane] & c.0[lane] & d.0[lane]))
            }));
        }
        let squares = &self.square_at[..self.square_at.len() - 1];
        self.masks_at.clear();
        self.masks_at.extend(squares.iter().map(|&square| (1 + u32::from(square)) * size as u32));
        self.masks_at.push(0);
        (self.masks, self.masks_per_queen) = (merged, 1);
        Ok(())
    }
}

/// The required lines from the middle outwards. A tie goes to the first lane, and a queen in the
/// middle closes the most squares.
fn middle_first(residual: &Residual) -> Vec<u32> {
    let height = residual.height.max(1);
    let mut lines = Vec::from_iter(residual.required.iter().copied().enumerate());
    lines.sort_by_cached_key(|&(place, _)| (2 * (place % height) + 1).abs_diff(height));
    lines.into_iter().map(|(_, line)| line).collect()
}
