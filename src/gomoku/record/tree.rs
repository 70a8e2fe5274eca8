//! A record: a tree of nodes, each with its properties and at most one move.
//!
//! ```text
//! root ── B h8 ──┬── W i9 ── B j10      The main line takes the first child of every node.
//!                └── note ── W g7       A variation. A node, such as this note, may have no move.
//! ```

use std::iter::successors;

use super::psq;
use super::sgf::{self, Property};
use crate::gomoku::game::{pack_move, unpack_move};
use crate::gomoku::{Point, Stone};
use crate::memory::{OutOfMemory, try_push, try_to_string, try_to_vec};

/// A node's place in the order in which the nodes were made.
pub type NodeId = u32;
/// The root is no node's child or sibling, so in those links it stands for none.
pub const ROOT: NodeId = 0;
/// A player and a point. `None` is a pass.
pub type Move = (Stone, Option<Point>);

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    parent: NodeId,
    first_child: NodeId,
    next_sibling: NodeId,
    played: Option<(Stone, [u16; 2])>,
    /// Where the node's other properties start and end in the tree's `text`.
    span: [u32; 2],
}

/// How a record says that the game ended in some position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ending {
    /// The text of each of the [`RESULT_HEADERS`](super::RESULT_HEADERS).
    pub headers: [Option<Box<str>>; 2],
    /// The winner by forfeit, and the illegal move if that is known.
    pub forfeit: Option<(Stone, Option<Point>)>,
}

/// What a tree knows about the file that it came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The node at which the moves begin, below any that set up stones.
    pub start: NodeId,
    /// The node at which the main line ended, if it was read from SGF.
    pub end: Option<NodeId>,
    /// Whether its SGF is laid out just as we write it.
    pub is_ours: bool,
    /// What only PSQ holds, if it was read from that.
    pub psq: Option<Box<psq::Extras>>,
}

/// The nodes of a record. They lie in one array, so that no size of tree can overflow the stack.
#[derive(Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    /// Every node's properties, as SGF spells them. An edit leaves the old text behind.
    text: String,
    /// The nodes at which the record says how the game ended, in order.
    endings: Vec<(NodeId, Ending)>,
    /// What is known about the file that the tree came from.
    pub origin: Origin,
}

impl Default for Tree {
    fn default() -> Self {
        let (nodes, origin) = (vec![Node::default()], Origin::default());
        Self { nodes, text: String::new(), endings: Vec::new(), origin }
    }
}

