//! The OpenAPI keywords about types, collections and alternatives.

use std::collections::BTreeMap;

use driftlens_manifest::{Value, to_json};

use super::{
    cel,
    node::{Node, list_key},
    outcome::{Obstacle, Outcome},
    scalars,
};
use crate::validation::{
    field::{Field, as_json},
    refusal::{Cause, ErrorType, Violation},
};

pub(super) fn check(node: &Node<'_>, outcome: &mut Outcome) {
    let Node { field, schema, .. } = node;
    if node.is_unchanged || outcome.is_full() || (field.value.is_null() && schema["nullable"].as_bool() == Some(true)) {
        return;
    }
    if !cel::pay(1 + schema["enum"].items().len() + schema["required"].items().len()) {
        return outcome.skip(field, "the rest of the schema", Obstacle::OutOfSteps);
    }
    outcome.violations.extend(wrong_type(field, schema));
    if field.value.is_null() {
        return outcome.violations.extend(not_listed(field, schema));
    }
    alternatives(node, outcome);
    scalars::check(field, schema, outcome);
    outcome.violations.extend(not_listed(field, schema));
    sizes(field, schema, outcome);
    for child in node.children() {
        check(&child, outcome);
    }
    if field.value.as_map().is_some() {
        let embedded = schema["x-kubernetes-embedded-resource"].as_bool() == Some(true);
        let identity: &[&str] = if embedded { &["apiVersion", "kind"] } else { &[] };
        let required = schema["required"].items().iter().map(Value::text).chain(identity.iter().copied());
        let missing = required.filter(|key| field.value.get(key).is_none());
        outcome.violations.extend(missing.map(|key| field.key(key).required("")));
    }
    repeated_items(field, schema, outcome);
}

fn wrong_type(field: &Field<'_>, schema: &Value) -> Option<Violation> {
    let is_either = schema["x-kubernetes-int-or-string"].as_bool() == Some(true);
    let expected = if is_either { "integer,string" } else { schema["type"].as_str()? };
    let actual = match field.value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Int(_) => "integer",
        Value::Float(_) => "number",
        Value::String(_) => "string",
        Value::List(_) => "array",
        Value::Map(_) => "object",
    };
    if expected.split(',').any(|name| name == actual || (name == "number" && actual == "integer")) {
        return None;
    }
    let detail = format!("{} in body must be of type {expected}: {actual:?}", field.name());
    Some(field.violation(ErrorType::WrongType, detail).showing(format!("{actual:?}")))
}

fn not_listed(field: &Field<'_>, schema: &Value) -> Option<Violation> {
    let listed = schema["enum"].items();
    if listed.is_empty() || listed.contains(field.value) {
        return None;
    }
    let spelt: Vec<_> =
        listed.iter().map(|value| value.as_str().map_or_else(|| to_json(value), str::to_owned)).collect();
    Some(field.unsupported(&spelt))
}

fn sizes(field: &Field<'_>, schema: &Value, outcome: &mut Outcome) {
    let (size, least, most, noun) = match field.value {
        Value::List(items) => (items.len(), "minItems", "maxItems", "items"),
        Value::Map(_) => (field.value.entries().len(), "minProperties", "maxProperties", "properties"),
        _ => return,
    };
    if let Some(least) = schema[least].as_i64().filter(|least| (size as i64) < *least) {
        let detail = format!("{} in body should have at least {least} {noun}", field.name());
        outcome.add(field.invalid(detail).showing(size.to_string()));
    }
    if let Some(most) = schema[most].as_i64().filter(|most| (size as i64) > *most) {
        let detail = format!("must have at most {most} {}", if most == 1 { "item" } else { "items" });
        outcome.add(field.violation(ErrorType::TooMany, detail).showing(size.to_string()));
    }
}

fn repeated_items(list: &Field<'_>, schema: &Value, outcome: &mut Outcome) {
    let list_type = schema["x-kubernetes-list-type"].text();
    if list_type != "set" && list_type != "map" {
        return;
    }
    let mut firsts = BTreeMap::new();
    for item in list.members() {
        let key = list_key(schema, item.value).unwrap_or_else(|| item.value.clone());
        if let Some(first) = firsts.insert(key.clone(), item.clone()) {
            outcome.add(item.duplicate_of(&first).showing(as_json(&key)));
        }
    }
}

/// `allOf`, `anyOf`, `oneOf` and `not`. If any branch cannot be checked, none of them counts.
fn alternatives(node: &Node<'_>, outcome: &mut Outcome) {
    for keyword in ["anyOf", "oneOf", "allOf", "not"] {
        let Some(listed) = node.schema.get(keyword) else { continue };
        let branches = listed.as_list().unwrap_or(std::slice::from_ref(listed));
        let mut results: Vec<_> = branches.iter().map(|schema| try_branch(node, schema)).collect();
        if let Some(unchecked) = results.iter_mut().find_map(|result| result.unchecked.pop()) {
            outcome.unchecked.push(unchecked);
            continue;
        }
        let valid = results.iter().filter(|result| result.violations.is_empty()).count();
        let Some(demand) = unmet_demand(keyword, valid, branches.len()) else { continue };
        let mut failed: Vec<_> = results.into_iter().map(|result| result.violations).collect();
        if keyword != "allOf" {
            // The server explains with the branch that came nearest.
            failed.sort_by_key(Vec::len);
            failed.truncate(1);
        }
        let reasons = failed.concat();
        let cause = if reasons.is_empty() { Cause::Invalid } else { Cause::Consequence };
        let summary = node.field.invalid(format!("{:?} {demand}", node.field.name()));
        outcome.add(summary.named("").showing(r#""""#).because(cause));
        outcome.violations.extend(reasons);
    }
}

fn try_branch<'a>(node: &Node<'a>, schema: &'a Value) -> Outcome {
    let mut outcome = Outcome::default();
    if cel::pay(node.field.value.items().len() + node.field.value.entries().len()) {
        check(&Node { schema, old: None, ..node.clone() }, &mut outcome);
    } else {
        outcome.skip(&node.field, "the rest of the schema", Obstacle::OutOfSteps);
    }
    outcome
}

fn unmet_demand(keyword: &str, valid: usize, branches: usize) -> Option<String> {
    const ONE: &str = "must validate one and only one schema (oneOf). Found";
    Some(match (keyword, valid) {
        _ if branches == 0 => return None,
        ("anyOf", 0) => "must validate at least one schema (anyOf)".to_owned(),
        ("oneOf", 0) => format!("{ONE} none valid"),
        ("oneOf", 2..) => format!("{ONE} {valid} valid alternatives"),
        ("allOf", 0) => "must validate all the schemas (allOf). None validated".to_owned(),
        ("allOf", _) if valid < branches => "must validate all the schemas (allOf)".to_owned(),
        ("not", 1) => "must not validate the schema (not)".to_owned(),
        _ => return None,
    })
}
