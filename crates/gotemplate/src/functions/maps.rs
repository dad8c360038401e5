//! Functions on maps, and Go's own `index`.

use driftlens_manifest::Value;

use super::call::{Builtin, Call, CallError, Outcome};
use crate::{ErrorKind, format};

pub(super) const FUNCTIONS: &[Builtin] = &[
    ("index", index),
    ("dict", dictionary),
    ("keys", keys),
    ("hasKey", |call| Ok(member(call)?.is_some().into())),
    ("get", |call| Ok(member(call)?.cloned().unwrap_or_else(|| "".into()))),
    ("pick", |call| filter_keys(call, |is_listed| is_listed)),
    ("omit", |call| filter_keys(call, |is_listed| !is_listed)),
    ("dig", dig),
];

/// sprig's functions for maps take `map[string]any` alone.
fn refuse_string_map(call: &Call, map: &Value) -> Result<(), CallError> {
    if call.environment.string_maps.has(map) {
        return Err(ErrorKind::StringMap { function: call.name.into() }.into());
    }
    Ok(())
}

fn index(call: &mut Call) -> Outcome {
    let [collection, keys @ ..] = call.arguments else { return Err(CallError::Arguments) };
    if collection.is_null() {
        return Err(CallError::Arguments);
    }
    let item = |value: Value, key: &Value| match (&value, key) {
        (Value::Map(_), Value::String(key)) if call.environment.string_maps.has(&value) => {
            Some(value[&**key].text().into())
        }
        (Value::Map(_), Value::String(key)) => Some(value[&**key].clone()),
        (Value::List(items), Value::Int(at)) => items.get(usize::try_from(*at).ok()?).cloned(),
        (Value::String(text), Value::Int(at)) => {
            Some(Value::Int(i64::from(*text.as_bytes().get(usize::try_from(*at).ok()?)?)))
        }
        _ => None,
    };
    keys.iter().try_fold(collection.clone(), item).ok_or(CallError::Arguments)
}

/// A key without a value gets an empty string.
fn dictionary(call: &mut Call) -> Outcome {
    let entry = |pair: &[Value]| (format::display(&pair[0]), pair.get(1).cloned().unwrap_or_else(|| "".into()));
    Ok(call.arguments.chunks(2).map(entry).collect())
}

/// Go gives them in any order, so a template sorts them.
fn keys(call: &mut Call) -> Outcome {
    let [map @ Value::Map(_)] = call.arguments else { return Err(CallError::Unsupported) };
    refuse_string_map(call, map)?;
    Ok(map.entries().iter().map(|(key, _)| Value::String(key.clone())).collect())
}

fn member<'a>(call: &Call<'a, '_>) -> Result<Option<&'a Value>, CallError> {
    let [map @ (Value::Map(_) | Value::Null), Value::String(key)] = call.arguments else {
        return Err(CallError::Arguments);
    };
    refuse_string_map(call, map)?;
    Ok(map.get(key))
}

fn filter_keys(call: &mut Call, keeps: fn(bool) -> bool) -> Outcome {
    let [map @ Value::Map(_), keys @ ..] = call.arguments else { return Err(CallError::Unsupported) };
    refuse_string_map(call, map)?;
    let keys: Vec<_> = keys.iter().map(Value::as_str).collect::<Option<_>>().ok_or(CallError::Arguments)?;
    call.pay_walks(map, keys.len() / 4)?;
    Ok(map.entries().iter().filter(|(key, _)| keeps(keys.contains(&&**key))).cloned().collect())
}

/// `dig "a" "b" fallback map`.
fn dig(call: &mut Call) -> Outcome {
    let [keys @ .., fallback, map] = call.arguments else { return Err(CallError::Arguments) };
    if keys.is_empty() || keys.iter().any(|key| key.as_str().is_none()) {
        return Err(CallError::Arguments);
    }
    let mut reached = map;
    for key in keys {
        refuse_string_map(call, reached)?;
        match reached.as_map().ok_or(CallError::Unsupported)?.get(key.text()) {
            Some(member) => reached = member,
            None => return Ok(fallback.clone()),
        }
    }
    Ok(reached.clone())
}
