//! What the rules erase from made-up objects, where there is no manifest at all.

use driftlens_model as model;
use driftlens_model::{Purpose, TypicalErased};

use super::remainder;
use crate::{
    erase::{
        ActiveRule, ErasedApp, Runner, erase,
        rule_path::RulePaths,
        typical::{TypicalObject, TypicalObjects},
    },
    read::settings::{Rule, Settings},
};

const MOST_OBJECTS: usize = 12;
/// Each rule adds its fields to an object. Later ones only run.
const MOST_RULES: usize = 200;

pub(super) fn all(erased: &ErasedApp, runner: &Runner) -> Vec<model::TypicalObject> {
    let app = &*erased.app;
    if !app.resources.is_empty() || erased.failure.is_some() {
        return Vec::new();
    }
    let typical = TypicalObjects::new(app);
    let written = app.settings.in_order(Purpose::IgnoreDifferences).filter(|rule| !rule.is_built_in());
    let rules = Vec::from_iter(written.take(MOST_RULES).map(|rule| (rule, RulePaths::of(rule.rule_type, &rule.text))));
    let mut objects: Vec<TypicalObject> = Vec::new();
    // A rule for many kinds is shown on the objects of the others, if it can be.
    let (for_many, for_one): (Vec<_>, Vec<_>) = rules.iter().partition(|(rule, _)| rule.entry.is_for_many_kinds());
    for (rule, paths) in for_one.into_iter().chain(for_many) {
        let candidates = typical.selected_by(&rule.entry, paths);
        let is_shown = |candidate: &TypicalObject| objects.iter().any(|object| object.identity == candidate.identity);
        if objects.len() < MOST_OBJECTS && !candidates.iter().any(is_shown) {
            objects.extend(candidates.into_iter().find(|candidate| rule.entry.selects(&candidate.identity)));
        }
    }
    let describe = |object| describe(with_fields_of(object, &rules), &app.settings, runner);
    runner.budget.for_stage(false, || objects.iter().cloned().map(describe).collect())
}

fn with_fields_of(object: TypicalObject, rules: &[(&Rule, RulePaths)]) -> TypicalObject {
    let identity = object.identity.clone();
    rules
        .iter()
        .filter(|(rule, _)| rule.entry.selects(&identity))
        .fold(object, |object, (_, paths)| object.grown(paths))
}

fn describe(object: TypicalObject, settings: &Settings, runner: &Runner) -> model::TypicalObject {
    let rules = Vec::from_iter(settings.rules_for(Purpose::IgnoreDifferences, &object.identity).map(ActiveRule::new));
    let erasure = erase(&object.value, &rules, runner);
    let erased = erasure.removed.iter().map(|path| TypicalErased {
        pointer: path.to_string(),
        rules: erasure.turns.iter().filter(|turn| turn.run.removed.contains(path)).map(|turn| turn.rule).collect(),
    });
    model::TypicalObject {
        erased: erased.collect(),
        remainder: remainder::unified(&object.value, &erasure.value),
        group: object.identity.group,
        kind: object.identity.kind,
        name: object.identity.name,
    }
}
