//! Strategic merge of a list in which items share their key, as a port for TCP and UDP does, or a repeated variable.
//!
//! A patch can only name such items by that key. So every change lands on the first of them, an added one merges into
//! the first, and removing one removes all.

use std::collections::{BTreeMap, BTreeSet};

use driftlens_manifest::{Path, Value};

use super::{
    Sides,
    strategic::{merge_list, merge_map},
};
use crate::{
    error::{FieldError, Problem},
    schema::{PatchStrategy, Type},
};

/// The items of a list by their key.
fn grouped<'a>(list: &'a Value, merge_key: &str) -> BTreeMap<&'a Value, Vec<&'a Value>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for item in list.items() {
        groups.entry(&item[merge_key]).or_default().push(item);
    }
    groups
}

/// The keys that several items of a list have.
pub(super) fn shared_keys<'a>(list: &'a Value, merge_key: &str) -> BTreeSet<&'a Value> {
    let mut seen = BTreeSet::new();
    list.items().iter().filter_map(|item| item.get(merge_key)).filter(|key| !seen.insert(*key)).collect()
}

/// The lists of an object in which items share their merge key.
pub fn lists_with_shared_keys(value: &Value, value_type: &Type) -> Vec<Path> {
    let mut found = Vec::new();
    for (step, member) in value.members().filter(|(_, member)| member.has_members()) {
        let merge_key = step.key().and_then(|key| value_type.field(key)?.patch.merge_key.as_ref());
        if merge_key.is_some_and(|merge_key| !shared_keys(member, merge_key).is_empty()) {
            found.push(Path(vec![step.clone()]));
        }
        let inner = lists_with_shared_keys(member, &value_type.at(std::slice::from_ref(&step)));
        found.extend(inner.into_iter().map(|path| Path([vec![step.clone()], path.0].concat())));
    }
    found
}

/// What becomes of the items with one key.
struct Group {
    items: Vec<Value>,
    /// How many entries the patch has for them.
    patches: usize,
}

/// `shared` are the keys that are repeated on some side, and are wanted or were applied.
pub(super) fn merge(
    sides: Sides<'_>,
    item_type: &Type,
    strategy: &PatchStrategy,
    merge_key: &str,
    shared: &BTreeSet<&Value>,
) -> Result<Value, FieldError> {
    let [applied, wanted, live] = [sides.applied, sides.wanted, sides.live].map(|list| grouped(list, merge_key));
    let mut groups = BTreeMap::new();
    for key in shared {
        let of_key = [&applied, &wanted, &live].map(|side| side.get(key).map_or(&[][..], Vec::as_slice));
        groups.insert(*key, merge_group(of_key, item_type, strategy)?);
    }
    // The first item with a shared key holds the place of all.
    let firsts = |list: &Value| {
        let mut seen = BTreeSet::new();
        let stays = |item: &&Value| !shared.contains(&item[merge_key]) || seen.insert(item[merge_key].clone());
        list.items().iter().filter(stays).cloned().collect::<Value>()
    };
    let places = Sides { applied: &firsts(sides.applied), wanted: &firsts(sides.wanted), live: &firsts(sides.live) };
    let mut merged = Vec::new();
    let mut patched_keys = Vec::new();
    for item in merge_list(places, item_type, strategy)?.items() {
        let key = &item[merge_key];
        let (items, patches) = match groups.get(key) {
            Some(group) => (group.items.clone(), group.patches),
            None => (vec![item.clone()], usize::from(!live.get(key).is_some_and(|old| old.contains(&item)))),
        };
        merged.extend(items);
        patched_keys.extend(vec![key.clone(); patches]);
    }
    let keys = |list: &Value| Vec::from_iter(list.items().iter().map(|item| item[merge_key].clone()));
    let removes = applied.iter().any(|(key, old)| wanted.get(key).is_none_or(|new| new.len() < old.len()));
    if patched_keys.is_empty() && !removes && keys(sides.wanted) == keys(sides.live) {
        return Ok(sides.live.clone());
    }
    let mut order = keys(sides.wanted).into_iter();
    if !removes && !patched_keys.iter().all(|key| order.any(|other| other == *key)) {
        return Err(Problem::RepeatedKeyApart(merge_key.into()).into());
    }
    Ok(merged.into())
}

/// Kubernetes sorts each list by key, which reverses equal ones, and then pairs them off.
fn merge_group(
    [applied, wanted, live]: [&[&Value]; 3],
    item_type: &Type,
    strategy: &PatchStrategy,
) -> Result<Group, FieldError> {
    let mut group = Group { items: Vec::new(), patches: 0 };
    if applied.len() > wanted.len() {
        return Ok(group);
    }
    group.items.extend(live.iter().copied().cloned());
    let mut applied = applied.iter().rev().copied();
    let mut live = live.iter().rev().copied();
    for wanted in wanted.iter().rev() {
        let sides = Sides {
            applied: applied.next().unwrap_or(&Value::Null),
            wanted,
            live: live.next().unwrap_or(&Value::Null),
        };
        let patch = patch_between(sides, item_type, strategy)?;
        if !patch.has_members() {
            continue;
        }
        group.patches += 1;
        match group.items.first_mut() {
            Some(first) => {
                let sides = Sides { applied: &Value::Null, wanted: &patch, live: first };
                *first = merge_map(sides, item_type, &PatchStrategy::default())?;
            }
            None => group.items.push(super::without_nulls(&patch)),
        }
    }
    Ok(group)
}

/// The wanted fields that would change the live item, and a null for each that is no longer wanted.
fn patch_between(sides: Sides<'_>, item_type: &Type, strategy: &PatchStrategy) -> Result<Value, FieldError> {
    let merged = merge_map(sides, item_type, strategy)?;
    let changed = sides.wanted.entries().iter().filter(|(key, _)| merged[&**key] != sides.live[&**key]).cloned();
    let dropped = sides.applied.entries().iter().filter(|(key, _)| sides.wanted.get(key).is_none());
    Ok(changed.chain(dropped.map(|(key, _)| (key.clone(), Value::Null))).collect())
}
