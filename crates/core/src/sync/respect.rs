//! `RespectIgnoreDifferences=true`: what is applied is desired, with live's values wherever the rules erase.
//!
//! Argo CD takes what the rules removed from live as a patch, and merges that into desired without what they remove
//! from it. A custom kind has no merge keys, so a rule that reaches into a list brings the whole live list along.

use std::collections::BTreeMap;

use driftlens_kube::{
    patch::{self, Sides},
    schema::{Origin, PatchStrategy, Type},
};
use driftlens_manifest::{Map, Text, Value};
use driftlens_model::ApplyMethod;

use crate::{
    compare::{DiffSetup, Differ},
    release::Behaviour,
    unknown::UnknownReason,
};

pub(super) fn target(
    setup: &DiffSetup,
    differ: &Differ<'_>,
    live: &Value,
    method: ApplyMethod,
) -> Result<Value, UnknownReason> {
    let objects = differ.objects(live);
    let bare_target = differ.apply_rules(&objects.target)?;
    let bare_live = differ.apply_rules(&objects.live)?;
    let kind = &setup.kind.schema;
    let root = if kind.origin == Origin::Client { &kind.root } else { &Type::Any };
    let leaves_status_out = setup.release.has(Behaviour::RespectLeavesStatusOut);
    let whole = if leaves_status_out { live.without(&["status"]) } else { live.clone() };
    let copies = Copies {
        whole: &whole,
        bare: &bare_live,
        target: &bare_target,
        keeps_directives: method == ApplyMethod::ServerSide,
    };
    let erased = copies.erased_part(root);
    let sides = Sides { applied: &Value::Null, wanted: &erased, live: &bare_target };
    let merged = patch::strategic_merge(sides, root).map_err(UnknownReason::CannotRespectRules)?;
    if !setup.release.has(Behaviour::RespectRestoresOtherFields) {
        return Ok(merged);
    }
    Ok(restored(&merged, &setup.target, &bare_target, &bare_live))
}

/// The same part of three objects. What one lacks is null.
#[derive(Clone, Copy)]
struct Copies<'a> {
    /// Live.
    whole: &'a Value,
    /// Live after the rules.
    bare: &'a Value,
    /// Desired after the rules.
    target: &'a Value,
    /// Where desired has nothing to merge into, the patch arrives with its directives, such as `$retainKeys`. Only a
    /// server-side apply minds them.
    keeps_directives: bool,
}

impl Copies<'_> {
    fn member(self, key: &str) -> Self {
        Self { whole: &self.whole[key], bare: &self.bare[key], target: &self.target[key], ..self }
    }

    fn leaks_directives(self) -> bool {
        self.keeps_directives && self.target.is_null()
    }

    /// What the map `whole` has and `bare` lacks, as a patch for `target`.
    fn erased_part(self, map_type: &Type) -> Value {
        let plain = PatchStrategy::default();
        let mut patch = Map::default();
        for (key, member) in self.whole.entries() {
            let strategy = map_type.field(key).map_or(&plain, |field| &field.patch);
            let merge_key = strategy.merge_key.as_deref().filter(|key| !key.is_empty());
            let inner = self.member(key);
            match (member, inner.bare, merge_key) {
                (Value::Map(_), Value::Map(_), _) if !strategy.replaces => {
                    let part = inner.erased_part(&map_type.member(key));
                    if part.has_members() {
                        patch.insert(key, inner.with_retained_keys(part, strategy));
                    }
                }
                // A map that is replaced whole is in the patch even if no rule touches it.
                (Value::Map(_), ..) => patch.insert(key, member.clone()),
                _ if self.bare.get(key) == Some(member) => {}
                (Value::List(_), Value::List(_), Some(merge_key)) => {
                    patch.insert(key, inner.erased_items(merge_key, &map_type.member(key).item(), strategy));
                    if self.leaks_directives() {
                        patch.insert(format!("$setElementOrder/{key}"), Vec::<Value>::new().into());
                    }
                }
                _ => patch.insert(key, member.clone()),
            }
        }
        patch.into()
    }

    /// A patch to a map such as a Deployment's `strategy` clears the keys that live lacks, and leaves the others.
    fn with_retained_keys(self, patch: Value, strategy: &PatchStrategy) -> Value {
        if !strategy.retains_keys {
            return patch;
        }
        if self.leaks_directives() {
            let keys: Value = self.whole.entries().iter().map(|(key, _)| Value::String(key.clone())).collect();
            return patch.with(&["$retainKeys"], keys);
        }
        let stays = |(key, _): &&(Text, Value)| self.whole.get(key).is_some() && patch.get(key).is_none();
        patch.with_entries(self.target.entries().iter().filter(stays).cloned().collect())
    }

    /// The same for a list. An item that lost nothing is in the patch as desired has it, which gives the result live's order.
    fn erased_items(self, merge_key: &str, item_type: &Type, strategy: &PatchStrategy) -> Value {
        // Of items that share a key, the first counts.
        let [bare, target] = [self.bare, self.target]
            .map(|list| BTreeMap::from_iter(list.items().iter().rev().map(|item| (&item[merge_key], item))));
        let part = |item: &Value| {
            let key = &item[merge_key];
            let in_git = target.get(key).copied();
            match bare.get(key) {
                None => Some(item.clone()),
                Some(bare) if *bare == item => in_git.cloned(),
                Some(bare) => {
                    let inner = Copies { whole: item, bare, target: in_git.unwrap_or(&Value::Null), ..self };
                    let part = inner.erased_part(item_type).with(&[merge_key], key.clone());
                    Some(inner.with_retained_keys(part, strategy))
                }
            }
        };
        self.whole.items().iter().filter_map(part).collect()
    }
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
