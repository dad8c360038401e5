//! Adds to a typical object what a rule asks for, as far as its kind can have that.

use driftlens_kube::schema::{Scalar, Type};
use driftlens_manifest::Value;

use crate::erase::rule_path::{Part, Select};

/// A list is not filled up to a later position than this.
const LAST_INDEX: usize = 15;

const EXAMPLE: &str = "example";

/// Some value of a type. `unknown` stands where the type is not known.
fn sample(value_type: &Type, unknown: &Value) -> Value {
    match value_type.resolved() {
        Type::Scalar(Scalar::Integer | Scalar::Number | Scalar::IntOrString) => Value::Int(1),
        Type::Scalar(Scalar::Boolean) => Value::Bool(true),
        Type::Scalar(Scalar::Quantity) => "1".into(),
        Type::Scalar(_) => EXAMPLE.into(),
        Type::List(list) => vec![sample(&list.item, unknown)].into(),
        Type::Map(map) => match &map.others {
            Some(others) => Value::from_iter([(EXAMPLE, sample(others, unknown))]),
            None => Value::empty_map(),
        },
        Type::Any | Type::Named(_) => unknown.clone(),
    }
}

/// What is put at the end of a path.
pub(super) enum End {
    /// Any value, unless there is one.
    Something,
    /// The same, but a map where the type is not known, since the rule goes on from there.
    Map,
    Exactly(Value),
}

impl End {
    fn fill(&self, value: &Value, value_type: &Type) -> Value {
        match self {
            Self::Exactly(wanted) => wanted.clone(),
            _ if !value.is_null() => value.clone(),
            Self::Something => sample(value_type, &EXAMPLE.into()),
            Self::Map => sample(value_type, &Value::from_iter([(EXAMPLE, Value::from(EXAMPLE))])),
        }
    }
}

pub(super) fn grow(value: &Value, value_type: &Type, parts: &[Part], end: &End) -> Value {
    let Some((part, rest)) = parts.split_first() else { return end.fill(value, value_type) };
    let is_open = matches!(value_type, Type::Any) && value.is_null();
    let is_list = matches!(value_type, Type::List(_)) || value.as_list().is_some();
    let grown = match part {
        Part::Select(select) => Some(grow(&passing(value, value_type, select), value_type, rest, end)),
        Part::Key(key) => grow_member(value, value_type, key, rest, end),
        Part::Index(index) if is_list || is_open => grow_item(value, &value_type.item(), *index, rest, end),
        Part::Index(index) => grow_member(value, value_type, &index.to_string(), rest, end),
        Part::Each if is_list || is_open => Some(grow_items(value, &value_type.item(), rest, end)),
        Part::Each => None,
    };
    grown.unwrap_or_else(|| End::Something.fill(value, value_type))
}

fn grow_member(map: &Value, map_type: &Type, key: &str, rest: &[Part], end: &End) -> Option<Value> {
    let member_type = match map_type {
        Type::Map(fields) => fields.member(key)?,
        Type::Any if map.is_null() || map.as_map().is_some() => Type::Any,
        _ => return None,
    };
    Some(map.with(&[key], grow(&map[key], &member_type, rest, end)))
}

fn grow_item(list: &Value, item_type: &Type, index: i64, rest: &[Part], end: &End) -> Option<Value> {
    let mut items = list.items().to_vec();
    let index = usize::try_from(index).unwrap_or(items.len().saturating_sub(1));
    if index > LAST_INDEX {
        return None;
    }
    let filler = items.last().cloned().unwrap_or_else(|| grow(&Value::Null, item_type, rest, end));
    items.resize(items.len().max(index + 1), filler);
    items[index] = grow(&items[index], item_type, rest, end);
    Some(items.into())
}

fn grow_items(list: &Value, item_type: &Type, rest: &[Part], end: &End) -> Value {
    let mut items = list.items().to_vec();
    if let [Part::Select(select), inside @ ..] = rest {
        let at = items.iter().position(|item| passing(item, item_type, select) == *item).unwrap_or(items.len());
        if at == items.len() {
            // An item that is erased whole is usually injected, and nothing says what else it has.
            items.push(if inside.is_empty() { Value::Null } else { items.first().cloned().unwrap_or_default() });
        }
        items[at] = grow(&items[at], item_type, rest, end);
        return items.into();
    }
    if items.is_empty() {
        items.push(Value::Null);
    }
    // Items that differ in the next key were written so, and stay so.
    let has_next = |item: &Value| rest.first().and_then(Part::key).is_some_and(|key| item.get(key).is_some());
    let differs = items.iter().any(has_next);
    let grown = |item: &Value| if differs && !has_next(item) { item.clone() } else { grow(item, item_type, rest, end) };
    items.iter().map(grown).collect()
}

/// The value, changed so that it passes a condition. An object never changes its kind.
fn passing(value: &Value, value_type: &Type, select: &Select) -> Value {
    let mut changed = value.clone();
    for (parts, wanted) in select.passed_by.iter().flatten() {
        let is_type_field = matches!(parts.first().and_then(Part::key), Some("kind" | "apiVersion"));
        if is_type_field && value.get("metadata").is_some() {
            continue;
        }
        let end = if wanted.is_null() { End::Something } else { End::Exactly(wanted.clone()) };
        changed = grow(&changed, value_type, parts, &end);
    }
    changed
}
