//! A game that stands at one node of its record, and follows the record as it is played.

use std::sync::Arc;

use itertools::Itertools;

use super::tree::{Ending, NodeId, ROOT, Tree};
use super::{Comments, sgf};
use crate::gomoku::{Game, IllegalMove, Outcome, Point};
use crate::memory::OutOfMemory;

/// A game and its record, if it has one.
///
/// Playing never changes the record, so a search costs no memory. Moves that leave the record get
/// nodes only when something is said about them.
#[derive(Debug)]
pub struct RecordedGame {
    game: Game,
    /// The record. Copies of the game share it, until one of them changes it.
    tree: Option<Arc<Tree>>,
    /// The node of the last move that follows the record, and the number of that move.
    node: NodeId,
    depth: usize,
    /// Whether the game's moves are the whole record, and have no nodes yet. Most games of a
    /// database stay so, which saves most of their memory. Their ending is kept at the root.
    is_folded: bool,
}

impl From<Game> for RecordedGame {
    fn from(game: Game) -> Self {
        Self { game, tree: None, node: ROOT, depth: 0, is_folded: false }
    }
}

impl RecordedGame {
    /// A `game` at its place in a record. A record that `is_folded` needs no tree.
    pub fn new(game: Game, tree: Option<Tree>, is_folded: bool) -> Self {
        let (mut node, mut depth) = (tree.as_ref().map_or(ROOT, |tree| tree.origin.start), 0);
        if let Some(tree) = &tree {
            for played in game.turns().zip(game.moves()) {
                let Some(next) = tree.find_move(node, played) else { break };
                (node, depth) = (next, depth + 1);
            }
        }
        Self { game, tree: tree.map(Arc::new), node, depth, is_folded }
    }

    /// The game itself.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The arguments of [`new`](Self::new) other than the game.
    pub fn record(&self) -> (Option<&Tree>, bool) {
        (self.tree.as_deref(), self.is_folded)
    }

