//! What a trip through Kubernetes' Go structs does to an object.
//!
//! Quantities get one spelling, most zero and empty values go, and a few fields appear that Go always writes.

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Step, Value};

use crate::{
    error::{FieldError, Problem},
    quantity,
    schema::{Field, Scalar, Struct, Type, Zero},
};

/// What to do with a key that the struct does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnknownFields {
    /// Leave it out.
    Drop,
    /// Fail.
    Refuse,
}

impl UnknownFields {
    /// What becomes of one such key.
    pub(crate) fn apply(self) -> Result<Option<Value>, FieldError> {
        match self {
            Self::Drop => Ok(None),
            Self::Refuse => Err(Problem::UnknownField.into()),
        }
    }
}

/// The value after it has been decoded into its type and encoded again.
pub fn round_trip(value: &Value, value_type: &Type, unknown: UnknownFields) -> Result<Value, FieldError> {
    match (value_type, value) {
        (Type::Any | Type::Named(_), _) => Ok(value.clone()),
        (_, Value::Null) => Ok(zero(value_type)),
        (Type::Scalar(scalar), _) => round_trip_scalar(value, *scalar).ok_or_else(|| mismatch(value, value_type)),
        (Type::List(_), Value::List(_)) => {
            let item_type = value_type.item();
            try_members(value, |_, item| round_trip(item, &item_type, unknown).map(Some))
        }
        (Type::Map(map), Value::Map(_)) => round_trip_struct(value, map, unknown),
        (Type::Map(map), _) if map.is_json_schema() => Ok(value.clone()),
        _ => Err(mismatch(value, value_type)),
    }
}

/// The error for a value that does not fit its type.
pub(crate) fn mismatch(value: &Value, expected: &Type) -> FieldError {
    let expected = match expected {
        Type::Scalar(Scalar::String | Scalar::Time) => "a string",
        Type::Scalar(Scalar::Integer) => "a whole number",
        Type::Scalar(Scalar::Number) => "a number",
        Type::Scalar(Scalar::Boolean) => "a boolean",
        Type::Scalar(Scalar::Bytes) => "base64",
        Type::Scalar(Scalar::Quantity) => "a quantity such as `250m` or `1Gi`",
        Type::Scalar(Scalar::IntOrString) => "a whole number or a string",
        Type::List(_) => "a list",
        _ => "a map",
    };
    Problem::WrongType { found: value.description(), expected }.into()
}

/// A scalar as Go writes it again, unless it does not fit its type.
pub(crate) fn round_trip_scalar(value: &Value, scalar: Scalar) -> Option<Value> {
    match (scalar, value) {
        (Scalar::Quantity, Value::String(_) | Value::Int(_) | Value::Float(_)) => quantity::canonical(value),
        (Scalar::Bytes, Value::String(text)) => {
            let joined = text.replace(['\n', '\r'], "");
            BASE64_STANDARD.decode(&joined).is_ok().then(|| joined.into())
        }
        (Scalar::String | Scalar::Time | Scalar::IntOrString, Value::String(_))
        | (Scalar::Integer | Scalar::Number | Scalar::IntOrString, Value::Int(_))
        | (Scalar::Number, Value::Float(_))
        | (Scalar::Boolean, Value::Bool(_)) => Some(value.clone()),
        _ => None,
    }
}

/// What Go writes for a field that was not given.
fn zero(value_type: &Type) -> Value {
    match value_type {
        Type::Scalar(Scalar::String) => "".into(),
        Type::Scalar(Scalar::Quantity) => "0".into(),
        Type::Scalar(Scalar::Integer | Scalar::Number | Scalar::IntOrString) => Value::Int(0),
        Type::Scalar(Scalar::Boolean) => false.into(),
        Type::Map(map) if map.others.is_none() => {
            round_trip_struct(&Value::empty_map(), map, UnknownFields::Drop).unwrap_or_default()
        }
        _ => Value::Null,
    }
}

/// What Go writes for a field that it always writes.
fn unset(field: &Field) -> Value {
    if &*field.name == "selector" || is_optional_text(field) { Value::Null } else { zero(&field.value_type.resolved()) }
}

/// Of the fields that Go always writes, these are pointers, as a workload's selector is.
fn is_optional_text(field: &Field) -> bool {
    matches!(field.value_type, Type::Scalar(Scalar::String)) && !field.is_required && field.default.is_none()
}

/// Whether a value is one that Go cannot tell from an absent one, in a field that is no pointer.
pub(crate) fn is_zero(value: &Value, field: &Field) -> bool {
    match (&field.value_type, value) {
        (_, Value::Null) => true,
        (Type::Any | Type::Scalar(Scalar::Quantity), _) => false,
        (Type::Scalar(Scalar::IntOrString), _) if field.zero != Zero::Always => false,
        (Type::Map(map), Value::Map(members)) => map.others.is_some() && members.is_empty(),
        (_, Value::List(items)) => items.is_empty(),
        _ => {
            field.zero != Zero::Kept
                && (matches!(value, Value::Int(0) | Value::Bool(false)) || value.as_str() == Some(""))
        }
    }
}

fn round_trip_struct(value: &Value, map: &Struct, unknown: UnknownFields) -> Result<Value, FieldError> {
    let given = try_members(value, |key, member| round_trip_entry(key, member, map, unknown))?;
    let missing = map.fields.iter().filter(|field| field.zero == Zero::Always && value.get(&field.name).is_none());
    Ok(given.with_entries(missing.map(|field| (field.name.clone(), unset(field))).collect()))
}

/// What Go writes under a key that was given, if anything.
fn round_trip_entry(
    key: &str,
    value: &Value,
    map: &Struct,
    unknown: UnknownFields,
) -> Result<Option<Value>, FieldError> {
    let Some(field) = map.field(key) else {
        return match &map.others {
            Some(value_type) => round_trip(value, &value_type.resolved(), unknown).map(Some),
            None => unknown.apply(),
        };
    };
    if value.is_null() && field.zero == Zero::Always && is_optional_text(field) {
        return Ok(Some(Value::Null));
    }
    let written = round_trip(value, &field.value_type.resolved(), unknown)?;
    let is_omitted = field.zero != Zero::Always && (value.is_null() || is_zero(&written, field));
    Ok(if is_omitted { None } else { Some(written) })
}

/// [`Value::map_members`] up to the first error, which is put below its member. In a list, the key is empty.
pub(crate) fn try_members(
    value: &Value,
    mut change: impl FnMut(&str, &Value) -> Result<Option<Value>, FieldError>,
) -> Result<Value, FieldError> {
    let mut first_error = None;
    let changed = value.map_members(&mut |at, key, member| {
        if first_error.is_some() {
            return None;
        }
        change(key, member).unwrap_or_else(|error| {
            let step = if value.as_list().is_some() { Step::Index(at) } else { key.into() };
            first_error = Some(error.below(step));
            None
        })
    });
    first_error.map_or(Ok(changed), Err)
}

/// `value` with only the keys that `outline` has, at every depth. List items past the outline's end stay whole.
pub fn within_outline(value: &Value, outline: &Value) -> Value {
    match (value, outline) {
        _ if value.identity() == outline.identity() => value.clone(),
        (Value::Map(_), Value::Map(_)) => {
            value.map_members(&mut |_, key, member| Some(within_outline(member, outline.get(key)?)))
        }
        (Value::List(_), Value::List(outlines)) => {
            value.map_members(&mut |at, _, item| Some(within_outline(item, outlines.get(at).unwrap_or(item))))
        }
        _ => value.clone(),
    }
}
