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
const SERVER_METADATA: [&str; 7] = [
    "uid",
    "creationTimestamp",
    "resourceVersion",
    "generation",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "selfLink",
];

/// What becomes of a null where a custom kind's schema allows none, and has no default.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nulls {
    Dropped,
    /// Server-side apply leaves it in, and the object is then refused.
    Kept,
}

#[derive(Clone, Copy)]
struct Pruning {
    unknown: UnknownFields,
    nulls: Nulls,
}

pub(super) fn stored_form(merged: &Value, request: Request<'_>, nulls: Nulls) -> Result<Value, FieldError> {
    let Request { live, kind, unknown, .. } = request;
    let mut object = if kind.is_built_in() {
        let defaulted = defaults::fill(&go::round_trip(merged, &kind.root, unknown)?, &kind.root);
        kinds::prepare(&as_read_back(&defaulted, &kind.root), live)
    } else {
        defaults::fill(&Pruning { unknown, nulls }.prune(merged, &kind.root)?, &kind.root)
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
/// A divisor that was not given comes back as zero.
fn as_read_back(value: &Value, value_type: &Type) -> Value {
    match (value_type, value) {
        (Type::List(_), Value::List(items)) if items.is_empty() => Value::Null,
        (Type::List(_), Value::List(_)) => {
            value.map_members(&mut |_, _, item| Some(as_read_back(item, &value_type.item())))
        }
        (Type::Map(map), Value::Map(_))
            if map.name == "core/v1/ResourceFieldSelector" && value.get("divisor").is_none() =>
        {
            value.with(&["divisor"], "0")
        }
        (Type::Map(_), Value::Map(_)) => value.map_members(&mut |_, key, member| {
            Some(if member.is_scalar() { member.clone() } else { as_read_back(member, &value_type.member(key)) })
        }),
        _ => value.clone(),
    }
}

impl Pruning {
    /// A custom resource loses the fields that its schema lacks. A value of the wrong type is left for validation.
    fn prune(self, value: &Value, value_type: &Type) -> Result<Value, FieldError> {
        match (value_type, value) {
            (_, Value::Null) => Ok(Value::Null),
            (Type::Map(map), _) if map.is_built_in() => go::round_trip(value, value_type, self.unknown),
            (Type::Map(map), Value::Map(_)) => go::try_members(value, |key, member| self.prune_entry(key, member, map)),
            (Type::List(_), Value::List(_)) => {
                let item_type = value_type.item();
                go::try_members(value, |_, item| self.prune(item, &item_type).map(Some))
            }
            _ => Ok(value.clone()),
        }
    }

    fn prune_entry(self, key: &str, value: &Value, map: &Struct) -> Result<Option<Value>, FieldError> {
        let Some(value_type) = map.member(key) else { return self.unknown.apply() };
        let is_dropped = value.is_null()
            && match map.field(key) {
                Some(field) if field.zero == Zero::Kept => false,
                Some(field) => self.nulls == Nulls::Dropped || field.default.is_some(),
                None => self.nulls == Nulls::Dropped && !matches!(value_type, Type::Any),
            };
        if is_dropped { Ok(None) } else { self.prune(value, &value_type).map(Some) }
    }
}
