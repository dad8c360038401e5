//! Client-side apply's three-way merge: what the last applied, the new and the live object make together.
//!
//! kubectl sends a patch and the server applies it. Here the result is worked out directly. A field is removed when
//! it was applied before and is no longer wanted, set when it is wanted, and otherwise left as it is live.

use std::collections::VecDeque;

use driftlens_manifest::{Step, Text, Value};
use litemap::LiteMap;

use crate::{
    FieldError,
    schema::{PatchStrategy, Type},
};

/// The three objects of a merge, or the same part of each. What one lacks is null.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    /// What was applied last.
    pub applied: &'a Value,
    /// What is applied now.
    pub wanted: &'a Value,
    /// What the cluster has.
    pub live: &'a Value,
}

impl<'a> Sides<'a> {
    fn member(self, key: &str) -> Self {
        Self { applied: &self.applied[key], wanted: &self.wanted[key], live: &self.live[key] }
    }

    /// Live's entries, without those that are no longer wanted.
    fn kept(self) -> impl Iterator<Item = (Text, Value)> + 'a {
        self.live
            .entries()
            .iter()
            .filter(move |(key, _)| self.wanted.get(key).is_none() && self.applied.get(key).is_none())
            .cloned()
    }
}

/// In a patch, null means remove, so nulls never arrive.
pub fn without_nulls(value: &Value) -> Value {
    let is_list = value.as_list().is_some();
    value.map_members(&mut |_, _, member| (is_list || !member.is_null()).then(|| without_nulls(member)))
}

/// JSON merge, for kinds with no merge keys: a list that differs is replaced.
///
/// `compared` stands in for live when it is decided what differs. For kubectl it is live itself.
pub fn json_merge(sides: Sides<'_>, compared: &Value) -> Value {
    let merge = |(key, wanted): &(Text, Value)| {
        let (member, is_unchanged) = (sides.member(key), compared.get(key) == Some(wanted));
        let merged = match wanted {
            Value::Null if sides.applied.get(key) == Some(wanted) => sides.live.get(key)?.clone(),
            Value::Null => return None,
            Value::Map(map) => {
                let merged = json_merge(member, &compared[&**key]);
                let is_only_nulls = merged.entries().is_empty() && !map.is_empty() && member.applied == wanted;
                if is_only_nulls { sides.live.get(key)?.clone() } else { merged }
            }
            _ if is_unchanged => member.live.clone(),
            _ => without_nulls(wanted),
        };
        Some((key.clone(), merged))
    };
    sides.kept().chain(sides.wanted.entries().iter().filter_map(merge)).collect()
}

/// Strategic merge, for built-in kinds: lists with a merge key merge item by item.
pub fn strategic_merge(sides: Sides<'_>, value_type: &Type) -> Result<Value, FieldError> {
    merge_map(sides, value_type, false)
}

fn merge_map(sides: Sides<'_>, value_type: &Type, retains_keys: bool) -> Result<Value, FieldError> {
    let clears_others = retains_keys && sides.wanted.entries().iter().any(|(_, member)| !member.is_null());
    let kept = |key: &str| sides.wanted.get(key).is_some() || !(clears_others || sides.applied.get(key).is_some());
    let mut result = sides.live.map_members(&mut |_, key, live| kept(key).then(|| live.clone()));
    let (mut changed, plain) = (Vec::new(), PatchStrategy::default());
    for (key, wanted) in sides.wanted.entries() {
        let (member, strategy) = (sides.member(key), value_type.field(key).map_or(&plain, |field| &field.patch));
        let merged = match (wanted, member.live, &strategy.merge_key) {
            (Value::Null, ..) if sides.live.get(key) != Some(wanted) => {
                result = result.without(&[key]);
                continue;
            }
            (Value::Map(_), Value::Map(_), _) if !strategy.replaces => {
                merge_map(member, &value_type.member(key), strategy.retains_keys)
            }
            (Value::List(_), Value::List(_), Some(merge_key)) => {
                merge_list(member, &value_type.member(key).item(), merge_key, strategy.retains_keys)
            }
            (Value::List(_), Value::List(_), None) => Ok(wanted.clone()),
            _ => Ok(without_nulls(wanted)),
        };
        let merged = merged.map_err(|fault| fault.below(&**key))?;
        if sides.live.get(key) != Some(&merged) {
            changed.push((key.clone(), merged));
        }
    }
    let is_same = changed.is_empty() && result.as_map().is_some();
    Ok(if is_same { result } else { result.entries().iter().cloned().chain(changed).collect() })
}

/// Items with one key, as a port for TCP and UDP, are told apart by counting them.
type ItemKey<'a> = (&'a Value, usize);

/// Each item with its key.
fn keyed<'a>(list: &'a Value, merge_key: &str) -> Result<Vec<(ItemKey<'a>, &'a Value)>, FieldError> {
    let mut seen = LiteMap::new_vec();
    let with_key = |(at, item): (usize, &'a Value)| {
        let key = if merge_key.is_empty() { Some(item) } else { item.get(merge_key) };
        let key =
            key.ok_or_else(|| FieldError::from(crate::Problem::NoMergeKey(merge_key.into())).below(Step::Index(at)))?;
        let count = seen.entry(key).or_insert(0);
        *count += 1;
        Ok(((key, *count), item))
    };
    list.items().iter().enumerate().map(with_key).collect()
}

/// Each item with its position.
fn by_key<'a>(items: &[(ItemKey<'a>, &'a Value)]) -> LiteMap<ItemKey<'a>, (usize, &'a Value)> {
    let mut found = LiteMap::new_vec();
    for (position, (key, item)) in items.iter().enumerate() {
        found.insert(*key, (position, *item));
    }
    found
}

fn merge_list(sides: Sides<'_>, item_type: &Type, merge_key: &str, retains_keys: bool) -> Result<Value, FieldError> {
    let (wanted, live) = (keyed(sides.wanted, merge_key)?, keyed(sides.live, merge_key)?);
    let applied = by_key(&keyed(sides.applied, merge_key)?);
    let wanted_keys = by_key(&wanted);
    let staying = live.iter().filter(|(key, _)| wanted_keys.contains_key(key) || !applied.contains_key(key));
    let staying = by_key(&Vec::from_iter(staying.copied()));
    let mut others: VecDeque<_> =
        live.iter().filter(|(key, _)| !wanted_keys.contains_key(key)).filter_map(|(key, _)| staying.get(key)).collect();
    // Kubernetes writes new items into the room that deleted ones leave at the end, and then counts them as live there.
    let mut room = staying.len()..live.len();
    let mut merged = Vec::new();
    for (at, (key, item)) in wanted.into_iter().enumerate() {
        // The wanted items keep their order. Each of the others stays ahead of the wanted items that it was ahead of.
        let position = staying.get(&key).map(|(position, _)| *position).or_else(|| room.next());
        while let Some((_, other)) = others.pop_front_if(|(own, _)| position.is_some_and(|position| *own < position)) {
            merged.push((*other).clone());
        }
        merged.push(match staying.get(&key) {
            Some((_, live)) if !merge_key.is_empty() => {
                let sides = Sides {
                    applied: applied.get(&key).map_or(&Value::Null, |(_, applied)| applied),
                    wanted: item,
                    live,
                };
                merge_map(sides, item_type, retains_keys).map_err(|fault| fault.below(Step::Index(at)))?
            }
            _ => item.clone(),
        });
    }
    Ok(merged.into_iter().chain(others.into_iter().map(|(_, other)| (*other).clone())).collect())
}
