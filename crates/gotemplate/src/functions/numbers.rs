//! Integer arithmetic, which wraps as Go's does, and conversions to numbers.

use driftlens_manifest::Value;

use super::{
    MAX_COUNT,
    call::{Builtin, Call, CallError, Outcome},
};
use crate::format;

pub(super) const FUNCTIONS: &[Builtin] = &[
    ("int int64", |call| Ok(integer(call.value()?).into())),
    ("float64", |call| Ok(Value::Float(float(call.value()?)))),
    ("atoi", |call| Ok(Value::Int(call.string()?.parse().unwrap_or(0)))),
    ("add1", |call| Ok(integer(call.value()?).wrapping_add(1).into())),
    ("add", |call| Ok(call.arguments.iter().map(integer).fold(0, i64::wrapping_add).into())),
    ("mul", |call| fold(call, i64::wrapping_mul)),
    ("max", |call| fold(call, i64::max)),
    ("min", |call| fold(call, i64::min)),
    ("sub", |call| binary(call, |left, right| Some(left.wrapping_sub(right)))),
    ("div", |call| binary(call, i64::checked_div)),
    ("mod", |call| binary(call, i64::checked_rem)),
    ("until", until),
];

/// sprig takes any value for an integer, and what it cannot read for 0.
fn integer(value: &Value) -> i64 {
    match value {
        Value::Int(number) => *number,
        Value::Float(number) => *number as i64,
        Value::Bool(flag) => i64::from(*flag),
        Value::String(text) => format::integer(without_zero_fraction(text)).unwrap_or(0),
        Value::Null | Value::List(_) | Value::Map(_) => 0,
    }
}

fn without_zero_fraction(text: &str) -> &str {
    match text.split_once('.') {
        Some((whole, fraction)) if !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => text,
    }
}

fn float(value: &Value) -> f64 {
    value.as_f64().or_else(|| value.text().parse().ok()).unwrap_or_else(|| integer(value) as f64)
}

fn fold(call: &Call, operation: fn(i64, i64) -> i64) -> Outcome {
    call.arguments.iter().map(integer).reduce(operation).map(Value::Int).ok_or(CallError::Arguments)
}

fn binary(call: &Call, operation: fn(i64, i64) -> Option<i64>) -> Outcome {
    let [left, right] = call.values()?;
    operation(integer(left), integer(right)).map(Value::Int).ok_or(CallError::Unsupported)
}

fn until(call: &mut Call) -> Outcome {
    let [Value::Int(count @ 0..=MAX_COUNT)] = *call.arguments else { return Err(CallError::Unsupported) };
    call.pay(count as usize / 4)?;
    Ok((0..count).map(Value::Int).collect())
}
