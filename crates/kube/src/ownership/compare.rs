//! From values to sets of fields: those that a value claims, and those in which two values differ.

use driftlens_manifest::Value;

use super::typed::{Member, TypedValue, positions};
use crate::field_set::FieldSet;

/// How one object differs from another.
#[derive(Debug, Default)]
pub struct Changes {
    /// What only the second has.
    pub added: FieldSet,
    /// The leaves that both have, with different values.
    pub modified: FieldSet,
    /// What only the first has.
    pub removed: FieldSet,
}

impl TypedValue<'_> {
    /// The fields that applying this value claims. A struct is claimed only through its fields, unless it has none.
    pub fn fields(&self) -> FieldSet {
        let mut set = FieldSet::default();
        for Member { element, typed, is_declared, .. } in self.members() {
            let is_empty_map = typed.value.as_map().is_some_and(|map| map.is_empty());
            let mut below = typed.fields();
            below.is_member = !is_declared || typed.is_leaf() || is_empty_map;
            set.insert(element, below);
        }
        set
    }

    /// Every node of the value.
    fn nodes(&self) -> FieldSet {
        let mut set = FieldSet::MEMBER;
        for member in self.members() {
            set.insert(member.element, member.typed.nodes());
        }
        set
    }

    /// Whether it is a leaf other than null, which can stand for a collection with no members.
    fn is_set_leaf(&self) -> bool {
        self.is_leaf() && !self.value.is_null()
    }

    /// What changes from this value to another of the same type.
    pub fn changes_to(&self, after: &Value) -> Changes {
        let mut changes = Changes::default();
        if self.value == after {
            return changes;
        }
        let after = TypedValue::new(after, &self.value_type);
        let old_members = self.members();
        let new_members = after.members();
        let are_both_bare = old_members.is_empty() && new_members.is_empty();
        changes.modified.is_member = are_both_bare || self.is_set_leaf() || after.is_set_leaf();

        let mut unmatched = positions(&new_members);
        for Member { element, typed, .. } in old_members {
            let Some(at) = unmatched.remove(&element) else {
                changes.removed.insert(element, typed.nodes());
                continue;
            };
            let below = typed.changes_to(new_members[at].typed.value);
            changes.added.insert(element.clone(), below.added);
            changes.modified.insert(element.clone(), below.modified);
            changes.removed.insert(element, below.removed);
        }
        for (element, at) in unmatched {
            changes.added.insert(element.clone(), new_members[at].typed.nodes());
        }
        changes
    }
}
