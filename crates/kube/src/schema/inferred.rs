//! The type of a custom kind whose definition is not at hand, from what an object's managedFields give away.

use std::rc::Rc;

use driftlens_manifest::Value;

use super::{Field, ItemIdentity, Kind, List, Origin, Struct, Type, custom::as_resource};
use crate::field_set::{FieldSet, PathElement, managed_fields};

pub(super) fn kind(live: &Value) -> Kind {
    let mut owned = FieldSet::default();
    for entry in managed_fields(live) {
        owned.add(&FieldSet::read(&entry["fieldsV1"]));
    }
    // A paste may have lost its namespace, so the lack of one proves nothing.
    let has_namespace = !live["metadata"]["namespace"].text().is_empty();
    Kind {
        root: as_resource(from_ownership(&owned)),
        origin: Origin::Inferred,
        is_namespaced: has_namespace.then_some(true),
        keeps_status: true,
        stand_in: None,
        served_instead: None,
        openapi: Value::Null,
        converts_by_webhook: false,
    }
}

/// The API server records list items by their keys, so where a manager owns any, the list's type shows.
fn from_ownership(owned: &FieldSet) -> Type {
    let mut items = FieldSet::default();
    let mut fields = Vec::new();
    let mut identity = None;
    for (element, below) in owned.children() {
        match element {
            PathElement::Field(name) => fields.push(Field::new(name.clone(), from_ownership(below))),
            PathElement::Key(key) => {
                identity = Some(ItemIdentity::Keys(key.entries().iter().map(|(name, _)| name.clone()).collect()));
                items.add(below);
            }
            PathElement::Value(_) => identity = Some(ItemIdentity::Set),
        }
    }
    // Below a type that allows any key, a field of any type says nothing.
    fields.retain(|field| !matches!(field.value_type, Type::Any));
    match identity {
        Some(identity) => Type::List(Rc::new(List { item: from_ownership(&items), identity })),
        None if fields.is_empty() => Type::Any,
        None => Type::Map(Rc::new(Struct { fields, others: Some(Type::Any), is_inferred: true, ..Struct::default() })),
    }
}
