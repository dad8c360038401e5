//! The two steps of server-side apply's merge: lay the applied value over live, then prune what was dropped.

use std::{collections::VecDeque, mem::discriminant};

use driftlens_manifest::{Step, Value};

use super::typed::{Member, TypedValue, positions};
use crate::field_set::FieldSet;

impl TypedValue<'_> {
    /// The value with another laid over it. Nothing is removed, other than inside a leaf.
    pub fn merged(&self, applied: &Value) -> Value {
        if self.is_leaf() || !self.value.has_members() || self.value.is(applied) {
            return applied.clone();
        }
        if applied.is_null() {
            return self.value.clone();
        }
        if discriminant(self.value) != discriminant(applied) {
            return applied.clone();
        }
        self.rebuilt(merge_members(&self.members(), &TypedValue::new(applied, &self.value_type).members()))
    }

    /// The value without what was in `dropped` and is not in `owned`.
    pub(super) fn pruned(&self, dropped: &FieldSet, owned: &FieldSet) -> Value {
        if self.is_leaf() || !dropped.has_children() {
            return self.value.clone();
        }
        self.rebuilt(self.members().into_iter().filter_map(|member| pruned_member(member, dropped, owned)))
    }
}

/// Applied members come in their own order. One that only live has stays after what it followed there.
fn merge_members(live: &[Member<'_>], applied: &[Member<'_>]) -> Vec<(Step, Value)> {
    let live_positions = positions(live);
    let applied_positions = positions(applied);
    let merge = |member: &Member<'_>| {
        let value = match live_positions.get(&member.element) {
            Some(at) => live[*at].typed.merged(member.typed.value),
            None => member.typed.value.clone(),
        };
        (member.step.clone(), value)
    };

    let mut shared: VecDeque<_> =
        (0..applied.len()).filter(|at| live_positions.contains_key(&applied[*at].element)).collect();
    let mut merged = Vec::new();
    let mut done = 0;
    for member in live {
        match applied_positions.get(&member.element) {
            None => merged.push((member.step.clone(), member.typed.value.clone())),
            Some(at) if shared.front() == Some(at) => {
                shared.pop_front();
                merged.extend(applied[done..=*at].iter().map(merge));
                done = at + 1;
            }
            // It comes with a later one, in the applied order.
            Some(_) => {}
        }
    }
    merged.extend(applied[done..].iter().map(merge));
    merged
}

/// A struct is held through its fields, so it goes with the last field that is owned in it.
fn pruned_member(member: Member<'_>, dropped: &FieldSet, owned: &FieldSet) -> Option<(Step, Value)> {
    let Member { element, step, typed, is_declared } = member;
    let Some(dropped) = dropped.child(&element) else { return Some((step, typed.value.clone())) };
    let holds = |set: &FieldSet| set.is_member || is_declared;
    let owned = owned.child(&element);
    // An empty list that merges is in no set of fields, so no pruning reaches it.
    let is_empty_list = !typed.is_leaf() && typed.value.as_list().is_some_and(<[_]>::is_empty);
    if holds(dropped) && !owned.is_some_and(holds) && !is_empty_list {
        return None;
    }
    Some((step, typed.pruned(dropped, owned.unwrap_or(&FieldSet::default()))))
}
