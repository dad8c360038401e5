//! `.[key]` and what builds on it: reading, setting and deleting at a jq path.
//!
//! A key of a jq path is a string, a number that may be negative or fractional, or `{"start", "end"}` for a slice.

use std::ops::Range;

use driftlens_manifest::{MAX_DEPTH, Path, Step, Value};

use crate::{
    error::{Error, Result},
    meter,
};

fn cannot_look_up(value: &Value, key: &Value) -> Error {
    Error::CannotLookUp { key: key.clone(), value: value.clone() }
}

/// The position that a number stands for among `length` items, unless it lies before the first.
fn position(key: &Value, length: usize) -> Option<usize> {
    let index = key.as_f64()?.trunc();
    let index = if index < 0.0 { index + length as f64 } else { index };
    (index >= 0.0).then_some(index as usize)
}

/// The same, if there is an item at it.
fn existing_position(key: &Value, length: usize) -> Option<usize> {
    position(key, length).filter(|at| *at < length)
}

fn slice(key: &Value, length: usize) -> Result<Range<usize>> {
    let bound = |name: &str, absent: usize, round: fn(f64) -> f64| match key.get(name) {
        Some(Value::Null) => Ok(absent),
        Some(bound) if let Some(number) = bound.as_f64() => {
            Ok(position(&Value::number(round(number)), length).unwrap_or(0).min(length))
        }
        _ => Err(Error::unexpected("a slice needs two numbers", key)),
    };
    let start = bound("start", 0, f64::trunc)?;
    let end = bound("end", length, f64::ceil)?;
    Ok(start..end.max(start))
}

pub(crate) fn lookup(value: &Value, key: &Value) -> Result<Value> {
    meter::charge(1 + key.text().len() / 64)?;
    match (value, key) {
        (_, Value::Null | Value::Bool(_)) => Err(cannot_look_up(value, key)),
        (Value::Null, _) => Ok(Value::Null),
        (Value::Map(_), Value::String(key)) => Ok(value[&**key].clone()),
        (Value::List(items), Value::Int(_) | Value::Float(_)) => {
            Ok(existing_position(key, items.len()).map_or(Value::Null, |at| items[at].clone()))
        }
        (Value::List(items), Value::Map(_)) => {
            meter::charge_copy(value)?;
            Ok(items[slice(key, items.len())?].to_vec().into())
        }
        (Value::List(items), Value::List(wanted)) => {
            meter::charge_walks(value, wanted.len().max(1))?;
            Ok(occurrences(items, wanted))
        }
        (Value::String(text), Value::Int(_) | Value::Float(_) | Value::Map(_)) => substring(text, key),
        _ => Err(cannot_look_up(value, key)),
    }
}

/// One character of a string, or a slice of them.
fn substring(text: &str, key: &Value) -> Result<Value> {
    meter::charge(text.len() / 64)?;
    let length = text.chars().count();
    let range = if key.as_map().is_some() {
        slice(key, length)?
    } else {
        let Some(at) = existing_position(key, length) else { return Ok(Value::Null) };
        at..at + 1
    };
    meter::charge_bytes(range.len())?;
    Ok(text.chars().skip(range.start).take(range.len()).collect::<String>().into())
}

/// The positions at which `wanted` stands in `items`.
pub(crate) fn occurrences<T: PartialEq>(items: &[T], wanted: &[T]) -> Value {
    let windows = items.windows(wanted.len().max(1)).enumerate();
    windows.filter(|(_, window)| *window == wanted).map(|(at, _)| Value::from(at)).collect()
}

/// Adds the nodes that deleting at `keys` removes. A path that runs out at `null` or past a list removes none.
pub(crate) fn resolve(document: &Value, keys: &[Value], found: &mut Vec<Path>) -> Result<()> {
    let mut value = document;
    let mut path = Path::default();
    // The items of `value` that the slices since the last step have left.
    let mut sliced: Option<Range<usize>> = None;
    for key in keys {
        let items = sliced.take().unwrap_or(0..value.items().len());
        let step = match (value, key) {
            (Value::Null, Value::String(_) | Value::Int(_) | Value::Float(_) | Value::Map(_)) => return Ok(()),
            (Value::Map(_), Value::String(key)) => Step::Key(key.clone()),
            (Value::List(_), Value::Int(_) | Value::Float(_)) => {
                let Some(at) = existing_position(key, items.len()) else { return Ok(()) };
                Step::Index(items.start + at)
            }
            (Value::List(_), Value::Map(_)) => {
                let inner = slice(key, items.len())?;
                sliced = Some(items.start + inner.start..items.start + inner.end);
                continue;
            }
            _ => return Err(Error::CannotRemove { key: key.clone(), value: value.clone() }),
        };
        let Some(member) = value.step(&step) else { return Ok(()) };
        value = member;
        path.0.push(step);
    }
    // Each path is copied here, and compared with others when they are sorted.
    let steps_per_path = 1 + keys.iter().map(|key| key.weight() as usize).sum::<usize>() / 4;
    meter::charge(steps_per_path.saturating_mul(sliced.as_ref().map_or(1, Range::len)))?;
    match sliced {
        Some(items) => found.extend(items.map(|at| path.join(Step::Index(at)))),
        None => found.push(path),
    }
    Ok(())
}

/// The value with `new` at the end of the keys.
pub(crate) fn set(value: &Value, keys: &[Value], new: &Value) -> Result<Value> {
    if keys.len() > MAX_DEPTH {
        return Err(meter::too_deep().into());
    }
    let mut parents = Vec::new();
    let mut reached = value.clone();
    for key in keys {
        let member = lookup(&reached, key)?;
        parents.push((reached, key));
        reached = member;
    }
    parents.into_iter().try_rfold(new.clone(), |member, (parent, key)| with_member(&parent, key, member))
}

/// A new collection even if nothing changes, as in gojq: only the document's own is a path.
fn with_member(parent: &Value, key: &Value, member: Value) -> Result<Value> {
    meter::charge_copy(parent)?;
    let mut items = parent.items().to_vec();
    match (parent, key) {
        (Value::Null | Value::Map(_), Value::String(key)) => {
            let mut map = parent.to_map();
            map.insert(key, member);
            Ok(map.into())
        }
        (Value::Null | Value::List(_), Value::Int(_) | Value::Float(_)) => {
            let at = position(key, items.len()).ok_or_else(|| cannot_look_up(parent, key))?;
            meter::charge(at.saturating_sub(items.len()))?;
            items.resize(items.len().max(at + 1), Value::Null);
            items[at] = member;
            Ok(items.into())
        }
        (Value::Null | Value::List(_), Value::Map(_)) => {
            let members = member.as_list().ok_or_else(|| Error::unexpected("a slice must become a list", &member))?;
            meter::charge_copy(&member)?;
            items.splice(slice(key, items.len())?, members.iter().cloned());
            Ok(items.into())
        }
        _ => Err(cannot_look_up(parent, key)),
    }
}
