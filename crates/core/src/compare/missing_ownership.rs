//! What the ownership records of a live object may be, where it was printed without its managedFields.
//!
//! The engine works an answer out as if nobody owned anything, and again with the other extreme from here. Where both
//! agree, the records do not matter.

use driftlens_kube::{
    LAST_APPLIED,
    go::UnknownFields,
    ownership::{FieldSet, TypedValue},
    schema::Kind,
    server::{Request, last_applied},
};
use driftlens_manifest::{Value, parse_value};

use super::strategy::MANAGER;
use crate::erase::ActiveRule;

thread_local! {
    static SET_BY_THE_CLUSTER: Value = parse_value(include_str!("../../data/set-by-the-cluster.yaml")).unwrap_or_default();
}

fn lacks_records(live: &Value) -> bool {
    !live.is_null() && live["metadata"]["managedFields"].items().is_empty()
}

fn record(manager: &str, operation: &str, live: &Value, fields: &FieldSet) -> Value {
    Value::from_iter([
        ("manager", manager.into()),
        ("operation", operation.into()),
        ("apiVersion", live["apiVersion"].clone()),
        ("fieldsType", "FieldsV1".into()),
        ("fieldsV1", fields.write()),
    ])
}

/// Live, with every field owned by a manager that a rule trusts. Nothing, if it has records or there is no such rule.
pub(crate) fn owned_by_trusted_managers(live: &Value, kind: &Kind, rules: &[ActiveRule]) -> Option<Value> {
    let rule = rules.iter().find(|rule| rule.is_manager())?;
    if !lacks_records(live) {
        return None;
    }
    let fields = TypedValue::new(live, &kind.root).fields();
    Some(live.with(&["metadata", "managedFields"], vec![record(&rule.text, "Update", live, &fields)]))
}

/// Live, with Argo CD owning all that an earlier version of Git's manifest may have set. Nothing, if it has records
/// or has no such field beyond what Git sets now.
pub(crate) fn owned_by_argocd(live: &Value, target: &Value, kind: &Kind) -> Option<Value> {
    if !lacks_records(live) {
        return None;
    }
    // A last-applied copy shows what was applied. Without one, it may be whatever the cluster does not set by itself.
    let applied = last_applied(live).unwrap_or_else(|| live.clone());
    let applied = SET_BY_THE_CLUSTER.with(|table| {
        let outlines = table.entries().iter().filter(|(heading, _)| is_under_heading(live, heading));
        let applied = applied.without(&["metadata", "annotations", LAST_APPLIED]);
        outlines.fold(applied, |object, (_, outline)| without(&object, outline))
    });
    // A default comes back when it is removed, so its owner does not matter.
    let request = Request { object: target, live: target, kind, manager: MANAGER, unknown: UnknownFields::Drop };
    let changes = TypedValue::new(&request.live_as_read(), &kind.root).changes_to(&applied);
    let in_git = TypedValue::new(target, &kind.root).fields();
    let mut suspects = changes.added;
    suspects.add(&changes.modified);
    suspects.subtract(&in_git);
    if suspects.is_empty() {
        return None;
    }
    let mut of_others = TypedValue::new(live, &kind.root).fields();
    of_others.subtract(&suspects);
    suspects.add(&in_git);
    let records = vec![record(MANAGER, "Apply", live, &suspects), record("others", "Update", live, &of_others)];
    Some(live.with(&["metadata", "managedFields"], records))
}

fn is_under_heading(object: &Value, heading: &str) -> bool {
    let kind = object["kind"].text();
    match heading.split_once(" with ") {
        Some((own, field)) => own == kind && object.get(field).is_some(),
        None => heading == "*" || heading == kind,
    }
}

/// A value without what an outline from the table names.
fn without(value: &Value, outline: &Value) -> Value {
    let matches =
        |pattern: &str, text: &str| pattern.strip_suffix('*').map_or(pattern == text, |start| text.starts_with(start));
    if outline.is_null() {
        return value.clone();
    }
    value.map_members(&mut |_, key, member| {
        let name = if value.as_list().is_some() { member.as_str().unwrap_or(member["name"].text()) } else { key };
        let Some((_, inner)) = outline.entries().iter().rev().find(|(pattern, _)| matches(pattern, name)) else {
            return Some(member.clone());
        };
        let rest = without(member, inner);
        let is_emptied = member.members().next().is_some() && rest.members().next().is_none();
        if inner.is_null() || is_emptied { None } else { Some(rest) }
    })
}
