//! What the ApplicationSet controller does to an Application that someone has changed.
//!
//! It erases what `ignoreApplicationDifferences` names from both copies, and sends a JSON merge patch from what is left
//! of the live one to what is left of the generated one. Such a patch replaces a list whole, ignored fields included.

use driftlens_jq::Failure;
use driftlens_manifest::Value;
use driftlens_model::RuleType;

use crate::{
    erase::Runner,
    read::appset::{ApplicationSet, Generated, as_stored},
};

const KEPT_ANNOTATIONS: [&str; 3] =
    ["notified.notifications.argoproj.io", "argocd.argoproj.io/refresh", "argocd.argoproj.io/hydrate"];
const KEPT_FINALIZERS: [&str; 2] =
    ["pre-delete-finalizer.argocd.argoproj.io", "post-delete-finalizer.argocd.argoproj.io"];

/// The parts of an Application that the controller sets.
pub(crate) struct Reconciled {
    pub(crate) before: Value,
    pub(crate) generated: Value,
    pub(crate) after: Value,
}

/// Why there is no answer, each with the expression at fault.
pub(crate) enum ReconcileError {
    DoesNotCompile(String),
    Unknown(String),
}

/// The generated Application, with what the controller always takes from the live one.
fn with_preserved(set: &ApplicationSet, generated: &Value, live: &Value) -> Value {
    let listed = |map: &str| Vec::from_iter(set.spec.value()["preservedFields"][map].items().iter().map(Value::text));
    let mut wanted = generated.clone();
    for (map, keys) in
        [("annotations", [listed("annotations"), KEPT_ANNOTATIONS.to_vec()].concat()), ("labels", listed("labels"))]
    {
        for key in keys {
            if let Some(value) = live["metadata"][map].get(key) {
                wanted = wanted.with(&["metadata", map, key], value.clone());
            }
        }
    }
    let mut finalizers = generated["metadata"]["finalizers"].items().to_vec();
    for start in KEPT_FINALIZERS {
        finalizers
            .extend(live["metadata"]["finalizers"].items().iter().filter(|own| own.text().starts_with(start)).cloned());
    }
    if finalizers.is_empty() { wanted } else { wanted.with(&["metadata", "finalizers"], finalizers) }
}

fn without_ignored(
    set: &ApplicationSet,
    name: &str,
    application: &Value,
    runner: &Runner,
) -> Result<Value, ReconcileError> {
    let mut rest = application.clone();
    for entry in set.spec.value()["ignoreApplicationDifferences"].items() {
        let is_selected = entry["name"].text().is_empty() || entry["name"].text() == name;
        for rule_type in [RuleType::JsonPointer, RuleType::JqPathExpression] {
            for text in entry[rule_type.list_name()].items().iter().map(Value::text) {
                if rule_type == RuleType::JqPathExpression && matches!(runner.compile(text), Err(Failure::Invalid(_))) {
                    return Err(ReconcileError::DoesNotCompile(text.into()));
                }
                if !is_selected {
                    continue;
                }
                let run = runner.run(rule_type, text, &rest);
                if run.is_unknown() || run.destroys_document() {
                    return Err(ReconcileError::Unknown(text.into()));
                }
                rest = run.output(&rest);
            }
        }
    }
    Ok(rest)
}

/// Whether the set's own policy lets the controller change an Application that exists.
pub(crate) fn may_update(set: &ApplicationSet) -> bool {
    !matches!(set.spec.value()["syncPolicy"]["applicationsSync"].text(), "create-only" | "create-delete")
}

pub(crate) fn reconcile(
    set: &ApplicationSet,
    own: &Generated,
    live: &Value,
    runner: &Runner,
) -> Result<Reconciled, ReconcileError> {
    let before = as_stored(&live.with(&["metadata", "namespace"], own.value["metadata"]["namespace"].clone()));
    let generated = with_preserved(set, &as_stored(&own.value), &before);
    let from = without_ignored(set, own.name(), &before, runner)?;
    let to = without_ignored(set, own.name(), &generated, runner)?;
    let after = if may_update(set) { as_stored(&patched(&before, &from, &to)) } else { before.clone() };
    Ok(Reconciled { before, generated, after })
}

/// What the merge patch from `from` to `to` makes of `live`. All three are maps, or absent.
fn patched(live: &Value, from: &Value, to: &Value) -> Value {
    let mut result = live.to_map();
    for (key, _) in from.entries().iter().filter(|(key, _)| to.get(key).is_none()) {
        result.remove(key);
    }
    for (key, wanted) in to.entries().iter().filter(|(key, wanted)| from[&**key] != *wanted) {
        let is_merged = wanted.as_map().is_some();
        result.insert(key, if is_merged { patched(&live[&**key], &from[&**key], wanted) } else { wanted.clone() });
    }
    result.into()
}
