//! The generated Applications' part of a report.

use driftlens_manifest::{Value, to_yaml};
use driftlens_model::GeneratedApplication;

use super::rows;
use crate::{
    compare::differences,
    compare::differences::Change,
    read::App,
    read::appset::Generated,
    support::words::{code, list, unquoted},
};

fn short(value: &Value) -> String {
    code(unquoted(value))
}

fn describe_list_change(field: &str, old: &[Value], new: &[Value]) -> String {
    let only_in = |own: &[Value], other: &[Value]| list(own.iter().filter(|item| !other.contains(item)).map(short));
    match (only_in(new, old).as_str(), only_in(old, new).as_str()) {
        ("", "") => format!("Reorders {field}."),
        (added, "") => format!("Adds {added} to {field}."),
        ("", dropped) => format!("Drops {dropped} from {field}."),
        (added, dropped) => format!("Adds {added} to {field}, and drops {dropped}."),
    }
}

fn describe_change(change: &Change) -> String {
    let field = code(change.route.label());
    match (&change.old, &change.new) {
        _ if change.is_order => format!("Reorders {field}."),
        (Some(Value::List(old)), Some(Value::List(new))) if old.iter().chain(new.iter()).all(Value::is_scalar) => {
            describe_list_change(&field, old, new)
        }
        (Some(old), Some(new)) => format!("Replaces {field}: {} becomes {}.", short(old), short(new)),
        (None, Some(new)) => format!("Sets {field} to {}.", short(new)),
        (_, None) => format!("Removes {field}."),
    }
}

pub(super) fn describe_all(app: &App) -> Vec<GeneratedApplication> {
    let in_use = app.settings.application.generated();
    let describe = |application: &Generated| {
        let changes = differences::between(&application.unpatched, &application.value);
        let is_in_use = in_use.is_some_and(|(_, own)| std::ptr::eq(own, application));
        GeneratedApplication {
            name: application.name().into(),
            metadata: (&application.value["metadata"]).into(),
            spec: (&application.value["spec"]).into(),
            parameters: to_yaml(&application.parameters),
            patch_changes: changes.iter().map(describe_change).collect(),
            is_in_use,
            manifest: is_in_use.then(|| to_yaml(&application.value)),
            rows: is_in_use.then(|| rows::side_by_side(&application.unpatched, &application.value, &[])),
        }
    };
    app.inputs.configuration.sets().flat_map(|set| &set.applications).map(describe).collect()
}
