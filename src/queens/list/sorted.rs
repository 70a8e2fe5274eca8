//! Listing by the [tightest](crate::queens::searches::tightest) line: all of a subtree's solutions,
//! sorted.

use fearless_simd::Level;

use crate::memory::{OutOfMemory, try_filled, try_with_capacity};
use crate::queens::searches::tightest::{Search, Tightest};
use crate::queens::searches::work::WORK_OF_A_SOLUTION;

pub struct SortedSubtree {
    board: Tightest,
    search: Search,
    /// For each square, its row's place among the free ones, and its own place in that row.
    places: Vec<[u16; 2]>,
    /// The bits that a square's place in its row needs.
    digit_bits: u32,
    /// The squares of each solution, from the top. Squares are numbered in reading order, so
    /// sorting these lists sorts the solutions.
    squares: Vec<u16>,
    found: usize,
    /// The solutions that have not been taken, in reverse order. Each has a sorting key, made of
    /// the places of its top queens, and its number in `squares`.
    order: Vec<(u64, u32)>,
}

impl SortedSubtree {
    pub fn new(level: Level, board: Tightest) -> Result<Self, OutOfMemory> {
        let rows = board.residual.squares.chunk_by(|a, b| a.at[0] == b.at[0]).enumerate();
        let mut places = try_with_capacity(board.residual.squares.len())?;
        places.extend(rows.flat_map(|(row, squares)| {
            (0..squares.len()).map(move |place| [row as u16, place as u16])
        }));
        let digits = places.iter().fold(1, |any, [_, place]| any | place);
        let (search, digit_bits) = (Search::new(&board, level), digits.ilog2() + 1);
        Ok(Self { board, search, places, digit_bits, squares: vec![], found: 0, order: vec![] })
    }

    /// The solutions that it has met so far.
    pub fn found(&self) -> usize {
        self.found
    }

    /// The rows that it has to search.
    pub fn height(&self) -> usize {
        self.board.residual.height
    }

    pub fn is_ready(&self) -> bool {
        !self.order.is_empty()
    }

    /// Whether nothing is left to search. It is never ready before that.
    pub fn is_finished(&self) -> bool {
        self.search.is_finished()
    }

    /// Searches a little, and gives the work done. It must not be finished.
    pub fn step(&mut self) -> Result<usize, OutOfMemory> {
        let (height, reached) = (self.board.residual.height, self.search.solutions());
        if reached > 0 {
            let len = (self.found + reached) * height;
            self.squares.try_reserve(len - self.squares.len()).map_err(|_| OutOfMemory)?;
            self.squares.resize(len, 0);
        }
        for solution in 0..reached {
            let squares = &mut self.squares[(self.found + solution) * height..];
            for square in self.search.squares_of(&self.board, solution) {
                squares[usize::from(self.places[usize::from(square)][0])] = square;
            }
        }
        self.found += reached;
        let work = self.search.step(&self.board)?;
        if self.is_finished() {
            self.sort()?;
        }
        Ok(work + reached * WORK_OF_A_SOLUTION)
    }

    fn sort(&mut self) -> Result<(), OutOfMemory> {
        let mut order = try_filled((0, 0), self.found)?;
        for (number, entry) in (0..).zip(&mut order) {
            let top = self.solution(number).iter().take((u64::BITS / self.digit_bits) as usize);
            let digits = top.map(|&square| u64::from(self.places[usize::from(square)][1]));
            *entry = (digits.fold(0, |key, digit| key << self.digit_bits | digit), number);
        }
        order.sort_unstable_by_key(|&(key, _)| !key);
        for tied in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by(|a, b| self.solution(b.1).cmp(self.solution(a.1)));
        }
        self.order = order;
        Ok(())
    }

    #[inline]
    fn solution(&self, number: u32) -> &[u16] {
        let height = self.board.residual.height;
        &self.squares[number as usize * height..][..height]
    }

    /// Writes the next solution's queens into a `placement`. It must be ready.
    #[inline]
    pub fn take_into(&mut self, placement: &mut [u32]) {
        let (_, number) = self.order.pop().unwrap_or_default();
        let (residual, squares) = (&self.board.residual, self.solution(number));
        let searched = squares.iter().map(|&square| &residual.squares[usize::from(square)].at);
        searched.chain(&residual.forced).for_each(|&[row, col]| placement[row as usize] = col);
    }
}
