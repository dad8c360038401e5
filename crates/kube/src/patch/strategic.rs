//! Strategic merge, for built-in kinds.

use std::collections::{BTreeMap, VecDeque};

use driftlens_manifest::{Step, Value};

use super::{Sides, twins, without_nulls};
use crate::{
    error::{FieldError, Problem},
    schema::{PatchStrategy, Type},
};

/// Maps merge by key, and lists with a merge key item by item.
pub fn strategic_merge(sides: Sides<'_>, value_type: &Type) -> Result<Value, FieldError> {
    merge_map(sides, value_type, &PatchStrategy::default())
}

/// Gives live itself where nothing changes, so that later comparisons end at its address.
pub(super) fn merge_map(sides: Sides<'_>, map_type: &Type, strategy: &PatchStrategy) -> Result<Value, FieldError> {
    let clears_others = strategy.retains_keys && sides.wanted.entries().iter().any(|(_, member)| !member.is_null());
    let stays = |key: &str, live: &Value| match sides.wanted.get(key) {
        Some(wanted) => !wanted.is_null() || live.is_null(),
        None => !clears_others && sides.is_foreign(key),
    };
    let kept = sides.live.map_members(&mut |_, key, live| stays(key, live).then(|| live.clone()));

    let mut changed = Vec::new();
    for (key, _) in sides.wanted.entries().iter().filter(|(_, wanted)| !wanted.is_null()) {
        let merged = merge_entry(sides.member(key), map_type, key).map_err(|error| error.below(&**key))?;
        if sides.live.get(key) != Some(&merged) {
            changed.push((key.clone(), merged));
        }
    }
    if changed.is_empty() && kept.as_map().is_some() {
        return Ok(kept);
    }
    Ok(kept.entries().iter().cloned().chain(changed).collect())
}

fn merge_entry(sides: Sides<'_>, map_type: &Type, key: &str) -> Result<Value, FieldError> {
    let plain = PatchStrategy::default();
    let strategy = map_type.field(key).map_or(&plain, |field| &field.patch);
    match (sides.wanted, sides.live) {
        (Value::Map(_), Value::Map(_)) if !strategy.replaces => merge_map(sides, &map_type.member(key), strategy),
        (Value::List(_), Value::List(_)) => merge_list(sides, &map_type.member(key).item(), strategy),
        _ => Ok(without_nulls(sides.wanted)),
    }
}

/// What tells a list's items apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ItemKey<'a> {
    /// The value under the merge key. In a list of scalars, the item itself.
    value: &'a Value,
    /// Live items with one value, as a port for TCP and UDP, are told apart by counting them.
    occurrence: usize,
}

type Items<'a> = Vec<(ItemKey<'a>, &'a Value)>;

fn keyed<'a>(list: &'a Value, merge_key: &str) -> Result<Items<'a>, FieldError> {
    let mut counts = BTreeMap::new();
    let mut items = Vec::with_capacity(list.items().len());
    for (index, item) in list.items().iter().enumerate() {
        let value = if merge_key.is_empty() { Some(item) } else { item.get(merge_key) };
        let Some(value) = value else {
            return Err(FieldError::from(Problem::NoMergeKey(merge_key.into())).below(Step::Index(index)));
        };
        let count = counts.entry(value).or_insert(0);
        *count += 1;
        items.push((ItemKey { value, occurrence: *count }, item));
    }
    Ok(items)
}

/// The live items that are not removed, each with its position among them.
#[derive(Default)]
struct Remaining<'a> {
    wanted: BTreeMap<ItemKey<'a>, (usize, &'a Value)>,
    /// Those that are neither wanted nor were applied, in their order.
    foreign: VecDeque<(usize, &'a Value)>,
}

impl<'a> Remaining<'a> {
    fn of(live: &Items<'a>, wanted: &Items<'a>, applied: &BTreeMap<ItemKey<'a>, &'a Value>) -> Self {
        let wanted: BTreeMap<_, _> = wanted.iter().copied().collect();
        let mut remaining = Self::default();
        let mut firsts = BTreeMap::new();
        for &(key, item) in live {
            let position = remaining.len();
            if wanted.contains_key(&key) {
                remaining.wanted.insert(key, (position, item));
            } else if !applied.contains_key(&key) {
                // Kubernetes finds an item's position by its key, so a second with that key moves up to the first.
                remaining.foreign.push_back((*firsts.entry(key.value).or_insert(position), item));
            }
        }
        remaining.foreign.make_contiguous().sort_by_key(|(position, _)| *position);
        remaining
    }

    fn len(&self) -> usize {
        self.wanted.len() + self.foreign.len()
    }

    fn move_foreign_before(&mut self, position: usize, merged: &mut Vec<Value>) {
        while let Some((_, item)) = self.foreign.pop_front_if(|(own, _)| *own < position) {
            merged.push(item.clone());
        }
    }
}

/// The wanted items keep their order. Each foreign one stays ahead of the wanted items that it was ahead of.
pub(super) fn merge_list(sides: Sides<'_>, item_type: &Type, strategy: &PatchStrategy) -> Result<Value, FieldError> {
    let Some(merge_key) = &strategy.merge_key else { return Ok(sides.wanted.clone()) };
    let wanted = keyed(sides.wanted, merge_key)?;
    let live = keyed(sides.live, merge_key)?;
    let applied: BTreeMap<_, _> = keyed(sides.applied, merge_key)?.into_iter().collect();
    let mut shared = twins::shared_keys(sides.live, merge_key);
    shared.retain(|key| wanted.iter().any(|(own, _)| own.value == *key));
    shared.extend([sides.wanted, sides.applied].into_iter().flat_map(|list| twins::shared_keys(list, merge_key)));
    if !shared.is_empty() {
        return twins::merge(sides, item_type, strategy, merge_key, &shared);
    }
    let mut remaining = Remaining::of(&live, &wanted, &applied);
    // Kubernetes writes new items into the room that deleted ones leave at the end, and then counts them as live there.
    let mut room = remaining.len()..live.len();

    let mut merged = Vec::new();
    for (index, (key, item)) in wanted.into_iter().enumerate() {
        let in_live = remaining.wanted.get(&key).copied();
        if let Some(position) = in_live.map(|(position, _)| position).or_else(|| room.next()) {
            remaining.move_foreign_before(position, &mut merged);
        }
        merged.push(match in_live {
            Some((_, live)) if !merge_key.is_empty() => {
                let sides = Sides { applied: applied.get(&key).unwrap_or(&&Value::Null), wanted: item, live };
                merge_map(sides, item_type, strategy).map_err(|error| error.below(Step::Index(index)))?
            }
            _ => item.clone(),
        });
    }
    remaining.move_foreign_before(live.len(), &mut merged);
    Ok(merged.into())
}
