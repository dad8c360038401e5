//! Compares documents as the cases were recorded.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

/// What the API server and kubectl keep for themselves, which no case compares.
const BOOKKEEPING: [&str; 5] = [
    "/metadata/managedFields",
    "/metadata/resourceVersion",
    "/metadata/generation",
    "/metadata/creationTimestamp",
    "/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration",
];

fn child(at: &str, key: impl ToString) -> String {
    format!("{at}/{}", key.to_string().replace('~', "~0").replace('/', "~1"))
}

/// Equality in which numbers compare as doubles.
pub fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.as_f64() == right.as_f64(),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len()
                && left.iter().all(|(key, left)| right.get(key).is_some_and(|right| same(left, right)))
        }
        _ => left == right,
    }
}

/// The value at `at` without the nodes at these pointers, which all address the document as it was.
pub fn without(value: &Value, pointers: &[Value], at: &str) -> Value {
    let kept =
        |at: String, value| (!pointers.iter().any(|pointer| *pointer == at)).then(|| without(value, pointers, &at));
    match value {
        Value::Object(map) => map.iter().filter_map(|(key, value)| Some((key, kept(child(at, key), value)?))).collect(),
        Value::Array(items) => {
            items.iter().enumerate().filter_map(|(index, item)| kept(child(at, index), item)).collect()
        }
        scalar => scalar.clone(),
    }
}

/// Drops null and empty members, which Go writes or leaves out by the field's type.
pub fn pruned(value: &Value) -> Value {
    let is_empty = |value: &Value| [Value::Null, json!(""), json!({}), json!([])].contains(value);
    match value {
        Value::Object(map) => {
            map.iter().map(|(key, value)| (key, pruned(value))).filter(|(_, value)| !is_empty(value)).collect()
        }
        Value::Array(items) => items.iter().map(pruned).collect(),
        scalar => scalar.clone(),
    }
}

/// Maps each place that differs to its new scalar, or to a word for a list, a map or nothing.
pub fn changes(old: &Value, new: &Value) -> Value {
    let mut found = Map::new();
    collect_changes(old, new, String::new(), &mut found);
    Value::Object(found)
}

fn collect_changes(old: &Value, new: &Value, at: String, found: &mut Map<String, Value>) {
    if BOOKKEEPING.contains(&at.as_str()) || same(old, new) {
        return;
    }
    let change = match (old, new) {
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                collect_changes(&old[key], &new[key], child(&at, key), found);
            }
            return;
        }
        (Value::Array(before), Value::Array(after)) if before.len() == after.len() => {
            for (index, (old, new)) in before.iter().zip(after).enumerate() {
                collect_changes(old, new, child(&at, index), found);
            }
            return;
        }
        (_, Value::Array(items)) => json!(format!("({} items)", items.len())),
        (_, Value::Object(_)) => json!("(map)"),
        (_, Value::Null) => json!("(gone)"),
        (_, scalar) => scalar.clone(),
    };
    found.insert(at, change);
}

#[test]
fn changes_are_named_as_in_the_cases() {
    let old = json!({"a/b": 1, "same": 2, "list": [1], "item": [1], "gone": 0, "metadata": {"generation": 1}});
    let new = json!({"a/b": true, "same": 2.0, "list": [1, 2], "item": [3], "new": {}, "metadata": {"generation": 2}});
    let want = json!({"/a~1b": true, "/list": "(2 items)", "/item/0": 3, "/gone": "(gone)", "/new": "(map)"});
    assert_eq!(changes(&old, &new), want);
}

#[test]
fn removing_an_item_does_not_shift_the_other_pointers() {
    assert_eq!(without(&json!({"a": [0, 1, 2]}), &[json!("/a/0"), json!("/a/1")], ""), json!({"a": [2]}));
}
