//! The generated Applications' part of a report.

use driftlens_manifest::{Value, to_yaml};
use driftlens_model::GeneratedApplication;

use super::Generated;
use crate::{
    compare::{differences, rows},
    rules::Settings,
    words::{code, list},
};

fn describe(change: &differences::Change) -> String {
    let short = |value: &Value| code(value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    let field = code(change.route.label());
    match (&change.old, &change.new) {
        _ if change.is_order => format!("Reorders {field}."),
        (Some(Value::List(old)), Some(Value::List(new))) if old.iter().chain(new.iter()).all(Value::is_scalar) => {
            let only_in =
                |own: &[Value], other: &[Value]| list(own.iter().filter(|item| !other.contains(item)).map(short));
            match (only_in(new, old), only_in(old, new)) {
                (added, dropped) if added.is_empty() && dropped.is_empty() => format!("Reorders {field}."),
                (added, dropped) if dropped.is_empty() => format!("Adds {added} to {field}."),
                (added, dropped) if added.is_empty() => format!("Drops {dropped} from {field}."),
                (added, dropped) => format!("Adds {added} to {field}, and drops {dropped}."),
            }
        }
        (Some(old), Some(new)) => format!("Replaces {field}: {} becomes {}.", short(old), short(new)),
        (None, Some(new)) => format!("Sets {field} to {}.", short(new)),
        (_, None) => format!("Removes {field}."),
    }
}

pub(crate) fn applications(settings: &Settings) -> Vec<GeneratedApplication> {
    let in_use = settings.application.generated();
    let describe_one = |application: &Generated| {
        let changes = differences::between(&application.unpatched, &application.value);
        let is_in_use = in_use.is_some_and(|(_, own)| std::ptr::eq(own, application));
        GeneratedApplication {
            name: application.name().into(),
            metadata: (&application.value["metadata"]).into(),
            spec: (&application.value["spec"]).into(),
            parameters: to_yaml(&application.parameters),
            patch_changes: changes.iter().map(describe).collect(),
            is_in_use,
            manifest: is_in_use.then(|| to_yaml(&application.value)),
            rows: is_in_use.then(|| rows::side_by_side(&application.unpatched, &application.value, &[])),
        }
    };
    settings.sets.iter().flat_map(|set| &set.applications).map(describe_one).collect()
}
