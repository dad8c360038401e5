//! Objects as server-side apply sees them: trees whose list items have keys and whose atomic values are leaves.

use std::collections::BTreeMap;

use driftlens_manifest::{Step, Text, Value};

use crate::{
    field_set::PathElement,
    schema::{ItemIdentity, Type},
};

/// A value with its type.
#[derive(Clone)]
pub struct TypedValue<'a> {
    /// The value.
    pub value: &'a Value,
    /// Its resolved type.
    pub value_type: Type,
}

/// A member of a collection that is not atomic.
pub(super) struct Member<'a> {
    pub(super) element: PathElement,
    pub(super) step: Step,
    pub(super) typed: TypedValue<'a>,
    /// Whether it is a struct's field, as opposed to a map's key or a list's item.
    pub(super) is_declared: bool,
}

/// Where each element stands. Of two alike, the later counts.
pub(super) fn positions<'a>(members: &'a [Member<'_>]) -> BTreeMap<&'a PathElement, usize> {
    members.iter().enumerate().map(|(at, member)| (&member.element, at)).collect()
}

impl<'a> TypedValue<'a> {
    /// Pairs a value with its type.
    pub fn new(value: &'a Value, value_type: &Type) -> Self {
        Self { value, value_type: value_type.clone() }
    }

    /// Whether it is a scalar or an atomic collection.
    pub(super) fn is_leaf(&self) -> bool {
        match (self.value, &self.value_type) {
            (Value::Map(_), value_type) => value_type.as_struct().is_some_and(|map| map.is_atomic),
            (Value::List(_), Type::List(list)) => list.identity == ItemIdentity::Atomic,
            _ => true,
        }
    }

    /// What names an item of this list. A key field that the item lacks counts with its default.
    pub(super) fn item_element(&self, item: &Value, item_type: &Type) -> PathElement {
        if let Type::List(list) = &self.value_type
            && let ItemIdentity::Keys(names) = &list.identity
        {
            let value_of = |name: &Text| item.get(name).or_else(|| item_type.field(name)?.default.as_ref()).cloned();
            return PathElement::Key(names.iter().filter_map(|name| Some((name.clone(), value_of(name)?))).collect());
        }
        PathElement::Value(item.clone())
    }

    /// A leaf has none.
    pub(super) fn members(&self) -> Vec<Member<'a>> {
        if self.is_leaf() {
            return Vec::new();
        }
        let item_type = self.value_type.item();
        let entries = self.value.entries().iter().map(|(key, value)| self.entry(key, value));
        let items = self.value.items().iter().enumerate().map(|(index, item)| Member {
            element: self.item_element(item, &item_type),
            step: Step::Index(index),
            typed: TypedValue::new(item, &item_type),
            is_declared: false,
        });
        entries.chain(items).collect()
    }

    fn entry(&self, key: &Text, value: &'a Value) -> Member<'a> {
        Member {
            element: PathElement::Field(key.clone()),
            step: Step::Key(key.clone()),
            typed: TypedValue { value, value_type: self.value_type.member(key) },
            is_declared: self.value_type.as_struct().is_some_and(|map| !map.is_inferred && map.field(key).is_some()),
        }
    }

    /// The same kind of collection with other members.
    pub(super) fn rebuilt(&self, members: impl IntoIterator<Item = (Step, Value)>) -> Value {
        if self.value.as_list().is_some() {
            return members.into_iter().map(|(_, item)| item).collect();
        }
        let entry = |(step, value)| match step {
            Step::Key(key) => Some((key, value)),
            Step::Index(_) => None,
        };
        members.into_iter().filter_map(entry).collect()
    }
}
