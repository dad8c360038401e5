//! Sets of fields, and their form in `managedFields`. They know nothing of schemas.
//!
//! An operation on two sets walks the smaller one, so that a large set can meet many small ones.

mod element;

use std::collections::{BTreeMap, btree_map::Entry};

use driftlens_manifest::{Step, Value};

pub use self::element::PathElement;
pub(crate) use self::element::matching;

/// The key with which `fieldsV1` says that a node with children is a member itself.
pub(crate) const ITSELF: &str = ".";

/// The entries of an object's `metadata.managedFields`.
pub(crate) fn managed_fields(object: &Value) -> &[Value] {
    object["metadata"]["managedFields"].items()
}

/// A tree of fields. A node can be a member itself, or only lead to members.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldSet {
    /// Whether the path to this node is in the set.
    pub is_member: bool,
    /// None of them is empty.
    children: BTreeMap<PathElement, FieldSet>,
}

impl FieldSet {
    /// The set of the root alone.
    pub(crate) const MEMBER: Self = Self { is_member: true, children: BTreeMap::new() };

    /// Reads `fieldsV1`.
    pub fn read(fields: &Value) -> Self {
        let mut set = Self::default();
        for (key, below) in fields.entries() {
            if let Some(element) = PathElement::read(key) {
                let is_member = below.get(ITSELF).is_some() || below.entries().is_empty();
                set.insert(element, Self { is_member, ..Self::read(below) });
            }
        }
        set
    }

    /// Writes `fieldsV1`.
    pub fn write(&self) -> Value {
        let mut entries: Vec<_> = self.children().map(|(element, below)| (element.write(), below.write())).collect();
        if self.is_member && self.has_children() {
            entries.push((ITSELF.to_owned(), Value::empty_map()));
        }
        entries.into_iter().collect()
    }

    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        !self.is_member && self.children.is_empty()
    }

    /// Whether it has a member below its root.
    pub fn has_children(&self) -> bool {
        !self.children.is_empty()
    }

    /// What lies below each element.
    pub fn children(&self) -> impl Iterator<Item = (&PathElement, &Self)> {
        self.children.iter()
    }

    /// What lies below one element.
    pub fn child(&self, element: &PathElement) -> Option<&Self> {
        self.children.get(element)
    }

    /// What lies below the step from a collection to one of its members. This needs no schema.
    pub fn below(&self, step: &Step, member: &Value) -> Option<&Self> {
        matching(&self.children, step, member).first().copied()
    }

    /// Adds members below an element.
    pub(crate) fn insert(&mut self, element: PathElement, below: Self) {
        if below.is_empty() {
            return;
        }
        match self.children.entry(element) {
            Entry::Occupied(own) => own.into_mut().add(&below),
            Entry::Vacant(room) => {
                room.insert(below);
            }
        }
    }

    /// Adds all members of another set.
    pub fn add(&mut self, other: &Self) {
        self.is_member |= other.is_member;
        for (element, below) in &other.children {
            self.children.entry(element.clone()).or_default().add(below);
        }
    }

    /// The members that both sets have.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        if other.children.len() < self.children.len() {
            return other.intersection(self);
        }
        let mut shared = Self { is_member: self.is_member && other.is_member, ..Self::default() };
        for (element, below) in &self.children {
            if let Some(others) = other.child(element) {
                shared.insert(element.clone(), below.intersection(others));
            }
        }
        shared
    }

    /// Takes out the members that the other set has.
    pub fn subtract(&mut self, other: &Self) {
        self.is_member &= !other.is_member;
        if self.children.len() <= other.children.len() {
            self.children.retain(|element, below| {
                if let Some(others) = other.child(element) {
                    below.subtract(others);
                }
                !below.is_empty()
            });
        } else {
            for (element, others) in &other.children {
                self.shrink_child(element, |below| below.subtract(others));
            }
        }
    }

    /// Takes out a field with all that is below it.
    pub(crate) fn forget(&mut self, keys: &[&str]) {
        match keys.split_first() {
            Some((key, deeper)) => self.shrink_child(&PathElement::Field((*key).into()), |below| below.forget(deeper)),
            None => *self = Self::default(),
        }
    }

    /// Changes a child, and drops it if that leaves it empty.
    fn shrink_child(&mut self, element: &PathElement, shrink: impl FnOnce(&mut Self)) {
        let Some(below) = self.children.get_mut(element) else { return };
        shrink(below);
        if below.is_empty() {
            self.children.remove(element);
        }
    }
}