impl Tree {
    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let (nodes, text) = (try_to_vec(&self.nodes)?, try_to_string(&self.text)?);
        Ok(Self { nodes, text, endings: self.endings.clone(), origin: self.origin.clone() })
    }

    /// Every node, parents before their children.
    pub fn ids(&self) -> std::ops::Range<NodeId> {
        0..self.nodes.len() as NodeId
    }

    /// The node above, unless this is the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != ROOT).then(|| self.nodes[node as usize].parent)
    }

    pub(super) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node as usize].first_child).filter(|&child| child != ROOT)
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node as usize].next_sibling).filter(|&sibling| sibling != ROOT)
    }

    /// The node's move, if it has one.
    pub fn played(&self, node: NodeId) -> Option<Move> {
        self.nodes[node as usize].played.map(|(stone, packed)| (stone, unpack_move(packed)))
    }

    /// The node's other properties, as SGF spells them.
    pub fn text(&self, node: NodeId) -> &str {
        let [start, end] = self.nodes[node as usize].span;
        &self.text[start as usize..end as usize]
    }

    pub(super) fn properties(&self, node: NodeId) -> impl Iterator<Item = Property<'_>> {
        sgf::properties(self.text(node), node == ROOT)
    }

    /// A node and those above it, as far as the root.
    pub(super) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// A node and its first descendants. From the root, that is the main line.
    pub(super) fn main_line(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.first_child(node))
    }

    /// The nearest node above this one that has a move, or else the start.
    pub(super) fn previous_move(&self, node: NodeId) -> NodeId {
        let mut above = self.ancestors(node).skip(1);
        above.find(|&node| self.played(node).is_some()).unwrap_or(self.origin.start)
    }

    /// The nodes and moves that come straight after `top`, the main one first. The way to them
    /// may lead through nodes without a move, but through none that changes the board otherwise.
    pub(super) fn next_moves(&self, top: NodeId) -> impl Iterator<Item = (NodeId, Move)> {
        let next = move |&node: &NodeId| {
            let child = self.first_child(node).filter(|_| self.is_a_remark(node));
            let mut below_top = self.ancestors(node).take_while(|&above| above != top);
            child.or_else(|| below_top.find_map(|above| self.next_sibling(above)))
        };
        successors(self.first_child(top), next)
            .filter_map(|node| Some((node, self.played(node).filter(|_| !self.sets_up(node))?)))
    }

    /// The node in which a move follows the one of `top`, if it is recorded.
    pub(super) fn find_move(&self, top: NodeId, played: Move) -> Option<NodeId> {
        self.next_moves(top).find(|next| next.1 == played).map(|(node, _)| node)
    }

    /// The node in which a move follows the one of `top`. If there is none, it is added as the last
    /// variation.
    pub(super) fn graft(&mut self, top: NodeId, played: Move) -> Result<NodeId, OutOfMemory> {
        if let Some(node) = self.find_move(top, played) {
            return Ok(node);
        }
        let remarks = self.main_line(top).skip(1).take_while(|&node| self.is_a_remark(node));
        let parent = remarks.last().unwrap_or(top);
        let elder = successors(self.first_child(parent), |&node| self.next_sibling(node)).last();
        let node = self.add_child(parent, elder)?;
        self.set_move(node, played);
        Ok(node)
    }

    fn is_a_remark(&self, node: NodeId) -> bool {
        self.played(node).is_none() && !self.sets_up(node)
    }

    fn sets_up(&self, node: NodeId) -> bool {
        let [start, end] = self.nodes[node as usize].span;
        start < end && self.properties(node).any(|property| sgf::changes_the_board(&property))
    }

    /// Adds an empty node as the last child of `parent`, whose `elder` child was the last so far.
    pub fn add_child(
        &mut self,
        parent: NodeId,
        elder: Option<NodeId>,
    ) -> Result<NodeId, OutOfMemory> {
        let child = self.ids().end;
        try_push(&mut self.nodes, Node { parent, ..Node::default() })?;
        match elder {
            Some(elder) => self.nodes[elder as usize].next_sibling = child,
            None => self.nodes[parent as usize].first_child = child,
        }
        Ok(child)
    }

    /// Gives a node its move, whose point must be on the board.
    pub fn set_move(&mut self, node: NodeId, (stone, point): Move) {
        self.nodes[node as usize].played = Some((stone, pack_move(point)));
    }

    /// Adds properties to a node, as pieces of their SGF.
    pub fn append<'a>(
        &mut self,
        node: NodeId,
        pieces: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), OutOfMemory> {
        let [start, end] = self.nodes[node as usize].span.map(|at| at as usize);
        if end != self.text.len() {
            self.text.try_reserve(end - start).map_err(|_| OutOfMemory)?;
            self.text.extend_from_within(start..end);
        }
        let start = self.text.len() - (end - start);
        for piece in pieces {
            self.text.try_reserve(piece.len()).map_err(|_| OutOfMemory)?;
            self.text += piece;
        }
        let end = u32::try_from(self.text.len()).map_err(|_| OutOfMemory)?;
        self.nodes[node as usize].span = [start as u32, end];
        Ok(())
    }

    /// Removes some of a node's properties.
    pub(super) fn remove(
        &mut self,
        node: NodeId,
        is_unwanted: impl Fn(&Property) -> bool,
    ) -> Result<(), OutOfMemory> {
        if !self.properties(node).any(|property| is_unwanted(&property)) {
            return Ok(());
        }
        let old = try_to_string(self.text(node))?;
        self.nodes[node as usize].span = [0; 2];
        let mut kept =
            sgf::properties(&old, node == ROOT).filter(|property| !is_unwanted(property));
        kept.try_for_each(|property| self.append(node, [&*property.name, property.brackets]))
    }

    /// Makes the way to a node the main line.
    pub(super) fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self.parent(node) {
            let first = self.nodes[parent as usize].first_child;
            if first != node {
                let mut children = successors(Some(first), |&child| self.next_sibling(child));
                let elder = children.find(|&child| self.next_sibling(child) == Some(node));
                let younger = std::mem::replace(&mut self.nodes[node as usize].next_sibling, first);
                self.nodes[elder.unwrap_or(first) as usize].next_sibling = younger;
                self.nodes[parent as usize].first_child = node;
            }
            node = parent;
        }
    }

    /// Drops every node but the root, if they are nothing but the moves of the main line. Says
    /// whether it did. Either way, it gives up the room that it does not use.
    pub(super) fn fold(&mut self) -> bool {
        let is_bare = |node: &Node| {
            node.played.is_some() && node.span[0] == node.span[1] && node.next_sibling == ROOT
        };
        let folds = self.endings.is_empty() && self.nodes[1..].iter().all(is_bare);
        if folds {
            self.nodes = vec![Node { first_child: ROOT, ..self.nodes[0] }];
        }
        self.nodes.shrink_to_fit();
        self.text.shrink_to_fit();
        folds
    }

    /// Every node that has an ending, with that.
    pub fn endings(&self) -> &[(NodeId, Ending)] {
        &self.endings
    }

    pub(super) fn ending(&self, node: NodeId) -> Option<&Ending> {
        Some(&self.endings[self.endings.binary_search_by_key(&node, |(node, _)| *node).ok()?].1)
    }

    /// Gives a node its ending.
    pub fn set_ending(&mut self, node: NodeId, ending: Ending) {
        // Nearly every record has just one ending.
        self.endings.reserve_exact(usize::from(self.endings.is_empty()));
        match self.endings.binary_search_by_key(&node, |(node, _)| *node) {
            Ok(place) => self.endings[place].1 = ending,
            Err(place) => self.endings.insert(place, (node, ending)),
        }
    }

    /// Moves the ending of a folded tree from its root to the `node` where the moves end.
    pub(super) fn unfold_to(&mut self, node: NodeId) {
        self.endings.iter_mut().for_each(|(owner, _)| *owner = node);
        self.origin.end = self.origin.end.map(|_| node);
    }
}
