//! The nodes of a document as they were written.

mod embedded;
mod places;
mod tree;

use std::{ops::Range, rc::Rc};

pub(crate) use self::tree::{Slot, Tree};
use crate::{
    source::Source,
    value::{Path, Step, Value},
};

/// A node's number in its document. Nodes count in the order of the text, so a subtree is a range.
pub type NodeId = u32;

/// How a node was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A scalar with no quotes.
    Plain,
    /// A scalar in `'`.
    SingleQuoted,
    /// A scalar in `"`.
    DoubleQuoted,
    /// A scalar after `|`.
    Literal,
    /// A scalar after `>`.
    Folded,
    /// A collection that is laid out by indentation.
    Block,
    /// A collection in brackets.
    Flow,
    /// Not written here: it comes from an alias, and has the alias's place.
    Alias,
}

/// A value together with its place in the text. Cloning a node is cheap, and keeps its document alive.
#[derive(Clone)]
pub struct Node {
    pub(crate) tree: Rc<Tree>,
    pub(crate) id: NodeId,
}

impl Node {
    fn slot(&self) -> &Slot {
        &self.tree.slots[self.id as usize]
    }

    /// The node with this number in the same document.
    #[must_use]
    pub fn relative(&self, id: NodeId) -> Self {
        Self { tree: self.tree.clone(), id }
    }

    /// Its number.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The numbers of this node and all below it.
    pub fn subtree(&self) -> Range<NodeId> {
        self.id..self.slot().after_subtree
    }

    /// What it stands for.
    pub fn value(&self) -> &Value {
        &self.slot().value
    }

    /// How it was written.
    pub fn style(&self) -> Style {
        self.slot().style
    }

    /// The text that its spans refer to.
    pub fn source(&self) -> &Rc<Source> {
        &self.tree.source
    }

    /// The collection that holds it.
    pub fn parent(&self) -> Option<Self> {
        (self.id != 0).then(|| self.relative(self.slot().parent))
    }

    fn parent_value(&self) -> Option<&Value> {
        (self.id != 0).then(|| &self.tree.slots[self.slot().parent as usize].value)
    }

    /// The step from its parent to it.
    pub fn step(&self) -> Option<Step> {
        let position = self.slot().position as usize;
        match self.parent_value()? {
            Value::List(_) => Some(Step::Index(position)),
            map => map.entries().get(position).map(|(key, _)| Step::Key(key.clone())),
        }
    }

    /// Its key, or an empty string if its parent is not a map.
    pub fn key(&self) -> &str {
        let entry = self.parent_value().and_then(|parent| parent.entries().get(self.slot().position as usize));
        entry.map_or("", |(key, _)| key)
    }

    /// The steps from an ancestor down to this node.
    pub fn path_from(&self, ancestor: &Self) -> Path {
        let upwards = std::iter::successors(Some(self.clone()), Self::parent).take_while(|node| node.id != ancestor.id);
        let mut steps: Vec<_> = upwards.filter_map(|node| node.step()).collect();
        steps.reverse();
        Path(steps)
    }

    fn member(&self, position: usize) -> Self {
        self.relative(self.tree.members[self.slot().first_member as usize + position])
    }

    /// The member under a key.
    pub fn get(&self, key: &str) -> Option<Self> {
        Some(self.member(self.value().as_map()?.position(key)?))
    }

    /// What these keys lead to.
    pub fn find(&self, keys: &[&str]) -> Option<Self> {
        keys.iter().try_fold(self.clone(), |node, key| node.get(key))
    }

    /// What these steps lead to.
    pub fn at(&self, steps: &[Step]) -> Option<Self> {
        steps.iter().try_fold(self.clone(), |node, step| match step {
            Step::Key(key) => node.get(key),
            Step::Index(index) => (*index < node.value().items().len()).then(|| node.member(*index)),
        })
    }

    /// Its items or entries, in the order of the text.
    pub fn members(&self) -> Vec<Self> {
        let count = self.value().items().len() + self.value().entries().len();
        let mut members: Vec<_> = (0..count).map(|position| self.member(position)).collect();
        members.sort_unstable_by_key(Self::id);
        members
    }

    /// This node and all below it, in the order of the text.
    pub fn descendants(&self) -> impl Iterator<Item = Self> + use<> {
        let end = self.subtree().end;
        std::iter::successors(Some(self.clone()), move |node| node.first_in(node.id + 1..end))
    }

    /// The first member in the order of the text.
    pub(crate) fn first_member(&self) -> Option<Self> {
        self.first_in(self.id + 1..self.subtree().end)
    }

    /// The last member in the order of the text.
    pub(crate) fn last_member(&self) -> Option<Self> {
        self.member_before(self.subtree().end)
    }

    /// The member of its parent that is written after it.
    pub(crate) fn next_sibling(&self) -> Option<Self> {
        self.first_in(self.subtree().end..self.parent()?.subtree().end)
    }

    /// The member of its parent that is written before it.
    pub(crate) fn previous_sibling(&self) -> Option<Self> {
        self.parent()?.member_before(self.id)
    }

    /// The first of these nodes that is not part of an overridden entry.
    fn first_in(&self, mut ids: Range<NodeId>) -> Option<Self> {
        while !ids.is_empty() {
            let slot = &self.tree.slots[ids.start as usize];
            if !slot.is_overridden() {
                return Some(self.relative(ids.start));
            }
            ids.start = slot.after_subtree;
        }
        None
    }

    /// The last member that starts before the node `end`.
    fn member_before(&self, end: NodeId) -> Option<Self> {
        let mut id = end - 1;
        while id > self.id {
            let slot = &self.tree.slots[id as usize];
            if slot.parent != self.id {
                id = slot.parent;
            } else if slot.is_overridden() {
                id -= 1;
            } else {
                return Some(self.relative(id));
            }
        }
        None
    }
}

impl std::fmt::Debug for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Node({:?})", &self.source().text()[self.span()])
    }
}
