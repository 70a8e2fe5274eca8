//! What a search can be asked: a move, an analysis, a ranking, or a better move than one played.

use itertools::Itertools;

use super::Search;
use super::ordering::legal_candidates;
use super::root::{Candidate, Root};
use super::score::{WIN, win_in};
use super::table::{Bound, Entry};
use super::tuning::{NODES_FOR_ONE_MOVE, ONE_PLY, PERCENT_WITHOUT_DOUBT, doubt_after};
use crate::cancel::Halt;
use crate::gomoku::Point;
use crate::gomoku::engine::proof::{Kind, Prover, Tables};
use crate::gomoku::engine::{Analysis, Move, PASS, Stop, Threat};
use crate::memory::OutOfMemory;

impl Search<'_, '_> {
    /// Chooses a move. Where there is no choice, it stops after one ply. Under a match's clock, it
    /// thinks longer while its best move is in doubt.
    pub fn best_move(mut self) -> Result<Analysis, OutOfMemory> {
        let mut root = self.root(self.natural_moves(), 1);
        let mut doubt = 0;
        repeat(|| {
            let before = root.candidates.first().map(|best| (best.at, best.score));
            let (true, Some((at, score))) = (self.deepen(&mut root)?, before) else {
                return Ok(false);
            };
            let best = &root.candidates[0];
            doubt = doubt_after(doubt, best.at != at, score - best.score);
            let has_rivals = root.candidates[1..].iter().any(|other| !other.is_refuted);
            let percent = if has_rivals { PERCENT_WITHOUT_DOUBT + doubt } else { 0 };
            Ok(root.candidates.len() > 1 && !self.limits.has_used(percent))
        })?;
        Ok(self.best_so_far(&root))
    }

    /// Searches for as long as the limits allow, or until the result is certain. `progress` is
    /// told of each depth, and may stop the search.
    pub fn analyse(
        mut self,
        mut progress: impl FnMut(Analysis) -> Result<(), Halt>,
    ) -> Result<Analysis, OutOfMemory> {
        let (mut root, mut tables) = (self.root(self.natural_moves(), 1), Some(Tables::default()));
        repeat(|| {
            let goes_on = self.deepen(&mut root)?;
            if root.depth > 0 {
                progress(self.best_so_far(&root)).map_err(Stop::Halted)?;
            }
            // The prover has half of the nodes while this search may still find something.
            let nodes = if goes_on { self.meter.nodes } else { u64::MAX };
            self.shorten_a_win(&mut root, &mut tables, nodes)?;
            Ok(goes_on)
        })?;
        Ok(self.best_so_far(&root))
    }

    /// Up to `count` moves, best first, from the last iteration that was finished, or else from as
    /// much as the first has done, but at least one. Those that it chooses `among` must be legal.
    pub fn top_moves(
        mut self,
        count: usize,
        among: Option<&[Point]>,
    ) -> Result<Vec<Analysis>, OutOfMemory> {
        let move_at = |&point| self.position.grid.move_at(point);
        let among = among.map(|points| points.iter().map(move_at).unique().collect());
        let moves = among.unwrap_or_else(|| match self.natural_moves() {
            few if few.len() < count && !self.position.must_play_the_centre() => {
                self.position.legal_moves().collect()
            }
            enough => enough,
        });
        let mut root = self.root(moves, count);
        let mut finished = None;
        repeat(|| {
            let goes_on = self.deepen(&mut root)?;
            finished = Some(self.ranking(&root));
            Ok(goes_on)
        })?;
        let mut ranking = finished.unwrap_or_else(|| self.ranking(&root));
        if let ([], Some(likeliest)) = (&ranking[..], root.candidates.first()) {
            let mut root = self.root(vec![likeliest.at], 1);
            self.meter.allow_only(NODES_FOR_ONE_MOVE);
            repeat(|| self.deepen(&mut root).map(|_| false))?;
            ranking.push(self.best_so_far(&root));
        }
        ranking.iter_mut().for_each(|each| each.nodes = each.nodes.max(self.meter.nodes));
        Ok(ranking)
    }

    /// The best move and its score, which are those of the move `played` unless another beats it.
    pub fn improve_on(
        mut self,
        played: Option<Point>,
        score: i32,
    ) -> Result<(Option<Point>, i32), OutOfMemory> {
        let mut others = self.natural_moves();
        others.retain(|&at| at != self.position.grid.move_or_pass(played));
        let mut root = self.root(others, 1);
        repeat(|| self.deepen(&mut root))?;
        let found = self.best_so_far(&root);
        let (best, score) = match found.best_move() {
            Some(better) if found.score > score => (Some(better), found.score),
            _ => (played, score),
        };
        // An earlier position's other moves may transpose to this one.
        let (at, depth) = (self.position.grid.move_or_pass(best), (root.depth + 1) * ONE_PLY);
        let entry = Entry { best_move: Some(at), depth, score, bound: Bound::Exact };
        self.table.set(self.position.key(), 0, entry);
        Ok((best, score))
    }

    /// The legal moves that are worth a look, or in a hopeless position, the most natural one.
    fn natural_moves(&self) -> Vec<Move> {
        let (position, us, mut moves) = (&*self.position, self.position.turn, Vec::new());
        if position.has(us, Threat::Five) {
            moves.extend(position.moves_with([us], Threat::Five));
        } else if position.has(us.opponent(), Threat::Five) {
            moves.extend(position.answers_to_a_four());
        } else {
            moves = legal_candidates(position);
        }
        if moves.is_empty() {
            moves.extend(self.weights.last_resort(position));
        }
        moves
    }

    /// Looks for a quicker win than the root's, which pruning may hide from the search for good.
    /// Once that is settled, the `tables` are dropped.
    fn shorten_a_win(
        &mut self,
        root: &mut Root,
        tables: &mut Option<Tables>,
        nodes: u64,
    ) -> Result<(), Stop> {
        let win = root.candidates.first().and_then(|best| win_in(best.score));
        let (Some(plies @ 1..), Some(known)) = (win, tables.as_mut()) else { return Ok(()) };
        let mut prover =
            Prover::new(self.position, Kind::Quiet, self.weights, known, &mut self.meter);
        let Some(found) = prover.within(nodes, |prover| prover.shortest_line(plies as u32))? else {
            return Ok(());
        };
        *tables = None;
        if let Some(mut line) = found.filter(|line| !line.contains(&PASS)) {
            let (score, at) = (WIN - line.len() as i32, line.remove(0));
            root.candidates.retain(|candidate| candidate.at != at);
            root.candidates
                .insert(0, Candidate { at, score, line, is_scored: true, is_refuted: false });
        }
        Ok(())
    }
}

/// Repeats an `iteration` until it gives false or is stopped. Only a lack of memory is a failure.
fn repeat(mut iteration: impl FnMut() -> Result<bool, Stop>) -> Result<(), OutOfMemory> {
    loop {
        match iteration() {
            Ok(true) => {}
            Err(Stop::Halted(Halt::OutOfMemory)) => return Err(OutOfMemory),
            _ => return Ok(()),
        }
    }
}
