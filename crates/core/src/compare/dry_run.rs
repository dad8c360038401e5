//! Server-side diff: what Argo CD makes of a dry run of a server-side apply.

use std::collections::BTreeMap;

use driftlens_kube::{
    LAST_APPLIED,
    go::UnknownFields,
    ownership::{Changes, FieldSet, Ownership, TypedValue},
    server::Request,
};
use driftlens_manifest::{Path, Step, Value};

use super::{
    Differ, Misfit,
    strategy::{MANAGER, Prediction},
};
use crate::{release::Behaviour, support::route::Route, unknown::UnknownReason};

/// `stored` is live as the API server has it.
pub(super) fn predict(
    target: &Value,
    live: &Value,
    stored: &Value,
    differ: &Differ<'_>,
) -> Result<Prediction, UnknownReason> {
    let release = differ.setup.release;
    let mut target = target.clone();
    let mut live = live.clone();
    if !release.has(Behaviour::DryRunGetsWholeManifest) {
        target = differ.apply_rules(&target)?;
        live = differ.apply_rules(&live)?;
    }
    let predicted = differ.remarshal(&without_mutations(&run(&target, stored, differ)?, &live, differ)?);
    let predicted = differ.apply_rules(&differ.normalize(&predicted))?;
    if release.has(Behaviour::RulesRunOnLiveAfterDryRun) {
        live = differ.apply_rules(&differ.normalize(&live))?;
    }
    Ok(Prediction::new(without_bookkeeping(&live), without_bookkeeping(&predicted)))
}

fn without_bookkeeping(object: &Value) -> Value {
    let object = object.without(&["metadata", "managedFields"]).without(&["metadata", "resourceVersion"]);
    object.without(&["metadata", "annotations", LAST_APPLIED])
}

fn run(target: &Value, stored: &Value, differ: &Differ<'_>) -> Result<Value, UnknownReason> {
    let kind = differ.kind();
    let resource = &differ.setup.identity;
    let request = Request { object: target, live: stored, kind, manager: MANAGER, unknown: UnknownFields::Drop };
    let result = request.server_side_apply(Ownership::read(stored));
    let result = result.map_err(|error| Misfit { error, object: target, kind }.in_dry_run(resource))?;
    match result.refusal {
        Some(refusal) => Err(UnknownReason::DryRunRefused(resource.clone().into(), refusal)),
        None => Ok(result.object),
    }
}

/// Argo CD takes from the dry run only the fields that it owns, and what the dry run removed. The rest stays as live.
/// With `IncludeMutationWebhook=true` it takes the whole.
fn without_mutations(result: &Value, live: &Value, differ: &Differ<'_>) -> Result<Value, UnknownReason> {
    if differ.setup.takes_whole_dry_run {
        return Ok(result.clone());
    }
    let kind = differ.kind();
    let live = TypedValue::new(live, &kind.root);
    live.check().map_err(|error| Misfit { error, object: live.value, kind }.after_dry_run(&differ.setup.identity))?;
    let result = TypedValue::new(result, &kind.root);
    if !differ.setup.release.has(Behaviour::DryRunByOwnFields) {
        return with_owned_changes(&result, &live);
    }
    let owned = Ownership::read(result.value).of(MANAGER);
    let mut own = result.only(&owned);
    if !kind.openapi.is_null() && !differ.setup.release.has(Behaviour::DryRunSeesIntoOpenSchemas) {
        own = without_open_parts(&own, &kind.openapi, &owned, false);
    }
    Ok(TypedValue::new(&live.merged(&own), &kind.root).without(&live.changes_to(result.value).removed))
}

/// The API server publishes no fields for a schema that preserves unknown ones. To Argo CD each map or list in there
/// is a field by itself, which it drops if it owns only what is inside.
fn without_open_parts(value: &Value, schema: &Value, owned: &FieldSet, is_in_open: bool) -> Value {
    let is_open = is_in_open || schema["x-kubernetes-preserve-unknown-fields"].as_bool() == Some(true);
    let is_list = value.as_list().is_some();
    value.map_members(&mut |index, key, member| {
        let (step, inner) = if is_list {
            (Step::Index(index), &schema["items"])
        } else {
            (Step::Key(key.into()), schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]))
        };
        match owned.below(&step, member) {
            Some(below) if is_open && !below.is_member && key != "metadata" => None,
            Some(below) if below.has_children() => Some(without_open_parts(member, inner, below, is_open)),
            _ => Some(member.clone()),
        }
    })
}

/// The older way: each change that no manager owns is undone. Nobody owns what was removed, so that comes back.
fn with_owned_changes(result: &TypedValue<'_>, live: &TypedValue<'_>) -> Result<Value, UnknownReason> {
    let owned = Ownership::read(result.value).union();
    let Changes { mut added, modified, removed: mut undone } = live.changes_to(result.value);
    undone.add(&modified);
    undone.subtract(&owned);
    added.subtract(&owned);

    let mut predicted = without_leaving_nulls(result.value, &result.paths(&added));
    for path in live.paths(&undone) {
        let Some(before) = live.value.at(&path) else { continue };
        match path.iter().position(|step| matches!(step, Step::Index(_))) {
            // An item of a set.
            Some(depth) if depth + 1 == path.len() && before.is_scalar() => {
                let list = &path[..depth];
                predicted = with_field(&predicted, list, live.value.at(list).cloned().unwrap_or_default());
            }
            // Argo CD copies the field out of live without the key of its item, and cannot merge that back.
            Some(_) => return Err(UnknownReason::CannotUndoInList(Route::stable(live.value, &path).label())),
            // Of a whole map or list it copies nothing.
            None if has_members_below(&undone, live.value, &path) => {}
            None => predicted = with_field(&predicted, &path, before.clone()),
        }
    }
    Ok(predicted)
}

/// `path` leads through maps only.
fn with_field(object: &Value, path: &[Step], value: Value) -> Value {
    object.with(&Vec::from_iter(path.iter().filter_map(Step::key)), value)
}

fn has_members_below(set: &FieldSet, object: &Value, path: &[Step]) -> bool {
    let below = path.iter().try_fold((set, object), |(set, value), step| {
        let member = value.step(step)?;
        Some((set.below(step, member)?, member))
    });
    below.is_some_and(|(set, _)| set.has_children())
}

/// A map or a list that loses all its members becomes null.
fn without_leaving_nulls(object: &Value, paths: &[Path]) -> Value {
    let mut by_parent: BTreeMap<&[Step], Vec<&Path>> = BTreeMap::new();
    for path in paths {
        by_parent.entry(&path[..path.len().saturating_sub(1)]).or_default().push(path);
    }
    let mut emptied = Vec::new();
    let mut removed = Vec::new();
    for (parent, members) in by_parent {
        if object.at(parent).is_some_and(|value| value.members().count() == members.len()) {
            emptied.push((Path(parent.to_vec()), Value::Null));
        } else {
            removed.extend(members.into_iter().cloned());
        }
    }
    object.with_all(emptied).without_paths(&Path::outermost(removed))
}
