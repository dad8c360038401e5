//! From a merged object to the stored one: decoding, defaults, and what the server keeps of the old one.

use driftlens_manifest::Value;

use super::{Request, kinds};
use crate::{
    defaults,
    error::FieldError,
    go::{self, UnknownFields},
    schema::{Struct, Type, Zero},
};

/// What the server sets, and no write changes.
const SERVER_METADATA: [&str; 5] = ["uid", "creationTimestamp", "resourceVersion", "generation", "deletionTimestamp"];

pub(super) fn stored_form(merged: &Value, request: Request<'_>) -> Result<Value, FieldError> {
    let Request { live, kind, unknown, .. } = request;
    let mut object = if kind.is_built_in() {
        let defaulted = defaults::fill(&go::round_trip(merged, &kind.root, unknown)?, &kind.root);
        kinds::prepare(&without_empty_lists(&defaulted, &kind.root), live)
    } else {
        defaults::fill(&pruned(merged, &kind.root, unknown)?, &kind.root)
    };
    for key in SERVER_METADATA {
        object = with_live_field(&object, live, &["metadata", key]);
    }
    if kind.keeps_status {
        object = with_live_field(&object, live, &["status"]);
    }
    Ok(object)
}

/// The object with one field as live has it, or lacks it.
fn with_live_field(object: &Value, live: &Value, keys: &[&str]) -> Value {
    match keys.iter().try_fold(live, |value, key| value.get(key)) {
        Some(old) => object.with(keys, old.clone()),
        None => object.without(keys),
    }
}

/// Built-in kinds are stored as protobuf, where an empty list is none. One that Go always writes comes back as null.
fn without_empty_lists(value: &Value, value_type: &Type) -> Value {
    match (value_type, value) {
        (Type::List(_), Value::List(items)) if items.is_empty() => Value::Null,
        (Type::List(_), Value::List(_)) => {
            value.map_members(&mut |_, _, item| Some(without_empty_lists(item, &value_type.item())))
        }
        (Type::Map(_), Value::Map(_)) => value.map_members(&mut |_, key, member| {
            Some(if member.is_scalar() { member.clone() } else { without_empty_lists(member, &value_type.member(key)) })
        }),
        _ => value.clone(),
    }
}

/// A custom resource loses the fields that its schema lacks, and the nulls that it does not allow.
fn pruned(value: &Value, value_type: &Type, unknown: UnknownFields) -> Result<Value, FieldError> {
    match (value_type, value) {
        (Type::Any | Type::Named(_), _) | (_, Value::Null) => Ok(value.clone()),
        (Type::Scalar(_), _) => go::round_trip(value, value_type, unknown),
        (Type::Map(map), _) if map.is_built_in() => go::round_trip(value, value_type, unknown),
        (Type::Map(map), Value::Map(_)) => {
            go::try_members(value, |key, member| pruned_entry(key, member, map, unknown))
        }
        (Type::List(_), Value::List(_)) => {
            let item_type = value_type.item();
            go::try_members(value, |_, item| pruned(item, &item_type, unknown).map(Some))
        }
        _ => Err(go::mismatch(value, value_type)),
    }
}

fn pruned_entry(key: &str, value: &Value, map: &Struct, unknown: UnknownFields) -> Result<Option<Value>, FieldError> {
    if value.is_null() && map.field(key).is_some_and(|field| field.zero != Zero::Kept) {
        return Ok(None);
    }
    match map.member(key) {
        Some(value_type) => pruned(value, &value_type, unknown).map(Some),
        None => unknown.apply(),
    }
}
