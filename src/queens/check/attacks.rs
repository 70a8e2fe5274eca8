//! Checking a placement: whether it is a solution, and which queens attack each other.

use rustc_hash::FxHashMap;

use crate::cancel::{CancelToken, Halt};
use crate::memory::try_zeroed;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::square::{Queen, lines_through};

/// Marks the end of a line's list of queens. No queen has the first one as her next, so its index
/// is free for this.
const END: u32 = 0;

/// For each square of a `row` on a board of this `size`, the queens of other rows that attack it.
pub fn attackers_of_row(
    queens: &[Queen],
    row: usize,
    size: usize,
    cancel: &mut CancelToken,
) -> Result<Vec<u32>, Halt> {
    // The extra entry takes the attacks that fall off the board, which spares a branch.
    let mut attackers = try_zeroed::<u32>(size + 1)?;
    for &[other_row, col] in queens {
        cancel.poll(1)?;
        let distance = row.abs_diff(other_row as usize);
        let col = col as usize;
        for attacked in [col, col.wrapping_sub(distance), col + distance] {
            attackers[attacked.min(size)] += u32::from(distance > 0);
        }
    }
    attackers.pop();
    Ok(attackers)
}

/// The column of each row, if the queens solve the board that has a row for each of them.
pub fn as_solution(queens: &[Queen], cancel: &mut CancelToken) -> Result<Option<Vec<u32>>, Halt> {
    let mut puzzle = Puzzle::new(queens.len())?;
    for queen in queens {
        cancel.poll(1)?;
        let (row, col) = queen.map(|at| at as usize).into();
        let on_free_row = row.max(col) < queens.len() && puzzle.queen(row).is_none();
        if !(on_free_row && puzzle.try_place((row, col))) {
            return Ok(None);
        }
    }
    Ok((!puzzle.is_contradictory()).then(|| puzzle.into_placement()))
}

/// How many pairs [`Attacks`] gives for these queens, in linear time.
pub fn count_attacks(queens: &[Queen], cancel: &mut CancelToken) -> Result<u64, Halt> {
    let size = side(queens);
    let mut seen: Vec<[u32; 4]> = try_zeroed(2 * size as usize)?;
    let mut pairs = 0;
    for &[row, col] in queens {
        cancel.poll(1)?;
        for (kind, line) in [row, col, row + col, size + row - col].into_iter().enumerate() {
            let earlier = &mut seen[line as usize][kind];
            pairs += u64::from(*earlier);
            *earlier += 1;
        }
    }
    // Two queens on one square have been counted on all four of its lines.
    Ok(pairs - 3 * count_stacked_pairs(queens, cancel)?)
}

/// How many pairs of the queens share a square.
fn count_stacked_pairs(queens: &[Queen], cancel: &mut CancelToken) -> Result<u64, Halt> {
    if queens.is_sorted_by(|a, b| a < b) {
        return Ok(0);
    }
    let (mut seen, mut pairs) = (FxHashMap::<Queen, u32>::default(), 0);
    seen.try_reserve(queens.len())?;
    for &queen in queens {
        cancel.poll(1)?;
        let earlier = seen.entry(queen).or_default();
        pairs += u64::from(*earlier);
        *earlier += 1;
    }
    Ok(pairs)
}

/// The side of the smallest board that holds the queens.
fn side(queens: &[Queen]) -> u32 {
    queens.as_flattened().iter().max().map_or(0, |last| last + 1)
}

/// Every pair of queens that share a line, whatever stands between them.
///
/// Preparation is linear, and each pair then takes constant time.
pub struct Attacks {
    queens: Vec<Queen>,
    /// For each kind of line, and each queen, the next queen on her line.
    next_on_line: [Vec<u32>; 4],
    /// How many queens have had their turn as the first of a pair. The last of them is the current
    /// one.
    begun: usize,
    /// The current queen's next partner on each of her lines.
    partners: [u32; 4],
}

impl Attacks {
    /// The pairs among `queens`, in the order in which they are given.
    pub fn new(queens: Vec<Queen>, cancel: &mut CancelToken) -> Result<Self, Halt> {
        let mut next_on_line = [const { Vec::new() }; 4];
        let size = side(&queens);
        for (kind, links) in next_on_line.iter_mut().enumerate() {
            *links = try_zeroed(queens.len())?;
            let mut nearest = try_zeroed(3 * size as usize)?;
            for (index, &queen) in queens.iter().enumerate().rev() {
                cancel.poll(1)?;
                let line = lines_through(queen)[kind].wrapping_add(size) as usize;
                links[index] = std::mem::replace(&mut nearest[line], index as u32);
            }
        }
        Ok(Self { queens, next_on_line, begun: 0, partners: [END; 4] })
    }
}

impl Iterator for Attacks {
    /// The upper, or else the left, queen first.
    type Item = [Queen; 2];

    fn next(&mut self) -> Option<Self::Item> {
        while self.partners == [END; 4] {
            self.queens.get(self.begun)?;
            self.partners = self.next_on_line.each_ref().map(|links| links[self.begun]);
            self.begun += 1;
        }
        let partner = self.partners.into_iter().filter(|&index| index != END).min()? as usize;
        // A partner on the same square is the next on all four lines, but makes only one pair.
        for (next, links) in self.partners.iter_mut().zip(&self.next_on_line) {
            if *next as usize == partner {
                *next = links[partner];
            }
        }
        let (a, b) = (self.queens[self.begun - 1], self.queens[partner]);
        Some([a.min(b), a.max(b)])
    }
}
