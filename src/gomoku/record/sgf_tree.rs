//! A game's SGF as a tree that can be edited, in which every property stays as it was spelt.

use std::iter::successors;

use itertools::Itertools;

use super::error::Fault;
use super::sgf::{GAME_INFORMATION, RESERVED, mover, parse_move, plain_text};
use super::sgf_syntax::{Part, Property, for_each_part};
use super::sgf_tokens::our_root_len;
use super::{Comments, Line};
use crate::gomoku::{Point, Stone};
use crate::memory::{OutOfMemory, headroom};

/// More than a tree takes for each character of its text.
pub const BYTES_PER_CHARACTER: usize = 256;
const ROOT: usize = 0;

#[derive(Default)]
struct Node<'a> {
    properties: Vec<Property<'a>>,
    children: Vec<usize>,
    /// Whether the text has its move in the node before, as some programs write it.
    is_joined: bool,
    /// Whether it was on the main line as that was read.
    was_main: bool,
}

/// Each move has a node of its own, and the root has none.
pub struct Tree<'a> {
    nodes: Vec<Node<'a>>,
    size: usize,
    first: Stone,
    pub is_ours: bool,
    /// Whether a move or a comment has changed, so that joined nodes must be written apart.
    is_edited: bool,
}

/// The comments that a game's `sgf` has on the moves of a `line`.
pub fn recorded_comments(
    sgf: &str,
    size: usize,
    first: Stone,
    line: &[Option<Point>],
) -> Result<Comments, OutOfMemory> {
    headroom(BYTES_PER_CHARACTER * sgf.len())?;
    // Only a damaged pickle holds text that does not parse, and writing it says so.
    let Ok(tree) = Tree::parse(sgf, size, first) else { return Ok(Comments::new()) };
    let comments = (1..).zip(tree.path(line).map(|node| tree.comment(node)));
    Ok(comments.filter(|(_, text)| !text.is_empty()).collect())
}

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str, size: usize, first: Stone) -> Result<Self, Fault> {
        let (nodes, is_ours) = (vec![Node::default()], our_root_len(text.as_bytes()) > 0);
        let mut tree = Self { nodes, size, first, is_ours, is_edited: false };
        let (mut node, mut branches, mut has_begun) = (ROOT, Vec::new(), false);
        for_each_part(text, 0..text.len(), |part| {
            match part {
                Part::Open => branches.push(node),
                Part::Close => node = branches.pop().unwrap_or(ROOT),
                Part::Node if has_begun => node = tree.add_child(node),
                Part::Node => has_begun = true,
                Part::Property(property) => {
                    let is_a_move = mover(&property).is_some();
                    if is_a_move && (node == ROOT || tree.move_of(node).is_some()) {
                        node = tree.add_child(node);
                        tree.nodes[node].is_joined = true;
                    }
                    let owner = if property.in_root && !is_a_move { ROOT } else { node };
                    tree.nodes[owner].properties.push(property);
                    has_begun = true;
                }
            }
            Ok(())
        })?;
        for node in tree.main_line().collect_vec() {
            tree.nodes[node].was_main = true;
        }
        Ok(tree)
    }

    /// The properties on the main line.
    pub fn properties(&self) -> impl Iterator<Item = &Property<'a>> {
        self.main_line().flat_map(|node| &self.nodes[node].properties)
    }

    /// The moves on the main line.
    pub fn line(&self) -> Line {
        let moves = self.main_line().filter_map(|node| self.move_of(node));
        moves.filter_map(|property| parse_move(&property.text(), self.size).ok()).collect()
    }

    /// Removes properties from the main line.
    pub fn remove(&mut self, mut is_unwanted: impl FnMut(&Property) -> bool) {
        for node in self.main_line().collect_vec() {
            self.nodes[node].properties.retain(|property| !is_unwanted(property));
        }
    }

    pub fn add_to_root(&mut self, name: &str, brackets: String) {
        self.add_property(ROOT, name, brackets);
    }

    /// The node of each move of a `line`. Where the tree lacks them, it gains a variation.
    pub fn graft(
        &mut self,
        line: &[Option<Point>],
        spell: impl Fn(Stone, Option<Point>) -> (&'static str, String),
    ) -> Vec<usize> {
        let mut path = self.path(line).collect_vec();
        for (&point, stone) in line.iter().zip(self.turns()).skip(path.len()) {
            let node = self.add_child(self.before_next_move(path.last()));
            let (name, brackets) = spell(stone, point);
            self.add_property(node, name, brackets);
            path.push(node);
            self.is_edited = true;
        }
        path
    }

    /// Makes a `path` the main line, which ends with it.
    pub fn promote(&mut self, path: &[usize]) {
        let mut last = None;
        for node in path {
            let parent = self.before_next_move(last.replace(node));
            self.nodes[parent].children.sort_by_key(|child| child != node);
        }
        let end = self.before_next_move(last);
        self.nodes[end].children.clear();
    }

    pub fn comment(&self, node: usize) -> String {
        let comments = self.nodes[node].properties.iter().filter(|property| property.name == "C");
        comments.map(|property| plain_text(property, self.is_ours)).join("\n")
    }

    pub fn set_comment(&mut self, node: usize, brackets: Option<String>) {
        self.nodes[node].properties.retain(|property| property.name != "C");
        brackets.into_iter().for_each(|brackets| self.add_property(node, "C", brackets));
        self.is_edited = true;
    }

    pub fn to_text(&self) -> String {
        // Recursion would overflow the stack on a long line. `None` closes a variation.
        let (mut text, mut to_write) = (String::from("("), vec![None, Some((ROOT, false))]);
        // This line break marks a game of ours.
        let mut after_root = self.is_ours.then_some('\n');
        while let Some(next) = to_write.pop() {
            let Some((index, opens)) = next else {
                text.extend(after_root.take().into_iter().chain([')']));
                continue;
            };
            let node = &self.nodes[index];
            if !node.is_joined || self.is_edited || opens {
                text.extend(after_root.take_if(|_| index != ROOT));
                text += if opens { "(;" } else { ";" };
            }
            text.extend(node.properties.iter().flat_map(|each| [&*each.name, &*each.brackets]));
            match node.children[..] {
                [only] => to_write.push(Some((only, false))),
                _ => to_write
                    .extend(node.children.iter().rev().flat_map(|&at| [None, Some((at, true))])),
            }
        }
        text + "\n"
    }

    fn main_line(&self) -> impl Iterator<Item = usize> {
        successors(Some(ROOT), |&node| self.nodes[node].children.first().copied())
    }

    /// The node of each move of a `line`, as far as the tree has it.
    fn path(&self, line: &[Option<Point>]) -> impl Iterator<Item = usize> {
        let mut last = None;
        line.iter().zip(self.turns()).map_while(move |(&point, stone)| {
            let is_it = |property: &Property| {
                mover(property) == Some(stone)
                    && parse_move(&property.text(), self.size) == Ok(point)
            };
            let mut children =
                self.nodes[self.before_next_move(last.as_ref())].children.iter().copied();
            last = children
                .find(|&node| self.may_be_main(node) && self.move_of(node).is_some_and(is_it));
            last
        })
    }

    fn turns(&self) -> impl Iterator<Item = Stone> + use<> {
        [self.first, self.first.opponent()].into_iter().cycle()
    }

    /// The last of the nodes without a move that follow the `last` move, or the root.
    fn before_next_move(&self, last: Option<&usize>) -> usize {
        let mut node = last.copied().unwrap_or(ROOT);
        while let Some(&next) = self.nodes[node].children.first()
            && self.move_of(next).is_none()
            && self.may_be_main(next)
        {
            node = next;
        }
        node
    }

    /// A variation that sets up stones, or has headers of its own, is another game.
    fn may_be_main(&self, node: usize) -> bool {
        let is_harmless = |property: &Property| {
            let name = &&*property.name;
            mover(property).is_some()
                || !(RESERVED.contains(name) || GAME_INFORMATION.contains(name))
        };
        self.nodes[node].was_main || self.nodes[node].properties.iter().all(is_harmless)
    }

    fn move_of(&self, node: usize) -> Option<&Property<'a>> {
        self.nodes[node].properties.iter().find(|property| mover(property).is_some())
    }

    fn add_child(&mut self, parent: usize) -> usize {
        let child = self.nodes.len();
        self.nodes.push(Node::default());
        self.nodes[parent].children.push(child);
        child
    }

    fn add_property(&mut self, node: usize, name: &str, brackets: String) {
        let (name, brackets) = (name.to_owned().into(), brackets.into());
        self.nodes[node].properties.push(Property {
            name,
            brackets,
            offset: 0,
            in_root: node == ROOT,
        });
    }
}
