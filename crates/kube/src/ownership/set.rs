//! Sets of fields, and their form in `managedFields`.

use driftlens_manifest::{Step, Text, Value, parse_json, to_json};
use litemap::LiteMap;

/// One step of a field's path that stays the same when lists are reordered.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathElement {
    /// A key of a map.
    Field(Text),
    /// The list item that has these fields, given as a map.
    Key(Value),
    /// The item of a set that is this value.
    Value(Value),
}

impl PathElement {
    fn read(key: &str) -> Option<Self> {
        match key.split_at_checked(2)? {
            ("f:", name) => Some(Self::Field(name.into())),
            ("k:", json) => parse_json(json).map(Self::Key),
            ("v:", json) => parse_json(json).map(Self::Value),
            _ => None,
        }
    }

    fn write(&self) -> String {
        match self {
            Self::Field(name) => format!("f:{name}"),
            Self::Key(key) => format!("k:{}", to_json(key)),
            Self::Value(value) => format!("v:{}", to_json(value)),
        }
    }

    /// Whether this names a list item. A key field that the item leaves to its default is taken to match.
    fn names(&self, item: &Value) -> bool {
        match self {
            Self::Field(_) => false,
            Self::Key(key) => {
                key.entries().iter().all(|(name, value)| item.get(name).is_none_or(|own| own == value))
                    && !item.is_scalar()
            }
            Self::Value(value) => value == item,
        }
    }
}

/// A tree of fields. A node can be a member itself, or only lead to members.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldSet {
    /// Whether the path to this node is in the set.
    pub is_member: bool,
    children: LiteMap<PathElement, FieldSet>,
}

impl FieldSet {
    pub(crate) const MEMBER: Self = Self { is_member: true, children: LiteMap::new_vec() };

    /// Reads `fieldsV1`.
    pub fn read(fields: &Value) -> Self {
        let mut set = Self::default();
        for (key, below) in fields.entries() {
            if let Some(element) = PathElement::read(key) {
                let is_member = below.get(".").is_some() || below.entries().is_empty();
                set.children.insert(element, Self { is_member, ..Self::read(below) });
            }
        }
        set
    }

    /// Writes `fieldsV1`.
    pub fn write(&self) -> Value {
        let own = (self.is_member && !self.children.is_empty()).then(|| (".".to_owned(), Value::empty_map()));
        own.into_iter().chain(self.children.iter().map(|(element, below)| (element.write(), below.write()))).collect()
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
        match step {
            Step::Key(key) => self.child(&PathElement::Field(key.clone())),
            Step::Index(_) => self.children.iter().find(|(element, _)| element.names(member)).map(|(_, below)| below),
        }
    }

    pub(crate) fn insert(&mut self, element: PathElement, below: Self) {
        if !below.is_empty() {
            match self.children.get_mut(&element) {
                Some(own) => own.add(&below),
                None => drop(self.children.insert(element, below)),
            }
        }
    }

    /// Adds all members of another set.
    pub fn add(&mut self, other: &Self) {
        self.is_member |= other.is_member;
        other.children.iter().for_each(|(element, below)| self.insert(element.clone(), below.clone()));
    }

    /// The members that both sets have.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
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
        for (element, others) in &other.children {
            if let Some(below) = self.children.get_mut(element) {
                below.subtract(others);
                if below.is_empty() {
                    self.children.remove(element);
                }
            }
        }
    }

    /// Takes out a field with all that is below it.
    pub(crate) fn forget(&mut self, keys: &[&str]) {
        let Some((key, deeper)) = keys.split_first() else { return *self = Self::default() };
        let element = PathElement::Field((*key).into());
        if let Some(mut below) = self.children.remove(&element) {
            below.forget(deeper);
            self.insert(element, below);
        }
    }
}

/// Whether a set, as managedFields writes it, has the node at a path, something inside it, or all of a node above it.
pub(super) fn covers(fields: &Value, object: &Value, path: &[Step]) -> bool {
    let Some((step, deeper)) = path.split_first() else { return true };
    let member = object.step(step).unwrap_or(&Value::Null);
    let is_step = |(key, _): &&(Text, Value)| match step {
        Step::Key(name) => key.strip_prefix("f:") == Some(name),
        Step::Index(_) => PathElement::read(key).is_some_and(|element| element.names(member)),
    };
    match fields.entries().iter().find(is_step) {
        Some((_, below)) => covers(below, member, deeper),
        None => fields.entries().iter().all(|(key, _)| &**key == "."),
    }
}
