//! `.[key]` and what builds on it: reading, setting and deleting at a jq path.
//!
//! A key of a jq path is a string, a number that may be negative or fractional, or `{"start", "end"}` for a slice.

use std::ops::Range;

use driftlens_manifest::{MAX_DEPTH, Path, Step, Value};

use super::{builtins::preview, meter, syntax};

fn refusal(value: &Value, key: &Value) -> String {
    format!("{} {} in {}", syntax::CANNOT_LOOK_UP, preview(key), preview(value))
}

/// The position that a number stands for among `length` items, unless it lies before the first.
fn position(key: &Value, length: usize) -> Option<usize> {
    let index = key.as_f64()?.trunc();
    let index = if index < 0.0 { index + length as f64 } else { index };
    (index >= 0.0).then_some(index as usize)
}

fn slice(key: &Value, length: usize) -> Result<Range<usize>, String> {
    let bound = |name: &str, absent: usize, round: fn(f64) -> f64| match key.get(name) {
        Some(Value::Null) => Ok(absent),
        bound => match bound.and_then(Value::as_f64) {
            Some(number) => Ok(position(&Value::number(round(number)), length).unwrap_or(0).min(length)),
            None => Err(format!("a slice needs two numbers, not {}", preview(key))),
        },
    };
    let start = bound("start", 0, f64::trunc)?;
    Ok(start..bound("end", length, f64::ceil)?.max(start))
}

pub(super) fn lookup(value: &Value, key: &Value) -> Result<Value, String> {
    let is_number = key.as_f64().is_some();
    Ok(match (value, key) {
        (_, Value::Null | Value::Bool(_)) => return Err(refusal(value, key)),
        (Value::Null, _) => Value::Null,
        (Value::Map(_), Value::String(key)) => value[&**key].clone(),
        (Value::List(items), _) if is_number => {
            position(key, items.len()).and_then(|at| items.get(at)).cloned().unwrap_or_default()
        }
        (Value::List(items), Value::Map(_)) => {
            meter::charge(items.len() / 4)?;
            items[slice(key, items.len())?].to_vec().into()
        }
        (Value::List(items), Value::List(wanted)) => {
            meter::charge((value.weight() as usize / 4).saturating_mul(wanted.len()))?;
            occurrences(items, wanted)
        }
        (Value::String(text), _) if is_number || key.as_map().is_some() => {
            meter::charge_walk(value)?;
            let length = text.chars().count();
            let range = match position(key, length).filter(|at| *at < length) {
                Some(at) => at..at + 1,
                None if is_number => return Ok(Value::Null),
                None => slice(key, length)?,
            };
            text.chars().skip(range.start).take(range.len()).collect::<String>().into()
        }
        _ => return Err(refusal(value, key)),
    })
}

/// The positions at which `wanted` stands in `items`.
pub(super) fn occurrences<T: PartialEq>(items: &[T], wanted: &[T]) -> Value {
    let windows = items.windows(wanted.len().max(1)).enumerate();
    windows.filter(|(_, window)| *window == wanted).map(|(at, _)| Value::from(at)).collect()
}

/// Adds the nodes that deleting at `keys` removes. A path that runs out at `null` or past a list removes none.
pub(super) fn resolve(document: &Value, keys: &[Value], found: &mut Vec<Path>) -> Result<(), String> {
    let (mut value, mut path) = (document, Vec::new());
    let mut window: Option<Range<usize>> = None;
    for key in keys {
        let range = window.take().unwrap_or(0..value.items().len());
        let step = match (value, key) {
            (Value::Null, Value::String(_) | Value::Int(_) | Value::Float(_) | Value::Map(_)) => None,
            (Value::Map(_), Value::String(key)) => Some(Step::Key(key.clone())),
            (Value::List(_), Value::Int(_) | Value::Float(_)) => {
                position(key, range.len()).filter(|at| *at < range.len()).map(|at| Step::Index(range.start + at))
            }
            (Value::List(_), Value::Map(_)) => {
                let inner = slice(key, range.len())?;
                window = Some(range.start + inner.start..range.start + inner.end);
                continue;
            }
            _ => return Err(format!("cannot remove {} from {}", preview(key), preview(value))),
        };
        let Some((member, step)) = step.and_then(|step| Some((value.step(&step)?, step))) else { return Ok(()) };
        value = member;
        path.push(step);
    }
    let path = Path(path);
    match window {
        Some(range) => {
            meter::charge(range.len())?;
            found.extend(range.map(|at| path.join(Step::Index(at))));
        }
        None => found.push(path),
    }
    Ok(())
}

pub(super) fn set(value: &Value, keys: &[Value], new: &Value) -> Result<Value, String> {
    let Some((key, deeper)) = keys.split_first() else { return Ok(new.clone()) };
    if keys.len() > MAX_DEPTH {
        return Err(meter::too_deep());
    }
    meter::charge(1 + (value.items().len() + value.entries().len()) / 4)?;
    let member = set(&lookup(value, key)?, deeper, new)?;
    let mut items = value.items().to_vec();
    match (value, key) {
        (Value::Null | Value::Map(_), Value::String(key)) => {
            // A new map even if nothing changes, as in gojq: only the document's own is a path.
            let mut map = value.to_map();
            map.insert(key, member);
            return Ok(map.into());
        }
        (Value::Null | Value::List(_), Value::Int(_) | Value::Float(_)) => {
            let at = position(key, items.len()).ok_or_else(|| refusal(value, key))?;
            meter::charge(at.saturating_sub(items.len()))?;
            items.resize(items.len().max(at + 1), Value::Null);
            items[at] = member;
        }
        (Value::Null | Value::List(_), Value::Map(_)) => {
            let members = member.as_list().ok_or_else(|| format!("a slice cannot become {}", preview(&member)))?;
            items.splice(slice(key, items.len())?, members.iter().cloned());
        }
        _ => return Err(refusal(value, key)),
    }
    Ok(items.into())
}
