//! Quick cases, which suppose how many queens stand on one side of the middle rising diagonal, and
//! of the middle falling one.
//!
//! Each case has weights of its own, which Sinkhorn scaling improves. A node keeps its cases from
//! one try to the next, and a square that is closed in all of them is closed in the node.

#[cfg(test)]
use super::checker;
use super::lines::{FALLING, RISING};
use super::open::OpenSquares;
use super::quota::Quota;
use super::tuning::{ROUNDS_BEFORE_A_SPLIT, ROUNDS_IN_A_TURN, ROUNDS_TO_COUNT};
use super::weigher::Weigher;
use super::weights::Weights;
use crate::bits::ones;
use crate::memory::{OutOfMemory, try_push};

#[derive(Clone)]
struct Case {
    open: OpenSquares,
    weights: Weights,
    quotas: [Quota; 2],
    /// The rounds since it was split off.
    age: usize,
}

/// The cases of one node.
#[derive(Clone, Default)]
pub struct Cases {
    /// The cases that are not yet refuted. The last has the next turn.
    live: Vec<Case>,
    #[cfg(test)]
    refuted: Vec<Vec<Quota>>,
}

impl Cases {
    /// Forgets the node.
    pub fn clear(&mut self) {
        self.live.clear();
        #[cfg(test)]
        self.refuted.clear();
    }

    /// Weighs the cases for about so much `work`, and closes the squares that none leaves open.
    /// Says whether that refutes the node.
    pub fn refute(
        &mut self,
        open: &mut OpenSquares,
        weights: &Weights,
        weigher: &mut Weigher,
        work: usize,
    ) -> Result<bool, OutOfMemory> {
        if self.live.is_empty() {
            let quotas = middle_quotas(open);
            try_push(
                &mut self.live,
                Case { open: open.clone(), weights: *weights, quotas, age: 0 },
            )?;
        }
        for case in &mut self.live {
            case.open.by_col.iter_mut().zip(open.by_col).for_each(|(own, node)| *own &= node);
        }
        let limit = weigher.work + work;
        while weigher.work < limit && !self.live.is_empty() {
            self.take_turn(weigher)?;
        }
        #[cfg(test)]
        checker::check_cover(open, &self.refuted, self.live.iter().map(|case| &case.quotas[..]));
        for (col, rows) in open.by_col.iter_mut().enumerate() {
            *rows = self.live.iter().fold(0, |any, case| any | case.open.by_col[col]);
        }
        Ok(!weigher.propagate(open))
    }

    /// Weighs the last case, and then drops it, splits it, or sends it to the back of the queue.
    fn take_turn(&mut self, weigher: &mut Weigher) -> Result<(), OutOfMemory> {
        // Reserving room first means that a failed allocation cannot lose a case half-way through a
        // split.
        self.live.try_reserve(1).map_err(|_| OutOfMemory)?;
        let others = self.live.len() - 1;
        let Case { open, weights, quotas, age } = &mut self.live[others];
        let inexact = quotas.iter().position(|quota| !quota.is_exact());
        let rounds =
            if others == 0 && inexact.is_some() { ROUNDS_TO_COUNT } else { ROUNDS_IN_A_TURN };
        *age += rounds;
        if !weigher.propagate(open) || weigher.weigh(open, weights, quotas, rounds) == 0 {
            #[cfg(test)]
            self.refuted.push(quotas.to_vec());
            self.live.pop();
        } else if let Some(family) = inexact.filter(|_| *age >= ROUNDS_BEFORE_A_SPLIT * others) {
            let [far, near] = quotas[family].split(weigher.counts()[family]);
            (quotas[family], *age) = (near, 0);
            self.live.push(self.live[others].clone());
            self.live[others + 1].quotas[family] = far;
        } else {
            self.live.rotate_right(1);
        }
        Ok(())
    }
}

/// Two quotas that suppose nothing yet. They count from the two diagonals through the centre of the
/// free rows and columns.
fn middle_quotas(open: &OpenSquares) -> [Quota; 2] {
    let mean = |set: u64| ones(set).sum::<usize>() as f32 / set.count_ones() as f32;
    let (row, col) = (mean(open.rows), mean(open.cols));
    let firsts = [RISING + (row + col) as usize + 1, FALLING + (row + 63.0 - col) as usize + 1];
    firsts.map(|first| Quota::any(first, open.rows.count_ones()))
}
