//! From sets of fields back to a value: where their members stand in it, and the value with or without them.

use std::collections::BTreeMap;

use driftlens_manifest::{Path, Step, Value};

use super::typed::{Member, TypedValue};
use crate::field_set::{FieldSet, PathElement};

/// What is left of one set at some node, with that set's number.
type Branch<'a> = (usize, &'a FieldSet);

impl TypedValue<'_> {
    /// The outermost nodes of the value that are members of a set, in order.
    pub fn paths(&self, set: &FieldSet) -> Vec<Path> {
        self.paths_of_each(std::slice::from_ref(set)).pop().unwrap_or_default()
    }

    /// [`TypedValue::paths`] for each of the sets, in one walk through the value.
    pub fn paths_of_each(&self, sets: &[FieldSet]) -> Vec<Vec<Path>> {
        let mut found = vec![Vec::new(); sets.len()];
        let branches: Vec<_> = sets.iter().enumerate().collect();
        self.find_paths(&branches, &mut Path::default(), &mut found);
        found
    }

    fn find_paths(&self, branches: &[Branch<'_>], path: &mut Path, found: &mut [Vec<Path>]) {
        let mut by_element: BTreeMap<&PathElement, Vec<Branch<'_>>> = BTreeMap::new();
        for (number, set) in branches {
            for (element, below) in set.children() {
                by_element.entry(element).or_default().push((*number, below));
            }
        }
        if by_element.is_empty() {
            return;
        }
        for member in self.members() {
            let Some(branches) = by_element.get(&member.element) else { continue };
            path.0.push(member.step);
            let mut deeper = Vec::new();
            for &(number, set) in branches {
                if set.is_member {
                    found[number].push(path.clone());
                } else {
                    deeper.push((number, set));
                }
            }
            member.typed.find_paths(&deeper, path, found);
            path.0.pop();
        }
    }

    /// The value without the members of a set.
    pub fn without(&self, set: &FieldSet) -> Value {
        self.value.without_paths(&self.paths(set))
    }

    /// The value with only what a set has, and the collections and list keys that lead there.
    pub fn only(&self, owned: &FieldSet) -> Value {
        self.restricted(owned, &Value::Null)
    }

    /// `list_key` holds the fields that name this value, if it is a list item. They always stay.
    fn restricted(&self, owned: &FieldSet, list_key: &Value) -> Value {
        if self.is_leaf() {
            return self.value.clone();
        }
        self.rebuilt(self.members().into_iter().filter_map(|member| restricted_member(member, owned, list_key)))
    }
}

fn restricted_member(member: Member<'_>, owned: &FieldSet, list_key: &Value) -> Option<(Step, Value)> {
    let Member { element, step, typed, is_declared } = member;
    let own_key = if let PathElement::Key(key) = &element { key } else { &Value::Null };
    let is_list_key = step.key().is_some_and(|name| list_key.get(name).is_some());
    let is_container = typed.value.as_list().is_some() || (is_declared && typed.value.has_members());
    let kept = match owned.child(&element) {
        Some(below) => typed.restricted(below, own_key),
        None if is_list_key => typed.value.clone(),
        None if is_container && !typed.is_leaf() => typed.restricted(&FieldSet::default(), own_key),
        None => return None,
    };
    Some((step, kept))
}
