//! How a document's nodes are stored: in one list, in the order of the text.

use std::{ops::Range, rc::Rc};

use super::{NodeId, Style};
use crate::{source::Source, value::Value};

/// One document.
#[derive(Debug)]
pub(crate) struct Tree {
    pub(crate) source: Rc<Source>,
    pub(crate) slots: Vec<Slot>,
    /// The members of each collection, in the order of its value.
    pub(crate) members: Vec<NodeId>,
}

/// What a tree knows about one node.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) value: Value,
    pub(crate) parent: NodeId,
    /// Its position among its parent's members, or [`Slot::OVERRIDDEN`].
    pub(crate) position: u32,
    /// Where its own members start in [`Tree::members`].
    pub(crate) first_member: u32,
    pub(crate) after_subtree: NodeId,
    /// Its key or dash. Empty where it has neither.
    pub(crate) lead: Range<u32>,
    /// Its value.
    pub(crate) span: Range<u32>,
    pub(crate) style: Style,
}

impl Slot {
    /// The position of an entry that a later one with the same key replaces.
    pub(crate) const OVERRIDDEN: u32 = u32::MAX;

    pub(super) fn is_overridden(&self) -> bool {
        self.position == Self::OVERRIDDEN
    }
}
