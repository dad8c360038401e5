//! `RespectIgnoreDifferences=true`: what is applied is desired, with live's values wherever the rules erase.
//!
//! Argo CD takes what the rules removed from live as a patch, and merges that into desired without what they remove
//! from it. A custom kind has no merge keys, so a rule that reaches into a list brings the whole live list along.

use std::collections::BTreeMap;

use driftlens_kube::{
    patch::{self, Sides},
    schema::{Origin, Type},
};
use driftlens_manifest::{Text, Value};

use crate::{
    compare::{DiffSetup, Differ},
    unknown::UnknownReason,
};

pub(super) fn target(setup: &DiffSetup, differ: &Differ<'_>, live: &Value) -> Result<Value, UnknownReason> {
    let objects = differ.objects(live);
    let bare_target = differ.apply_rules(&objects.target)?;
    let bare_live = differ.apply_rules(&objects.live)?;
    let kind = &setup.kind.schema;
    let root = if kind.origin == Origin::Client { &kind.root } else { &Type::Any };
    let erased = erased_part(&live.without(&["status"]), &bare_live, &bare_target, root);
    let sides = Sides { applied: &Value::Null, wanted: &erased, live: &bare_target };
    let merged = patch::strategic_merge(sides, root).map_err(UnknownReason::CannotRespectRules)?;
    Ok(restored(&merged, &setup.target, &bare_target, &bare_live))
}

/// What the map `whole` has and `bare` lacks, as a patch for `target`.
fn erased_part(whole: &Value, bare: &Value, target: &Value, map_type: &Type) -> Value {
    let part = |(key, member): &(Text, Value)| {
        let strategy = map_type.field(key).map(|field| &field.patch);
        let merge_key = strategy.and_then(|strategy| strategy.merge_key.as_deref()).filter(|key| !key.is_empty());
        let is_replaced = strategy.is_some_and(|strategy| strategy.replaces || strategy.retains_keys);
        let part = match (member, &bare[&**key], merge_key) {
            (Value::Map(_), bare @ Value::Map(_), _) if !is_replaced => {
                Some(erased_part(member, bare, &target[&**key], &map_type.member(key)))
                    .filter(|part| !part.entries().is_empty())?
            }
            (Value::List(_), bare @ Value::List(_), Some(merge_key)) => {
                erased_items(member, bare, &target[&**key], merge_key, &map_type.member(key).item())
            }
            _ => member.clone(),
        };
        Some((key.clone(), part))
    };
    whole.entries().iter().filter(|(key, member)| bare.get(key) != Some(member)).filter_map(part).collect()
}

/// The same for a list. An item that lost nothing is in the patch by its key alone, which gives the result live's order.
fn erased_items(whole: &Value, bare: &Value, target: &Value, merge_key: &str, item_type: &Type) -> Value {
    // Of items that share a key, the first counts.
    let [bare, target] =
        [bare, target].map(|list| BTreeMap::from_iter(list.items().iter().rev().map(|item| (&item[merge_key], item))));
    let part = |item: &Value| {
        let key = &item[merge_key];
        match (bare.get(key), target.get(key)) {
            (None, _) => Some(item.clone()),
            (Some(bare), None) if *bare == item => None,
            (Some(bare), in_git) => Some(
                erased_part(item, bare, in_git.unwrap_or(&&Value::Null), item_type).with(&[merge_key], key.clone()),
            ),
        }
    };
    whole.items().iter().filter_map(part).collect()
}

/// Whatever the rules did not touch in desired goes back to what Git says. This does not look into lists.
fn restored(merged: &Value, target: &Value, bare_target: &Value, bare_live: &Value) -> Value {
    let is_kept = |(key, _): &&(Text, Value)| target.get(key).is_some() || bare_live.get(key).is_none();
    let mut entries = BTreeMap::from_iter(merged.entries().iter().filter(is_kept).cloned());
    for (key, in_git) in target.entries() {
        let value = match (&merged[&**key], in_git, bare_target.get(key)) {
            (inner @ Value::Map(_), Value::Map(_), Some(bare @ Value::Map(_))) => {
                restored(inner, in_git, bare, &bare_live[&**key])
            }
            (_, _, Some(bare)) if bare == in_git => in_git.clone(),
            _ => continue,
        };
        entries.insert(key.clone(), value);
    }
    entries.into_iter().collect()
}
