//! `+`, `-`, `*`, `/` and `%`. Each pays for what it builds before it builds it.

use driftlens_manifest::Value;

use crate::{
    error::{Error, Result},
    meter,
};

pub(crate) fn add(left: &Value, right: &Value) -> Result<Value> {
    match (left, right) {
        (Value::Null, other) | (other, Value::Null) => Ok(other.clone()),
        (Value::String(first), Value::String(second)) => {
            meter::charge_bytes(first.len() + second.len())?;
            Ok([&**first, &**second].concat().into())
        }
        (Value::List(first), Value::List(second)) => {
            meter::charge_copy(left)?;
            meter::charge_copy(right)?;
            Ok(first.iter().chain(second.iter()).cloned().collect())
        }
        (Value::Map(_), Value::Map(_)) => {
            meter::charge_copy(left)?;
            meter::charge_copy(right)?;
            Ok(left.entries().iter().chain(right.entries()).cloned().collect())
        }
        _ => numbers("add", left, right, |left, right| Some(left + right)),
    }
}

pub(crate) fn subtract(left: &Value, right: &Value) -> Result<Value> {
    let (Value::List(items), Value::List(unwanted)) = (left, right) else {
        return numbers("subtract", left, right, |left, right| Some(left - right));
    };
    meter::charge_copy(left)?;
    meter::charge_walks(left, unwanted.len())?;
    Ok(items.iter().filter(|item| !unwanted.contains(item)).cloned().collect())
}

pub(crate) fn multiply(left: &Value, right: &Value) -> Result<Value> {
    match (left, right) {
        (Value::String(text), times) | (times, Value::String(text)) if let Some(times) = times.as_f64() => {
            repeat(text, times)
        }
        (Value::Map(_), Value::Map(_)) => merge(left, right),
        _ => numbers("multiply", left, right, |left, right| Some(left * right)),
    }
}

fn repeat(text: &str, times: f64) -> Result<Value> {
    if times < 0.0 || times.is_nan() {
        return Ok(Value::Null);
    }
    meter::charge_bytes(text.len().saturating_mul(times as usize))?;
    Ok(text.repeat(times as usize).into())
}

/// Two maps as one, at any depth. Where they differ, the right one counts.
fn merge(left: &Value, right: &Value) -> Result<Value> {
    meter::charge_copy(left)?;
    meter::charge_copy(right)?;
    meter::charge(right.entries().len())?;
    let mut entries = left.entries().to_vec();
    for (key, member) in right.entries() {
        let member = match (&left[&**key], member) {
            (own @ Value::Map(_), Value::Map(_)) => merge(own, member)?,
            _ => member.clone(),
        };
        entries.push((key.clone(), member));
    }
    Ok(Value::from_iter(entries))
}

pub(crate) fn divide(left: &Value, right: &Value) -> Result<Value> {
    let (Value::String(text), Value::String(separator)) = (left, right) else {
        return numbers("divide", left, right, |left, right| (right != 0.0).then(|| left / right));
    };
    meter::charge((text.len() + separator.len()) / 16)?;
    meter::charge(text.matches(&**separator).count())?;
    if separator.is_empty() || text.is_empty() {
        return Ok(text.chars().map(|character| Value::from(character.to_string())).collect());
    }
    Ok(text.split(&**separator).map(Value::from).collect())
}

pub(crate) fn remainder(left: &Value, right: &Value) -> Result<Value> {
    numbers("take the remainder of", left, right, |left, right| {
        (left as i64).checked_rem(right as i64).map(|rest| rest as f64)
    })
}

fn numbers(verb: &'static str, left: &Value, right: &Value, operation: fn(f64, f64) -> Option<f64>) -> Result<Value> {
    if let (Some(left), Some(right)) = (left.as_f64(), right.as_f64())
        && let Some(result) = operation(left, right)
    {
        return Ok(Value::number(result));
    }
    Err(Error::Operands { verb, left: left.clone(), right: right.clone() })
}
