//! `+`, `-`, `*`, `/` and `%`. Each pays for what it builds before it builds it.

use driftlens_manifest::Value;

use super::{builtins::preview, meter};

type Outcome = Result<Value, String>;

fn numbers(verb: &str, left: &Value, right: &Value, operation: fn(f64, f64) -> Option<f64>) -> Outcome {
    let result = left.as_f64().zip(right.as_f64()).and_then(|(left, right)| operation(left, right));
    result.map(Value::number).ok_or_else(|| format!("cannot {verb} {} and {}", preview(left), preview(right)))
}

pub(super) fn add(left: &Value, right: &Value) -> Outcome {
    match (left, right) {
        (Value::Null, other) | (other, Value::Null) => Ok(other.clone()),
        (Value::String(first), Value::String(second)) => {
            meter::charge((first.len() + second.len()) / 32).map(|()| format!("{first}{second}").into())
        }
        (Value::List(first), Value::List(second)) => meter::charge((first.len() + second.len()) / 4)
            .map(|()| first.iter().chain(second.iter()).cloned().collect()),
        (Value::Map(_), Value::Map(_)) => {
            meter::charge((left.entries().len() + right.entries().len()) / 4)?;
            Ok(left.entries().iter().chain(right.entries()).cloned().collect())
        }
        _ => numbers("add", left, right, |left, right| Some(left + right)),
    }
}

pub(super) fn subtract(left: &Value, right: &Value) -> Outcome {
    let (Value::List(items), Value::List(unwanted)) = (left, right) else {
        return numbers("subtract", left, right, |left, right| Some(left - right));
    };
    meter::charge((left.weight() as usize / 4).saturating_mul(unwanted.len()))?;
    Ok(items.iter().filter(|item| !unwanted.contains(item)).cloned().collect())
}

pub(super) fn multiply(left: &Value, right: &Value) -> Outcome {
    match (left, right) {
        (Value::String(text), times) | (times, Value::String(text)) if times.as_f64().is_some() => {
            let Some(times) = times.as_f64().filter(|times| *times >= 0.0) else { return Ok(Value::Null) };
            meter::charge(text.len().saturating_mul(times as usize) / 32)?;
            Ok(text.repeat(times as usize).into())
        }
        (Value::Map(_), Value::Map(_)) => {
            meter::charge(1 + left.entries().len() + right.entries().len())?;
            let merged = right.entries().iter().map(|(key, value)| match (&left[&**key], value) {
                (own @ Value::Map(_), Value::Map(_)) => Ok((key.clone(), multiply(own, value)?)),
                _ => Ok((key.clone(), value.clone())),
            });
            left.entries().iter().cloned().map(Ok).chain(merged).collect()
        }
        _ => numbers("multiply", left, right, |left, right| Some(left * right)),
    }
}

pub(super) fn divide(left: &Value, right: &Value) -> Outcome {
    let (Value::String(text), Value::String(separator)) = (left, right) else {
        return numbers("divide", left, right, |left, right| (right != 0.0).then(|| left / right));
    };
    meter::charge(text.len() / 32 + text.matches(&**separator).count())?;
    Ok(if separator.is_empty() || text.is_empty() {
        text.chars().map(|character| Value::from(character.to_string())).collect()
    } else {
        text.split(&**separator).map(Value::from).collect()
    })
}

pub(super) fn remainder(left: &Value, right: &Value) -> Outcome {
    numbers("take the remainder of", left, right, |left, right| {
        (left as i64).checked_rem(right as i64).map(|rest| rest as f64)
    })
}
