//! The steps of a field's path, and how a list item is found among them without a schema.

use std::collections::BTreeMap;

use driftlens_manifest::{Step, Text, Value, parse_json, to_json};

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
    /// Reads a key of `fieldsV1`, other than `.`.
    pub(crate) fn read(key: &str) -> Option<Self> {
        match key.split_at_checked(2)? {
            ("f:", name) => Some(Self::Field(name.into())),
            ("k:", json) => parse_json(json).map(Self::Key),
            ("v:", json) => parse_json(json).map(Self::Value),
            _ => None,
        }
    }

    pub(super) fn write(&self) -> String {
        match self {
            Self::Field(name) => format!("f:{name}"),
            Self::Key(key) => format!("k:{}", to_json(key)),
            Self::Value(value) => format!("v:{}", to_json(value)),
        }
    }

    /// Whether this names a list item. A key field that the item leaves to its default is taken to match.
    pub(crate) fn names(&self, item: &Value) -> bool {
        match self {
            Self::Field(_) => false,
            Self::Key(key) => {
                has_some_field_of(key, item)
                    && key.entries().iter().all(|(name, value)| item.get(name).is_none_or(|own| own == value))
            }
            Self::Value(value) => value == item,
        }
    }
}

fn has_some_field_of(key: &Value, item: &Value) -> bool {
    key.entries().iter().any(|(name, _)| item.get(name).is_some())
}

/// What stands under the elements that name the step from a collection to one of its members.
pub(crate) fn matching<'a, T>(children: &'a BTreeMap<PathElement, T>, step: &Step, member: &Value) -> Vec<&'a T> {
    if let Step::Key(key) = step {
        return children.get(&PathElement::Field(key.clone())).into_iter().collect();
    }
    // Keys sort by the names of their fields first. Nearly always, all keys of one list have the same names.
    let mut found = Vec::new();
    let mut from = Value::empty_map();
    while let Some((PathElement::Key(sample), _)) = children.range(PathElement::Key(from)..).next() {
        if has_some_field_of(sample, member) {
            found.extend(matching_keys(children, sample, member));
        }
        from = after_keys_like(sample);
    }
    found.extend(children.get(&PathElement::Value(member.clone())));
    found
}

/// Among the keys with the names of `sample`, those that agree with the item's first fields stand together.
fn matching_keys<'a, T>(children: &'a BTreeMap<PathElement, T>, sample: &Value, item: &Value) -> Vec<&'a T> {
    let names = || sample.entries().iter().map(|(name, _)| name);
    let lowest: Value = names().map(|name| (name.clone(), item[&**name].clone())).collect();
    let known = names().take_while(|name| item.get(name).is_some()).count();
    let is_candidate = |element: &PathElement| match element {
        PathElement::Key(key) => {
            key.entries().iter().map(|(name, _)| name).eq(names())
                && key.entries()[..known] == lowest.entries()[..known]
        }
        _ => false,
    };
    let candidates =
        children.range(PathElement::Key(lowest.clone())..).take_while(|(element, _)| is_candidate(element));
    candidates.filter(|(element, _)| element.names(item)).map(|(_, below)| below).collect()
}

/// The lowest key that sorts after all those with the names of this one.
fn after_keys_like(key: &Value) -> Value {
    let further_name = key.entries().last().map_or(String::new(), |(last, _)| format!("{last}\0"));
    let names = key.entries().iter().map(|(name, _)| name.clone()).chain([further_name.into()]);
    names.map(|name| (name, Value::Null)).collect()
}
