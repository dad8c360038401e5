//! Conditions and comparisons.

use std::{cmp::Ordering, mem};

use driftlens_manifest::Value;

use super::call::{Builtin, Call, CallError, Outcome};
use crate::{ErrorKind, is_true};

pub(super) const FUNCTIONS: &[Builtin] = &[
    // The run has stopped at any earlier argument that decides them.
    ("and or", |call| call.arguments.last().cloned().ok_or(CallError::Arguments)),
    ("not empty", |call| Ok((!is_true(call.value()?)).into())),
    ("all", |call| Ok(call.arguments.iter().all(is_true).into())),
    ("any", |call| Ok(call.arguments.iter().any(is_true).into())),
    ("coalesce", |call| Ok(call.arguments.iter().find(|value| is_true(value)).cloned().unwrap_or_default())),
    ("default", default),
    ("ternary", ternary),
    ("eq", equals_any),
    ("ne", |call| call.values().and_then(|[left, right]| Ok((!equals(left, right)?).into()))),
    ("lt", |call| ordered(call, Ordering::is_lt)),
    ("le", |call| ordered(call, Ordering::is_le)),
    ("gt", |call| ordered(call, Ordering::is_gt)),
    ("ge", |call| ordered(call, Ordering::is_ge)),
    ("kindIs", kind_is),
    ("fail", |call| Err(ErrorKind::Fail(call.string()?.into()).into())),
];

fn default(call: &mut Call) -> Outcome {
    match call.arguments {
        [_, given, ..] if is_true(given) => Ok(given.clone()),
        [fallback, ..] => Ok(fallback.clone()),
        [] => Err(CallError::Arguments),
    }
}

fn ternary(call: &mut Call) -> Outcome {
    match call.arguments {
        [chosen, _, Value::Bool(true)] | [_, chosen, Value::Bool(false)] => Ok(chosen.clone()),
        _ => Err(CallError::Arguments),
    }
}

/// Go compares like with like. An integer of the template and a float of the data are not alike.
fn compare(left: &Value, right: &Value) -> Result<Ordering, CallError> {
    let are_alike = left.is_scalar() && mem::discriminant(left) == mem::discriminant(right);
    if are_alike { Ok(left.cmp(right)) } else { Err(CallError::Arguments) }
}

fn equals(left: &Value, right: &Value) -> Result<bool, CallError> {
    if left.is_null() || right.is_null() { Ok(left == right) } else { compare(left, right).map(Ordering::is_eq) }
}

/// `eq a b c` is whether `a` equals `b` or `c`.
fn equals_any(call: &mut Call) -> Outcome {
    let [left, others @ ..] = call.arguments else { return Err(CallError::Arguments) };
    if others.is_empty() {
        return Err(CallError::Arguments);
    }
    for right in others {
        if equals(left, right)? {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

fn ordered(call: &Call, holds: fn(Ordering) -> bool) -> Outcome {
    match call.values()? {
        [Value::Null | Value::Bool(_), _] => Err(CallError::Arguments),
        [left, right] => Ok(holds(compare(left, right)?).into()),
    }
}

fn kind_is(call: &mut Call) -> Outcome {
    let [Value::String(wanted), value] = call.arguments else { return Err(CallError::Arguments) };
    let kind = match value {
        Value::Null => "invalid",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Float(_) => "float64",
        Value::String(_) => "string",
        Value::List(_) => "slice",
        Value::Map(_) => "map",
    };
    Ok((kind == &**wanted).into())
}
