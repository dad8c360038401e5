//! JSON merge, for kinds with no merge keys.

use driftlens_manifest::Value;

use super::{Sides, without_nulls};

/// Maps merge by key, and a list that differs is replaced.
///
/// `compared` stands in for live when it is decided what differs. For kubectl it is live itself.
pub fn json_merge(sides: Sides<'_>, compared: &Value) -> Value {
    let mut entries: Vec<_> = sides.live.entries().iter().filter(|(key, _)| sides.is_foreign(key)).cloned().collect();
    for (key, _) in sides.wanted.entries() {
        if let Some(merged) = merge_entry(sides, key, compared) {
            entries.push((key.clone(), merged));
        }
    }
    entries.into_iter().collect()
}

/// What stands under a wanted key afterwards, if anything.
fn merge_entry(sides: Sides<'_>, key: &str, compared: &Value) -> Option<Value> {
    let member = sides.member(key);
    let as_live = || sides.live.get(key).cloned();
    // A null that was applied before is not sent again.
    let was_applied = || sides.applied.get(key) == Some(member.wanted);
    match member.wanted {
        Value::Null if was_applied() => as_live(),
        Value::Null => None,
        Value::Map(wanted) => {
            let merged = json_merge(member, &compared[key]);
            let is_only_nulls = merged.entries().is_empty() && !wanted.is_empty();
            if is_only_nulls && was_applied() { as_live() } else { Some(merged) }
        }
        wanted if compared.get(key) == Some(wanted) => Some(member.live.clone()),
        wanted => Some(without_nulls(wanted)),
    }
}
