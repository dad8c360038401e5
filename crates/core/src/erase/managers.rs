//! managedFieldsManagers: a rule drops the fields that its manager owns and that differ on the two sides.

use std::collections::BTreeMap;

use driftlens_kube::{
    ownership::{FieldSet, Ownership, TypedValue},
    schema::Type,
};
use driftlens_manifest::{Path, Value};
use driftlens_model::RuleId;

use super::ActiveRule;

/// What each manager rule drops from one side. A rule that cannot be judged has no entry.
pub(crate) type Dropped = BTreeMap<RuleId, Vec<Path>>;

/// For live, then for desired. A field that only one side has is never dropped, whoever added or removed it.
pub(crate) fn dropped(rules: &[ActiveRule], live: &Value, target: &Value, root: &Type) -> [Dropped; 2] {
    let rules = Vec::from_iter(rules.iter().filter(|rule| rule.is_manager()));
    if rules.is_empty() || target.is_null() || live["metadata"]["managedFields"].items().is_empty() {
        return Default::default();
    }
    let sides = [live, target].map(|side| TypedValue::new(side, root));
    // Where a side does not fit its schema, Argo CD skips these rules in silence.
    let fits = sides.iter().all(|side| side.check().is_ok());
    let differing = if fits { sides[0].changes_to(target).modified } else { FieldSet::default() };
    let ownership = Ownership::read(live);
    let owned = Vec::from_iter(rules.iter().map(|rule| ownership.of(&rule.text).intersection(&differing)));
    sides.map(|side| rules.iter().map(|rule| rule.id).zip(side.paths_of_each(&owned)).collect())
}

/// A side without all that its manager rules drop.
pub(crate) fn without(side: &Value, dropped: &Dropped) -> Value {
    side.without_paths(&Path::outermost(dropped.values().flatten().cloned().collect()))
}
