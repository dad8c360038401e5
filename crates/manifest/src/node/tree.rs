//! How a document's nodes are stored: in one list, in the order of the text.

use std::{ops::Range, rc::Rc};

use super::{NodeId, Style};
use crate::{
    source::{Source, Span},
    value::Value,
};

/// One document.
#[derive(Debug)]
pub(crate) struct Tree {
    pub(crate) source: Rc<Source>,
    pub(crate) slots: Rc<Vec<Slot>>,
    /// The members of each collection, in the order of its value.
    pub(crate) members: Rc<Vec<NodeId>>,
    /// How many bytes the document has moved since its slots were filled in.
    pub(crate) moved_by: isize,
}

impl Tree {
    /// Where one of its slots' ranges is in the source.
    pub(super) fn span(&self, range: &Range<u32>) -> Span {
        let offset = |offset: u32| (offset as usize).wrapping_add_signed(self.moved_by);
        offset(range.start)..offset(range.end)
    }
}

/// What a tree knows about one node.
#[derive(Debug)]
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
