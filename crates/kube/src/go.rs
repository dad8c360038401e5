//! What a trip through Kubernetes' Go structs does to an object.
//!
//! Quantities get one spelling, most zero and empty values go, and a few fields appear that Go always writes.

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Step, Value};

use crate::{
    FieldError, quantity,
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

/// The value after it has been decoded into its type and encoded again.
pub fn round_trip(value: &Value, value_type: &Type, unknown: UnknownFields) -> Result<Value, FieldError> {
    match (value_type, value) {
        (Type::Any | Type::Named(_), _) => Ok(value.clone()),
        (_, Value::Null) => Ok(zero(value_type)),
        (Type::Scalar(scalar), _) => scalar_trip(value, *scalar).ok_or_else(|| mismatch(value, value_type)),
        (Type::List(_), Value::List(_)) => {
            let item_type = value_type.item();
            try_members(value, &mut |_, item| round_trip(item, &item_type, unknown).map(Some))
        }
        (Type::Map(map), Value::Map(_)) => struct_trip(value, map, unknown),
        // In a CRD's schema, a few fields hold a schema or else a list or a boolean.
        (Type::Map(map), _) if map.name.ends_with("/JSONSchemaProps") => Ok(value.clone()),
        _ => Err(mismatch(value, value_type)),
    }
}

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
    crate::Problem::WrongType { found: value.description(), expected }.into()
}

pub(crate) fn unknown_field() -> FieldError {
    crate::Problem::UnknownField.into()
}

pub(crate) fn scalar_trip(value: &Value, scalar: Scalar) -> Option<Value> {
    match (scalar, value) {
        (Scalar::Quantity, Value::String(_) | Value::Int(_) | Value::Float(_)) => quantity::canonical(value),
        (Scalar::Bytes, Value::String(text)) => {
            let joined = text.replace(['\n', '\r'], "");
            BASE64_STANDARD.decode(&joined).ok().map(|_| joined.into())
        }
        (Scalar::String | Scalar::Time | Scalar::IntOrString, Value::String(_))
        | (Scalar::Integer | Scalar::Number | Scalar::IntOrString, Value::Int(_))
        | (Scalar::Number, Value::Float(_))
        | (Scalar::Boolean, Value::Bool(_)) => Some(value.clone()),
        _ => None,
    }
}

fn zero(value_type: &Type) -> Value {
    match value_type {
        Type::Scalar(Scalar::String) => "".into(),
        Type::Scalar(Scalar::Quantity) => "0".into(),
        Type::Scalar(Scalar::Integer | Scalar::Number | Scalar::IntOrString) => Value::Int(0),
        Type::Scalar(Scalar::Boolean) => false.into(),
        Type::Map(map) if map.others.is_none() => {
            struct_trip(&Value::empty_map(), map, UnknownFields::Drop).unwrap_or_default()
        }
        _ => Value::Null,
    }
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

fn struct_trip(value: &Value, map: &Struct, unknown: UnknownFields) -> Result<Value, FieldError> {
    let mut written = try_members(value, &mut |key, member| {
        let field = map.field(key);
        let Some(member_type) = field.map(|field| &field.value_type).or(map.others.as_ref()) else {
            return if unknown == UnknownFields::Refuse { Err(unknown_field()) } else { Ok(None) };
        };
        let written = round_trip(member, &member_type.resolved(), unknown)?;
        let is_written = |field: &Field| field.zero == Zero::Always || !(member.is_null() || is_zero(&written, field));
        Ok(field.is_none_or(is_written).then_some(written))
    })?;
    for field in &map.fields {
        if field.zero == Zero::Always && value.get(&field.name).is_none() {
            written = written.with(&[&field.name], zero(&field.value_type.resolved()));
        }
    }
    Ok(written)
}

/// Gets a member's key, which is empty in a list, and the member. Gives what takes its place, if anything.
type Attempt<'a> = dyn FnMut(&str, &Value) -> Result<Option<Value>, FieldError> + 'a;

/// [`Value::map_members`] up to the first fault, which is put below its member.
pub(crate) fn try_members(value: &Value, change: &mut Attempt<'_>) -> Result<Value, FieldError> {
    let mut first_fault = None;
    let changed = value.map_members(&mut |at, key, member| {
        first_fault.is_none().then(|| change(key, member))?.unwrap_or_else(|fault| {
            first_fault = Some(fault.below(if value.as_list().is_some() { Step::Index(at) } else { key.into() }));
            None
        })
    });
    first_fault.map_or(Ok(changed), Err)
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
