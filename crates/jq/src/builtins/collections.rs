//! Built-in functions on lists and maps. Each gives `None` for an input or an argument of the wrong type.

use driftlens_manifest::{Path, Step, Value};

use crate::{arithmetic, error::Result, index, meter, text::to_text};

/// The members of a list or a map.
fn members(input: &Value) -> Result<Option<Vec<&Value>>> {
    if input.is_scalar() {
        return Ok(None);
    }
    meter::charge(input.items().len() + input.entries().len())?;
    Ok(Some(input.members().map(|(_, member)| member).collect()))
}

pub(super) fn keys(input: &Value) -> Result<Option<Value>> {
    if input.is_scalar() {
        return Ok(None);
    }
    meter::charge_copy(input)?;
    let key = |(step, _)| match step {
        Step::Key(key) => Value::String(key),
        Step::Index(index) => index.into(),
    };
    Ok(Some(input.members().map(key).collect()))
}

pub(super) fn has(input: &Value, key: &Value) -> Option<Value> {
    let is_there = match input {
        Value::Null => false,
        Value::Map(map) => map.get(key.as_str()?).is_some(),
        Value::List(items) => (0..items.len() as i64).contains(&(key.as_f64()? as i64)),
        _ => return None,
    };
    Some(is_there.into())
}

pub(super) fn reverse(input: &Value) -> Result<Option<Value>> {
    meter::charge_copy(input)?;
    Ok(input.as_list().map(|items| items.iter().rev().cloned().collect()))
}

pub(super) fn contains(whole: &Value, part: &Value) -> Result<Option<bool>> {
    meter::charge(1 + (whole.text().len() + part.text().len()) / 16)?;
    Ok(match (whole, part) {
        (Value::String(whole), Value::String(part)) => Some(whole.contains(&**part)),
        (Value::List(items), Value::List(parts)) => Some(list_contains(items, parts)?),
        (Value::Map(_), Value::Map(_)) => Some(map_contains(whole, part)?),
        (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => Some(whole == part),
        _ => (whole == part).then_some(true),
    })
}

fn list_contains(items: &[Value], parts: &[Value]) -> Result<bool> {
    'parts: for part in parts {
        for item in items {
            if contains(item, part)? == Some(true) {
                continue 'parts;
            }
        }
        return Ok(false);
    }
    Ok(true)
}

fn map_contains(whole: &Value, part: &Value) -> Result<bool> {
    for (key, wanted) in part.entries() {
        meter::charge(key.len() / 64)?;
        let Some(member) = whole.get(key) else { return Ok(false) };
        if contains(member, wanted)? != Some(true) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn indices(input: &Value, wanted: &Value) -> Result<Option<Value>> {
    Ok(match (input, wanted) {
        (Value::Null, _) => Some(Value::Null),
        (Value::List(_), Value::List(_)) => Some(index::lookup(input, wanted)?),
        (Value::List(_), _) => Some(index::lookup(input, &vec![wanted.clone()].into())?),
        (Value::String(text), Value::String(part)) => {
            meter::charge((text.len() / 4).saturating_mul(wanted.weight() as usize))?;
            Some(index::occurrences(&Vec::from_iter(text.chars()), &Vec::from_iter(part.chars())))
        }
        _ => None,
    })
}

pub(super) fn add(input: &Value) -> Result<Option<Value>> {
    members(input)?.map(|members| sum(&members)).transpose()
}

/// Adds in halves, so that joining many strings or lists is not quadratic.
fn sum(members: &[&Value]) -> Result<Value> {
    match members {
        [] => Ok(Value::Null),
        [only] => Ok((*only).clone()),
        _ => {
            let (left, right) = members.split_at(members.len() / 2);
            arithmetic::add(&sum(left)?, &sum(right)?)
        }
    }
}

pub(super) fn join(input: &Value, separator: &Value) -> Result<Option<Value>> {
    let Some(members) = members(input)? else { return Ok(None) };
    let can_separate = members.len() <= 1 || matches!(separator, Value::Null | Value::String(_));
    if !can_separate || !members.iter().all(|member| member.is_scalar()) {
        return Ok(None);
    }
    let mut texts = Vec::new();
    let mut bytes = separator.text().len().saturating_mul(members.len());
    for member in members {
        let text = if member.is_null() { "".into() } else { to_text(member)? };
        bytes = bytes.saturating_add(text.len());
        texts.push(text);
    }
    meter::charge_bytes(bytes)?;
    Ok(Some(texts.join(separator.text()).into()))
}

pub(super) fn flatten(input: &Value, depth: &Value) -> Result<Option<Value>> {
    meter::charge(input.weight() as usize)?;
    let Some(members) = members(input)? else { return Ok(None) };
    let Some(depth) = depth.as_f64().filter(|depth| *depth >= 0.0) else { return Ok(None) };
    let mut flat = Vec::new();
    for member in members {
        spread(member, depth, &mut flat);
    }
    Ok(Some(flat.into()))
}

fn spread(value: &Value, depth: f64, flat: &mut Vec<Value>) {
    match value {
        Value::List(items) if depth != 0.0 => {
            for item in items.iter() {
                spread(item, depth - 1.0, flat);
            }
        }
        _ => flat.push(value.clone()),
    }
}

/// The items of a list in groups with equal keys, in the order of the keys.
pub(super) fn groups(input: &Value, keys: &Value) -> Result<Option<Value>> {
    let Some(items) = input.as_list() else { return Ok(None) };
    // A sort compares each key about log2(n) times.
    meter::charge_walks(keys, 4 + items.len().max(1).ilog2() as usize)?;
    let mut keyed: Vec<_> = keys.items().iter().zip(items).collect();
    keyed.sort_by_key(|(key, _)| *key);
    let groups = keyed.chunk_by(|(left, _), (right, _)| left == right);
    Ok(Some(groups.map(|group| group.iter().map(|(_, item)| (*item).clone()).collect::<Value>()).collect()))
}

pub(super) fn delete(input: &Value, paths: &Value) -> Result<Option<Value>> {
    meter::charge(paths.weight() as usize)?;
    let Some(paths) = paths.as_list() else { return Ok(None) };
    let mut found = Vec::new();
    for path in paths {
        let Some(keys) = path.as_list() else { return Ok(None) };
        index::resolve(input, keys, &mut found)?;
    }
    let removed = Path::outermost(found);
    charge_parents(input, &removed)?;
    Ok(Some(input.without_paths(&removed)))
}

/// Pays for one copy of each collection on the way to any of these sorted paths.
fn charge_parents(document: &Value, paths: &[Path]) -> Result<()> {
    let mut previous: Option<&Path> = None;
    for path in paths {
        let shared_steps =
            previous.map(|previous| previous.iter().zip(path.iter()).take_while(|(old, new)| old == new).count());
        let mut parent = document;
        for (depth, step) in path.iter().enumerate() {
            if shared_steps.is_none_or(|shared| depth > shared) {
                meter::charge_copy(parent)?;
            }
            parent = parent.step(step).unwrap_or(&Value::Null);
        }
        previous = Some(path);
    }
    Ok(())
}
