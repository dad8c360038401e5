//! The nodes of a document as they were written.

use std::{ops::Range, rc::Rc};

use driftlens_model::Place;

use crate::{Path, Source, Span, Step, Value};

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

/// One document.
#[derive(Debug)]
pub(crate) struct Tree {
    pub(crate) source: Rc<Source>,
    pub(crate) slots: Vec<Slot>,
    /// The members of each collection, in the order of its value.
    pub(crate) members: Vec<NodeId>,
}

/// What a tree knows about one node.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slot {
    pub(crate) value: Value,
    pub(crate) parent: NodeId,
    /// Its position among its parent's members, or [`Slot::OVERRIDDEN`].
    pub(crate) position: u32,
    pub(crate) first_member: u32,
    pub(crate) after_subtree: NodeId,
    /// Its key or dash. Empty where it has neither.
    pub(crate) lead: Range<u32>,
    pub(crate) span: Range<u32>,
    pub(crate) style: Style,
}

impl Slot {
    /// The position of an entry that a later one with the same key replaces.
    pub(crate) const OVERRIDDEN: u32 = u32::MAX;
}

/// A value together with its place in the text. Cloning a node is cheap, and keeps its document alive.
#[derive(Clone)]
pub struct Node {
    pub(crate) tree: Rc<Tree>,
    pub(crate) id: NodeId,
}

fn widen(range: &Range<u32>) -> Span {
    range.start as usize..range.end as usize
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

    /// The step from its parent to it.
    pub fn step(&self) -> Option<Step> {
        let position = self.slot().position as usize;
        match &self.tree.slots[self.slot().parent as usize].value {
            _ if self.id == 0 => None,
            Value::List(_) => Some(Step::Index(position)),
            map => map.entries().get(position).map(|(key, _)| Step::Key(key.clone())),
        }
    }

    /// Its key, or an empty string if its parent is not a map.
    pub fn key(&self) -> &str {
        let entries = self.tree.slots[self.slot().parent as usize].value.entries();
        entries.get(self.slot().position as usize).filter(|_| self.id != 0).map_or("", |(key, _)| key)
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
        std::iter::successors(Some(self.clone()), move |node| {
            let mut next = node.id + 1;
            while next < end && node.tree.slots[next as usize].position == Slot::OVERRIDDEN {
                next = node.tree.slots[next as usize].after_subtree;
            }
            (next < end).then(|| node.relative(next))
        })
    }

    /// The entries that a later one with the same key replaces, anywhere below this node, as spans of their keys.
    pub fn duplicate_keys(&self) -> impl Iterator<Item = Span> {
        let slots = self.tree.slots[self.id as usize..self.subtree().end as usize].iter();
        let replaced = slots.filter(|slot| slot.position == Slot::OVERRIDDEN && slot.style != Style::Alias);
        replaced.map(|slot| widen(&slot.lead)).filter(|key| &self.source().text()[key.clone()] != "<<")
    }

    /// Its key or dash. Where it has neither, an empty span before its value.
    pub fn lead_span(&self) -> Span {
        widen(&self.slot().lead)
    }

    /// Its value, with no comment or blank line after it.
    pub fn value_span(&self) -> Span {
        widen(&self.slot().span)
    }

    /// From its key or dash to the end of its value.
    pub fn span(&self) -> Span {
        self.lead_span().start..self.value_span().end
    }

    /// The place of [`Node::span`].
    pub fn place(&self) -> Place {
        self.source().place(self.span())
    }

    /// The place of its key, or of its first line where it has none.
    pub fn key_place(&self) -> Place {
        if self.key().is_empty() {
            let span = self.span();
            return self.source().place(span.start..span.end.min(self.source().line_at(span.start).end));
        }
        self.source().place(self.lead_span())
    }

    /// The place of its value, or of its key where nothing is written after that.
    pub fn value_place(&self) -> Place {
        if self.value_span().is_empty() { self.key_place() } else { self.source().place(self.value_span()) }
    }
}

impl std::fmt::Debug for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Node({:?})", &self.source().text()[self.span()])
    }
}
