//! `RespectIgnoreDifferences=true`: what is applied is desired, with live's values wherever the rules erase.
//!
//! Argo CD takes what the rules removed from live as a patch, and merges that into desired without what they remove
//! from it. A custom kind has no merge keys, so a rule that reaches into a list brings the whole live list along.

use driftlens_kube::{
    patch::{self, Sides},
    schema::{Origin, Type},
};
use driftlens_manifest::{Text, Value};

use crate::{erase::Runner, rules::Settings, subject::Subject};

/// Fails with the reason why it is not known.
pub(super) fn target(subject: &Subject, settings: &Settings, runner: &mut Runner) -> Result<Value, String> {
    let (live, normalizer) = (subject.live_object(), subject.normalizer(settings, true));
    let objects = subject.objects(live, &normalizer);
    let (bare_target, bare_live) =
        (normalizer.ignoring(&objects.target, runner)?, normalizer.ignoring(&objects.live, runner)?);
    let root = if subject.kind.origin == Origin::Client { &subject.kind.root } else { &Type::Any };
    let erased = erased_part(&live.without(&["status"]), &bare_live, &bare_target, root);
    let sides = Sides { applied: &Value::Null, wanted: &erased, live: &bare_target };
    let merged = patch::strategic_merge(sides, root)
        .map_err(|fault| format!("Argo CD cannot respect the rules, and the sync fails: {fault}."))?;
    Ok(restored(&merged, &subject.target, &bare_target, &bare_live))
}

/// What `whole` has and `bare` lacks, as a patch for `target`.
fn erased_part(whole: &Value, bare: &Value, target: &Value, value_type: &Type) -> Value {
    let part = |(key, member): &(Text, Value)| {
        let (strategy, member_type) = (value_type.field(key).map(|field| &field.patch), value_type.member(key));
        let merge_key = strategy.and_then(|strategy| strategy.merge_key.as_deref()).filter(|key| !key.is_empty());
        let part = match (member, &bare[&**key], merge_key) {
            (Value::Map(_), bare @ Value::Map(_), _)
                if !strategy.is_some_and(|strategy| strategy.replaces || strategy.retains_keys) =>
            {
                Some(erased_part(member, bare, &target[&**key], &member_type))
                    .filter(|part| !part.entries().is_empty())?
            }
            (Value::List(items), Value::List(bare), Some(merge_key)) => {
                let find = |list: &'_ [Value], item: &Value| {
                    list.iter().find(|other| other[merge_key] == item[merge_key]).cloned()
                };
                // An item that lost nothing is in the patch by its key alone, which gives the result live's order.
                let item = |item: &Value| match (find(bare, item), find(target[&**key].items(), item)) {
                    (None, _) => Some(item.clone()),
                    (Some(bare), None) if bare == *item => None,
                    (Some(bare), own) => Some(
                        erased_part(item, &bare, &own.unwrap_or_default(), &member_type.item())
                            .with(&[merge_key], item[merge_key].clone()),
                    ),
                };
                items.iter().filter_map(item).collect()
            }
            _ => member.clone(),
        };
        Some((key.clone(), part))
    };
    whole.entries().iter().filter(|(key, member)| bare.get(key) != Some(member)).filter_map(part).collect()
}

/// Whatever the rules did not touch in desired goes back to what Git says. This does not look into lists.
fn restored(merged: &Value, target: &Value, bare_target: &Value, bare_live: &Value) -> Value {
    let mut map = merged.to_map();
    for (key, _) in merged.entries().iter().filter(|(key, _)| target.get(key).is_none() && bare_live.get(key).is_some())
    {
        map.remove(key);
    }
    for (key, own) in target.entries() {
        match (&merged[&**key], own, bare_target.get(key)) {
            (inner @ Value::Map(_), Value::Map(_), Some(bare @ Value::Map(_))) => {
                map.insert(key.clone(), restored(inner, own, bare, &bare_live[&**key]))
            }
            (_, _, Some(bare)) if bare == own => map.insert(key.clone(), own.clone()),
            _ => {}
        }
    }
    map.into()
}
