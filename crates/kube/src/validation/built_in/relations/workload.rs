//! Selectors against templates, and the pace of rollouts and scaling.

use driftlens_manifest::Value;

use super::Context;
use crate::validation::{
    field::{Field, as_json},
    formats,
    refusal::{Cause, Violation},
};

pub(super) fn selects_template(spec: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let selector = spec.key("selector");
    let labels = spec.get("template.metadata.labels");
    let kind = context.update.object["kind"].text().to_lowercase();
    if selector.is_set() && !selector.value.has_members() && kind != "job" {
        let detail = format!("empty selector is invalid for {}", kind.replace("replicaset", "deployment"));
        return vec![selector.invalid(detail).showing("{}")];
    }
    if selector.is_set() && selects(selector.value, labels.value) {
        return Vec::new();
    }
    let cause = if !selector.is_set() {
        Cause::Consequence
    } else if labels.is_set() {
        Cause::Invalid
    } else {
        Cause::Missing
    };
    let violation = labels.invalid("`selector` does not match template `labels`").showing(as_json(labels.value));
    vec![violation.beside(&selector.path).because(cause)]
}

fn selects(selector: &Value, labels: &Value) -> bool {
    let meets = |requirement: &Value| {
        let label = labels.get(requirement["key"].text());
        let is_listed = label.is_some_and(|value| requirement["values"].items().contains(value));
        match requirement["operator"].text() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => label.is_some(),
            "DoesNotExist" => label.is_none(),
            _ => true,
        }
    };
    selector["matchLabels"].entries().iter().all(|(key, value)| labels.get(key) == Some(value))
        && selector["matchExpressions"].items().iter().all(meets)
}

/// The server takes a text that is no percentage for the number that it spells, and otherwise for zero.
fn is_zero(amount: &Field<'_>) -> bool {
    let spelt = || formats::percentage(amount.value).or_else(|| amount.text().parse().ok()).unwrap_or(0);
    amount.value.as_i64().map_or_else(|| spelt() == 0, |number| number == 0)
}

fn in_format(field: &Field<'_>, format: formats::Format) -> Vec<Violation> {
    format(field.value).into_iter().map(|complaint| field.invalid(complaint)).collect()
}

pub(super) fn deployment_pace(rolling_update: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let [unavailable, surge] = ["maxUnavailable", "maxSurge"].map(|key| rolling_update.key(key));
    let mut found = [in_format(&unavailable, formats::share), in_format(&surge, formats::amount)].concat();
    if is_zero(&unavailable) && is_zero(&surge) {
        found.push(unavailable.invalid("may not be 0 when `maxSurge` is 0").beside(&surge.path));
    }
    found
}

pub(super) fn daemon_pace(rolling_update: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let [unavailable, surge] = ["maxUnavailable", "maxSurge"].map(|key| rolling_update.key(key));
    let mut found = [in_format(&unavailable, formats::share), in_format(&surge, formats::share)].concat();
    if is_zero(&unavailable) && is_zero(&surge) {
        found.push(unavailable.required("cannot be 0 when maxSurge is 0").beside(&surge.path).because(Cause::Invalid));
    } else if !is_zero(&unavailable) && !is_zero(&surge) {
        found.push(surge.invalid("may not be set when maxUnavailable is non-zero").beside(&unavailable.path));
    }
    found
}

pub(super) fn progress_deadline(spec: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let [deadline, ready] = ["progressDeadlineSeconds", "minReadySeconds"].map(|key| spec.key(key));
    if deadline.value.as_i64().is_some_and(|seconds| seconds <= ready.value.as_i64().unwrap_or(0)) {
        return vec![deadline.invalid("must be greater than minReadySeconds").beside(&ready.path)];
    }
    Vec::new()
}

pub(super) fn replica_bounds(spec: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let [least, most] = ["minReplicas", "maxReplicas"].map(|key| spec.key(key));
    if most.value.as_i64() < least.value.as_i64() {
        return vec![most.invalid("must be greater than or equal to `minReplicas`").beside(&least.path)];
    }
    Vec::new()
}
