//! A value of a custom resource, with its schema and the value that it replaces.

use std::collections::BTreeMap;

use driftlens_manifest::{Step, Value};

use crate::validation::field::Field;

#[derive(Clone)]
pub(super) struct Node<'a> {
    pub(super) field: Field<'a>,
    pub(super) schema: &'a Value,
    /// Only the items of a list with keys can be matched with old ones.
    pub(super) old: Option<&'a Value>,
    /// Whether it is as it was, or inside something that is. The root never counts as unchanged.
    pub(super) is_unchanged: bool,
}

impl<'a> Node<'a> {
    pub(super) fn root(object: &'a Value, live: &'a Value, schema: &'a Value) -> Self {
        Self { field: Field::root(object), schema, old: (!live.is_null()).then_some(live), is_unchanged: false }
    }

    /// The members for which the schema has a schema.
    pub(super) fn children(&self) -> Vec<Self> {
        let old_items = self.old.map(Value::items).unwrap_or_default().iter();
        let old_by_key: BTreeMap<_, _> =
            old_items.filter_map(|item| Some((list_key(self.schema, item)?, item))).collect();
        let child = |field: Field<'a>| {
            let (schema, old) = match field.path.last()? {
                Step::Key(key) => (member_schema(self.schema, key), self.old.and_then(|old| old.get(key))),
                Step::Index(_) => {
                    let old = list_key(self.schema, field.value).and_then(|key| old_by_key.get(&key).copied());
                    (&self.schema["items"], old)
                }
            };
            let is_unchanged = self.is_unchanged || old == Some(field.value);
            schema.has_members().then_some(Self { field, schema, old, is_unchanged })
        };
        self.field.members().into_iter().filter_map(child).collect()
    }
}

pub(super) fn member_schema<'a>(schema: &'a Value, key: &str) -> &'a Value {
    schema["properties"].get(key).unwrap_or(&schema["additionalProperties"])
}

/// What tells an item from the others, in a list with keys.
pub(super) fn list_key(list_schema: &Value, item: &Value) -> Option<Value> {
    if list_schema["x-kubernetes-list-type"].text() != "map" {
        return None;
    }
    let names = list_schema["x-kubernetes-list-map-keys"].items().iter().map(Value::text);
    Some(names.filter_map(|name| Some((name, item.get(name)?.clone()))).collect())
}
