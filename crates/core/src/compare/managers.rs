//! managedFieldsManagers: a rule drops the fields that its manager owns and that differ on the two sides.

use driftlens_kube::{
    ownership::{FieldSet, Ownership, TypedValue},
    schema::Type,
};
use driftlens_manifest::{Path, Value};
use driftlens_model::{RuleId, RuleType};
use litemap::LiteMap;

use crate::rules::Rule;

/// What each manager rule drops from one side. A rule that cannot be judged has no entry.
pub(crate) type Dropped = LiteMap<RuleId, Vec<Path>>;

/// For live, then for desired. A field that only one side has is never dropped, whoever added or removed it.
pub(crate) fn dropped<'a>(
    rules: impl Iterator<Item = &'a Rule>,
    live: &Value,
    target: &Value,
    root: &Type,
) -> [Dropped; 2] {
    let rules: Vec<_> = rules.filter(|rule| rule.rule_type == RuleType::ManagedFieldsManager).collect();
    if rules.is_empty() || target.is_null() || live["metadata"]["managedFields"].items().is_empty() {
        return Default::default();
    }
    let (sides, ownership) = ([live, target].map(|side| TypedValue::new(side, root)), Ownership::read(live));
    // Where a side does not fit its schema, Argo CD skips these rules in silence.
    let differing = if sides.iter().all(|side| side.check().is_ok()) {
        sides[0].changes_to(target).modified
    } else {
        FieldSet::default()
    };
    sides.map(|side| {
        by_rule(&mut rules.iter().copied(), &|rule| side.paths(&ownership.of(&rule.text).intersection(&differing)))
    })
}

/// An entry for each of these rules.
pub(crate) fn by_rule(rules: &mut dyn Iterator<Item = &Rule>, drops: &dyn Fn(&Rule) -> Vec<Path>) -> Dropped {
    let mut dropped = Dropped::new();
    for rule in rules {
        dropped.insert(rule.id, drops(rule));
    }
    dropped
}

/// A side without all that its manager rules drop.
pub(crate) fn without(side: &Value, dropped: &Dropped) -> Value {
    side.without_paths(&Path::outermost(dropped.values().flatten().cloned().collect()))
}
