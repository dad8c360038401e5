//! Built-in functions on lists and maps.

use driftlens_manifest::{Path, Step, Value};

use super::{Outcome, to_text};
use crate::{arithmetic, index, meter};

/// The members of a list or a map.
fn values(input: &Value) -> Result<Option<Vec<&Value>>, String> {
    meter::charge(input.items().len() + input.entries().len())?;
    Ok((!input.is_scalar()).then(|| input.members().map(|(_, member)| member).collect()))
}

pub(super) fn keys(input: &Value) -> Outcome {
    let key = |(step, _)| match step {
        Step::Key(key) => Value::String(key),
        Step::Index(index) => index.into(),
    };
    Ok(values(input)?.map(|_| input.members().map(key).collect()))
}

pub(super) fn has(input: &Value, key: &Value) -> Option<Value> {
    Some(Value::Bool(match input {
        Value::Null => false,
        Value::Map(map) => map.get(key.as_str()?).is_some(),
        Value::List(items) => (0..items.len() as i64).contains(&(key.as_f64()? as i64)),
        _ => return None,
    }))
}

pub(super) fn contains(whole: &Value, part: &Value) -> Result<Option<bool>, String> {
    meter::charge(if whole.is_scalar() { whole.weight() as usize } else { 1 })?;
    let holds = |whole: &Value, part: &Value| contains(whole, part) == Ok(Some(true));
    Ok(match (whole, part) {
        (Value::String(whole), Value::String(part)) => Some(whole.contains(&**part)),
        (Value::List(items), Value::List(parts)) => {
            Some(parts.iter().all(|part| items.iter().any(|item| holds(item, part))))
        }
        (Value::Map(map), Value::Map(_)) => {
            Some(part.entries().iter().all(|(key, part)| map.get(key).is_some_and(|member| holds(member, part))))
        }
        _ if whole.as_f64().is_some() && part.as_f64().is_some() => Some(whole == part),
        _ => (whole == part).then_some(true),
    })
}

pub(super) fn indices(input: &Value, wanted: &Value) -> Outcome {
    Ok(match (input, wanted) {
        (Value::Null, _) => Some(Value::Null),
        (Value::List(_), Value::List(_)) => Some(index::lookup(input, wanted)?),
        (Value::List(_), _) => Some(index::lookup(input, &vec![wanted.clone()].into())?),
        (Value::String(text), Value::String(part)) => {
            meter::charge(text.len().saturating_mul(wanted.weight() as usize) / 4)?;
            Some(index::occurrences(&Vec::from_iter(text.chars()), &Vec::from_iter(part.chars())))
        }
        _ => None,
    })
}

/// Adds in halves, so that joining many strings or lists is not quadratic.
fn sum(members: &[&Value]) -> Result<Value, String> {
    match members {
        [] => Ok(Value::Null),
        [only] => Ok((*only).clone()),
        _ => {
            let (left, right) = members.split_at(members.len() / 2);
            arithmetic::add(&sum(left)?, &sum(right)?)
        }
    }
}

pub(super) fn add(input: &Value) -> Outcome {
    values(input)?.map(|members| sum(&members)).transpose()
}

pub(super) fn join(input: &Value, separator: &Value) -> Outcome {
    let Some(members) = values(input)?.filter(|members| members.iter().all(|member| member.is_scalar())) else {
        return Ok(None);
    };
    if members.len() > 1 && !matches!(separator, Value::Null | Value::String(_)) {
        return Ok(None);
    }
    meter::charge((input.weight() as usize).saturating_add(members.len().saturating_mul(separator.weight() as usize)))?;
    let texts = members.iter().map(|member| if member.is_null() { "".into() } else { to_text(member) });
    Ok(Some(texts.collect::<Vec<_>>().join(separator.text()).into()))
}

pub(super) fn flatten(input: &Value, depth: &Value) -> Outcome {
    fn spread(members: Vec<&Value>, depth: f64, flat: &mut Vec<Value>) {
        for member in members {
            match member {
                Value::List(inner) if depth != 0.0 => spread(inner.iter().collect(), depth - 1.0, flat),
                _ => flat.push(member.clone()),
            }
        }
    }
    meter::charge(input.weight() as usize)?;
    Ok(values(input)?.zip(depth.as_f64().filter(|depth| *depth >= 0.0)).map(|(members, depth)| {
        let mut flat = Vec::new();
        spread(members, depth, &mut flat);
        flat.into()
    }))
}

/// The items of a list in groups with equal keys, in the order of the keys.
pub(super) fn groups(input: &Value, keys: &Value) -> Outcome {
    meter::charge((keys.weight() as usize).saturating_mul(2))?;
    Ok(input.as_list().map(|items| {
        let mut keyed: Vec<_> = keys.items().iter().zip(items).collect();
        keyed.sort_by(|left, right| left.0.cmp(right.0));
        let groups = keyed.chunk_by(|left, right| left.0 == right.0);
        groups.map(|group| group.iter().map(|(_, item)| (*item).clone()).collect::<Value>()).collect()
    }))
}

pub(super) fn delete(input: &Value, paths: &Value) -> Outcome {
    meter::charge(paths.weight() as usize + input.items().len() + input.entries().len())?;
    let (Some(paths), mut found) = (paths.as_list(), Vec::new()) else { return Ok(None) };
    for path in paths {
        let Some(keys) = path.as_list() else { return Ok(None) };
        index::resolve(input, keys, &mut found)?;
    }
    Ok(Some(input.without_paths(&Path::outermost(found))))
}
