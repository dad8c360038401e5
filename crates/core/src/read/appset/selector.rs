//! Label selectors, and the flat form of parameters that they look at.

use driftlens_gotemplate::{display, with_floats};
use driftlens_manifest::Value;

use super::{SetProblem, names::is_label_key};
use crate::support::words::code;

/// Nested values as strings under dotted keys, which is all that the old syntax and selectors can see.
pub(super) fn flatten(value: &Value) -> Value {
    fn visit(value: &Value, prefix: &str, flat: &mut Vec<(String, Value)>) {
        for (step, member) in value.members() {
            let key = format!("{prefix}{}", step.key().map_or_else(|| step.to_string(), str::to_owned));
            if member.is_scalar() {
                flat.push((key, display(&with_floats(member)).into()))
            } else {
                visit(member, &(key + "."), flat)
            }
        }
    }
    let mut flat = Vec::new();
    visit(value, "", &mut flat);
    flat.into_iter().collect()
}

/// The parameters as a selector sees them. A path's `segments` are a `[]string`, which Argo CD prints whole.
pub(super) fn as_labels(parameters: &Value) -> Value {
    fn with_printed_segments(value: &Value) -> Value {
        if value.get("basenameNormalized").is_some() && value["segments"].as_list().is_some() {
            return value.with(&["segments"], display(&value["segments"]));
        }
        value.map_members(&mut |_, _, member| Some(with_printed_segments(member)))
    }
    flatten(&with_printed_segments(parameters))
}

/// Refuses what Kubernetes cannot make a selector of.
pub(super) fn validate(selector: &Value) -> Result<(), SetProblem> {
    let of_labels = selector["matchLabels"].entries().iter().map(|(key, _)| &**key);
    let of_expressions = selector["matchExpressions"].items().iter().map(|expression| expression["key"].text());
    if let Some(key) = of_labels.chain(of_expressions).find(|key| !is_label_key(key)) {
        return Err(SetProblem::refused(format!("a selector's key must be fit for a label, and {} is not", code(key))));
    }
    let is_valid = |expression: &Value| match expression["operator"].text() {
        "In" | "NotIn" => !expression["values"].items().is_empty(),
        "Exists" | "DoesNotExist" => expression["values"].items().is_empty(),
        _ => false,
    };
    let why = "a selector's operator must be `In` or `NotIn` with values, or `Exists` or `DoesNotExist` without";
    if selector["matchExpressions"].items().iter().all(is_valid) { Ok(()) } else { Err(SetProblem::refused(why)) }
}

pub(super) fn matches_selector(selector: &Value, labels: &Value) -> bool {
    let holds = |expression: &Value| {
        let label = labels.get(expression["key"].text());
        let is_listed = label.is_some_and(|label| expression["values"].items().contains(label));
        match expression["operator"].text() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            operator => label.is_some() == (operator == "Exists"),
        }
    };
    selector["matchLabels"].entries().iter().all(|(key, value)| labels.get(key) == Some(value))
        && selector["matchExpressions"].items().iter().all(holds)
}