    /// As [`Game::try_clone`]. The record is shared.
    #[inline]
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { game: self.game.try_clone()?, tree: self.tree.clone(), ..*self })
    }

    /// As [`Game::play`]. A position that the record ends by a forfeit is forfeited again.
    #[inline(always)]
    pub fn play(&mut self, point: Option<Point>) -> Result<Option<Outcome>, IllegalMove> {
        if self.tree.is_some() | self.is_folded {
            self.play_in_record(point)
        } else {
            self.game.play(point)
        }
    }

    /// As [`Game::undo`].
    #[inline(always)]
    pub fn undo(&mut self) -> Result<(), IllegalMove> {
        if self.tree.is_some() | self.is_folded { self.undo_in_record() } else { self.game.undo() }
    }

    #[inline(never)]
    fn play_in_record(&mut self, point: Option<Point>) -> Result<Option<Outcome>, IllegalMove> {
        self.unfold()?;
        let next =
            self.here().and_then(|tree| tree.find_move(self.node, (self.game.turn(), point)));
        self.game.play(point)?;
        if let Some(next) = next {
            (self.node, self.depth) = (next, self.depth + 1);
            self.award_any_forfeit();
        }
        Ok(self.game.outcome())
    }

    #[inline(never)]
    fn undo_in_record(&mut self) -> Result<(), IllegalMove> {
        self.unfold()?;
        self.game.undo()?;
        if let Some(tree) = self.tree.as_deref().filter(|_| self.game.moves().len() < self.depth) {
            (self.node, self.depth) = (tree.previous_move(self.node), self.depth - 1);
        }
        Ok(())
    }

    /// Takes back and plays moves, until they are those of the `line` or one is illegal.
    pub fn go_to(&mut self, line: &[Option<Point>]) -> Result<(), IllegalMove> {
        let shared =
            self.game.moves().zip(line).take_while(|(ours, theirs)| ours == *theirs).count();
        let played = self.game.moves().len();
        (shared..played).try_for_each(|_| self.undo())?;
        let played = line[shared..].iter().try_for_each(|&point| {
            self.game.withdraw_award();
            self.play(point).map(drop)
        });
        self.award_any_forfeit();
        played
    }

    /// The legal moves that the record has from this position, the main one first.
    pub fn variations(&self) -> impl Iterator<Item = Option<Point>> {
        let moves = self
            .here()
            .filter(|_| self.game.outcome().is_none())
            .into_iter()
            .flat_map(|tree| tree.next_moves(self.node));
        let points =
            moves.filter(|&(_, (stone, _))| stone == self.game.turn()).map(|(_, (_, point))| point);
        points.filter(|point| point.is_none_or(|point| self.game.check_legal(point).is_ok()))
    }

    /// Plays the first of the [`variations`](Self::variations).
    pub fn redo(&mut self) -> Result<Option<Outcome>, IllegalMove> {
        let first = self.variations().next();
        self.play(first.ok_or(IllegalMove::NothingToRedo)?)
    }

    /// The comment on the last move, which is empty if it has none.
    pub fn comment(&self) -> String {
        let tree = self.here().filter(|_| self.depth > 0);
        tree.map_or_else(String::new, |tree| sgf::comment(tree, self.node))
    }

    /// The comments on all the moves so far.
    pub fn comments(&self) -> Comments {
        let Some(tree) = &self.tree else { return Comments::new() };
        let comments = self.path().map(|(number, node)| (number, sgf::comment(tree, node)));
        comments.filter(|(_, text)| !text.is_empty()).collect()
    }

    /// Changes the comment on the last move, if there is a move.
    pub fn set_comment(&mut self, text: &str) -> Result<(), OutOfMemory> {
        if self.game.moves().len() == 0 || self.comment() == text {
            return Ok(());
        }
        let (tree, node) = self.graft()?;
        sgf::set_comment(tree, node, text)
    }

    /// Whether the record has a result. If so, every result belongs to one position.
    pub fn has_endings(&self) -> bool {
        self.tree.as_ref().is_some_and(|tree| !tree.endings().is_empty())
    }

    /// How the record says that the game ended in this position.
    pub fn ending(&self) -> Ending {
        self.here().and_then(|tree| tree.ending(self.node)).cloned().unwrap_or_default()
    }

    /// Sets how the record says that the game ended in this position.
    pub fn set_ending(&mut self, ending: Ending) -> Result<(), OutOfMemory> {
        if self.ending() != ending {
            let (tree, node) =
                if self.is_folded { (self.tree_mut()?, ROOT) } else { self.graft()? };
            tree.set_ending(node, ending);
        }
        Ok(())
    }

    /// The record and the node of this position, once every move so far has a node.
    pub(super) fn graft(&mut self) -> Result<(&mut Tree, NodeId), OutOfMemory> {
        let new_moves = self.game.turns().zip(self.game.moves()).skip(self.depth).collect_vec();
        let (foul, was_folded, top) = (self.game.foul(), self.is_folded, self.node);
        let tree = self.tree_mut()?;
        let node = new_moves.into_iter().try_fold(top, |node, played| tree.graft(node, played))?;
        foul.map(|foul| tree.graft(node, foul)).transpose()?;
        if was_folded {
            tree.unfold_to(node);
        }
        (self.node, self.depth, self.is_folded) = (node, self.game.moves().len(), false);
        Ok((self.tree_mut()?, node))
    }

    /// The number and the node of each move that follows the record, from the last to the first.
    pub(super) fn path(&self) -> impl Iterator<Item = (usize, NodeId)> {
        let previous = |&node: &NodeId| Some(self.tree.as_ref()?.previous_move(node));
        (1..=self.depth).rev().zip(std::iter::successors(Some(self.node), previous))
    }

    fn unfold(&mut self) -> Result<(), OutOfMemory> {
        if self.is_folded { self.graft().map(drop) } else { Ok(()) }
    }

    /// The record, unless the game has left it.
    fn here(&self) -> Option<&Tree> {
        self.tree.as_deref().filter(|_| self.is_folded || self.depth == self.game.moves().len())
    }

    fn tree_mut(&mut self) -> Result<&mut Tree, OutOfMemory> {
        let tree = self.tree.get_or_insert_default();
        if Arc::get_mut(tree).is_none() {
            *tree = Arc::new(tree.try_clone()?);
        }
        Ok(Arc::get_mut(tree).expect("no other game has this copy"))
    }

    fn award_any_forfeit(&mut self) {
        let ending = self.here().and_then(|tree| tree.ending(self.node));
        if let Some((winner, illegal)) = ending.and_then(|ending| ending.forfeit) {
            // A game that is over keeps its outcome.
            self.game.award(winner, illegal).unwrap_or_default();
        }
    }
}
