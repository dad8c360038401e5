//! Functions on lists.

use std::{collections::BTreeSet, mem};

use driftlens_manifest::Value;

use super::{
    call::{Builtin, Call, CallError, Outcome},
    conversions::texts,
};
use crate::is_true;

pub(super) const FUNCTIONS: &[Builtin] = &[
    ("list tuple", |call| Ok(call.arguments.to_vec().into())),
    ("len", length),
    ("first", |call| Ok(list(call)?.first().cloned().unwrap_or_default())),
    ("last", |call| Ok(list(call)?.last().cloned().unwrap_or_default())),
    ("rest", |call| Ok(list(call)?.split_first().map_or_else(nil_list, |(_, others)| others.to_vec().into()))),
    ("initial", |call| Ok(list(call)?.split_last().map_or_else(nil_list, |(_, others)| others.to_vec().into()))),
    ("reverse", |call| Ok(list(call)?.iter().rev().cloned().collect())),
    ("compact", |call| Ok(list(call)?.iter().filter(|item| is_true(item)).cloned().collect())),
    ("uniq", unique),
    ("without", without),
    ("append push", |call| list_and_item(call).map(|(items, item)| items.iter().chain([item]).cloned().collect())),
    ("prepend", |call| list_and_item(call).map(|(items, item)| [item].into_iter().chain(items).cloned().collect())),
    ("concat", concat),
    ("sortAlpha", sorted),
    ("slice", slice),
    ("has mustHas", has),
];

thread_local! {
    static NIL_LIST: Value = Vec::<Value>::new().into();
}

/// Go's nil slice. It is an empty list but to JSON, and is known by its address.
fn nil_list() -> Value {
    NIL_LIST.with(Value::clone)
}

/// The value as Go writes it in JSON or YAML, where a nil slice is null.
pub fn for_json(value: &Value) -> Value {
    if value.identity() == nil_list().identity() {
        return Value::Null;
    }
    value.map_members(&mut |_, _, member| Some(for_json(member)))
}

/// An integer is not the float of the same value.
fn is_same(left: &Value, right: &Value) -> bool {
    mem::discriminant(left) == mem::discriminant(right) && left == right
}

/// The argument of a function that takes one list.
fn list<'a>(call: &Call<'a, '_>) -> Result<&'a [Value], CallError> {
    call.value()?.as_list().ok_or(CallError::Arguments)
}

fn list_and_item<'a>(call: &Call<'a, '_>) -> Result<(&'a [Value], &'a Value), CallError> {
    let [Value::List(items), item] = call.arguments else { return Err(CallError::Arguments) };
    Ok((items, item))
}

fn length(call: &mut Call) -> Outcome {
    match call.value()? {
        Value::String(text) => Ok(text.len().into()),
        Value::List(items) => Ok(items.len().into()),
        map @ Value::Map(_) => Ok(map.entries().len().into()),
        _ => Err(CallError::Arguments),
    }
}

/// A sort compares each item about log2(n) times, and a comparison is a fraction of a step.
fn pay_sort(call: &mut Call, list: &Value) -> Result<(), CallError> {
    call.pay_walks(list, list.items().len().max(1).ilog2() as usize / 4)
}

fn unique(call: &mut Call) -> Outcome {
    let items = list(call)?;
    pay_sort(call, call.value()?)?;
    let mut seen = BTreeSet::new();
    Ok(items.iter().filter(|item| seen.insert((*item, matches!(item, Value::Float(_))))).cloned().collect())
}

fn without(call: &mut Call) -> Outcome {
    let [list @ Value::List(items), unwanted @ ..] = call.arguments else { return Err(CallError::Arguments) };
    call.pay_walks(list, unwanted.len() / 4)?;
    Ok(items.iter().filter(|item| !unwanted.iter().any(|other| is_same(item, other))).cloned().collect())
}

fn concat(call: &mut Call) -> Outcome {
    if call.arguments.iter().any(|argument| argument.as_list().is_none()) {
        return Err(CallError::Arguments);
    }
    let items = Vec::from_iter(call.arguments.iter().flat_map(Value::items).cloned());
    Ok(if items.is_empty() { nil_list() } else { items.into() })
}

fn sorted(call: &mut Call) -> Outcome {
    let [list @ Value::List(items)] = call.arguments else { return Err(CallError::Unsupported) };
    pay_sort(call, list)?;
    let mut texts = texts(items);
    texts.sort();
    Ok(texts.into_iter().map(Value::from).collect())
}

fn slice(call: &mut Call) -> Outcome {
    let (items, start, end) = match call.arguments {
        [Value::List(items), ..] if items.is_empty() => return Ok(Value::Null),
        [Value::List(items), Value::Int(start)] => (items, *start, items.len() as i64),
        [Value::List(items), Value::Int(start), Value::Int(end)] => (items, *start, *end),
        _ => return Err(CallError::Unsupported),
    };
    let position = |number| usize::try_from(number).map_err(|_| CallError::Unsupported);
    let kept = items.get(position(start)?..position(end)?).ok_or(CallError::Unsupported)?;
    Ok(kept.to_vec().into())
}

fn has(call: &mut Call) -> Outcome {
    let [wanted, list @ (Value::List(_) | Value::Null)] = call.arguments else { return Err(CallError::Arguments) };
    Ok(list.items().iter().any(|item| is_same(item, wanted)).into())
}
