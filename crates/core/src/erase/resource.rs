//! What the rules do to Git's and the cluster's copies of one resource.

use std::{collections::BTreeMap, rc::Rc};

use driftlens_jq::Failure;
use driftlens_manifest::{Path, Value};
use driftlens_model::{Purpose, RuleId};

use super::{
    ActiveRule, Run, Runner, erase,
    managers::{self, Dropped},
    sequence::Erasure,
};
use crate::{
    read::{AppResource, Manifest, ResourceKind},
    support::cache::{Fingerprint, hash},
};

pub(crate) struct ErasedResource {
    pub(crate) resource: Rc<AppResource>,
    /// The rules for the diff that select it, in the order in which they run.
    pub(crate) rules: Rc<[ActiveRule]>,
    pub(crate) erasures: Rc<Erasures>,
}

/// Git's or the cluster's copy of a resource, and what the rules do to it.
#[derive(Clone, Copy)]
pub(crate) struct ErasedSide<'a> {
    pub(crate) resource: &'a AppResource,
    pub(crate) manifest: &'a Rc<Manifest>,
    pub(crate) erasure: &'a SideErasure,
}

impl ErasedResource {
    pub(crate) fn live(&self) -> Option<ErasedSide<'_>> {
        Some(ErasedSide {
            resource: &self.resource,
            manifest: self.resource.live.as_ref()?,
            erasure: self.erasures.live.as_ref()?,
        })
    }

    pub(crate) fn desired(&self) -> Option<ErasedSide<'_>> {
        Some(ErasedSide {
            resource: &self.resource,
            manifest: self.resource.desired.as_ref()?,
            erasure: self.erasures.desired.as_ref()?,
        })
    }

    /// Live, then desired.
    pub(crate) fn sides(&self) -> impl Iterator<Item = ErasedSide<'_>> {
        self.live().into_iter().chain(self.desired())
    }
}

/// All that a resource's [`Erasures`] depend on. It has no places, so a resource that only moved is not erased anew.
#[derive(PartialEq)]
pub(crate) struct EraseInput {
    /// Live and desired as the rules see them. Null, for a side that is not there.
    pub(super) values: [Value; 2],
    pub(super) live_object: Value,
    pub(super) target: Value,
    pub(super) kind: ResourceKind,
    pub(super) diff_rules: Rc<[ActiveRule]>,
    pub(super) update_rules: Vec<ActiveRule>,
    /// The rules that ask for a namespace, where the resource's is not known.
    pub(super) unsure_rules: Vec<ActiveRule>,
    /// Whether both inputs were given and one of them lacks the resource, so that a manager rule surely drops nothing.
    pub(super) is_one_sided: bool,
}

impl Fingerprint for EraseInput {
    fn fingerprint(&self) -> u64 {
        hash((self.values.each_ref().map(Value::fingerprint), &self.diff_rules))
    }
}

pub(crate) struct Erasures {
    pub(crate) live: Option<SideErasure>,
    pub(crate) desired: Option<SideErasure>,
}

pub(crate) struct SideErasure {
    /// The document that the rules ran on.
    pub(crate) original: Value,
    /// All rules for the diff. What manager rules drop is among its removed nodes, and has no turn.
    pub(crate) diff: Erasure,
    pub(crate) updates: Erasure,
    /// What pointers and jq leave, without the manager rules.
    pub(crate) normalized: Value,
    /// One for each rule that selects the resource.
    pub(crate) effects: BTreeMap<RuleId, Effect>,
    /// What each rule that may or may not select the resource could change.
    pub(crate) if_selected: BTreeMap<RuleId, Vec<Path>>,
}

/// What one rule does to one side.
pub(crate) struct Effect {
    /// The rule run on the untouched document.
    pub(crate) alone: Rc<Run>,
    /// The rule run in its turn.
    pub(crate) in_turn: Rc<Run>,
    /// What it removes in its turn. Where a wider rule got there first, what it would have removed.
    pub(crate) erases: Vec<Path>,
    /// Whether it is a manager rule for which desired, live or managedFields is missing.
    pub(crate) needs_both_sides: bool,
}

impl Effect {
    /// Why the rule did nothing in its turn. An error that only comes of a wider rule's work is not its own fault.
    pub(crate) fn failure(&self) -> Option<&Failure> {
        if self.erases.is_empty() || self.in_turn.is_unknown() { self.in_turn.failure.as_ref() } else { None }
    }

    fn of_path_rule(
        rule: &ActiveRule,
        in_turn: &Rc<Run>,
        original: &Value,
        all_removed: &[Path],
        runner: &Runner,
    ) -> Self {
        // A rule that was stopped is not given its time again.
        let is_stopped = matches!(in_turn.failure, Some(Failure::Limit(_)));
        let alone = if is_stopped { in_turn.clone() } else { runner.run(rule.rule_type, &rule.text, original) };
        let was_overtaken = in_turn.removed.iter().all(|path| path.is_within(&alone.removed))
            && alone.removed.iter().all(|path| path.is_within(all_removed));
        let erases = if was_overtaken { alone.removed.clone() } else { in_turn.removed.clone() };
        Self { alone, in_turn: in_turn.clone(), erases, needs_both_sides: false }
    }

    fn of_manager_rule(dropped: Option<&Vec<Path>>, is_one_sided: bool) -> Self {
        let erases = dropped.cloned().unwrap_or_default();
        let run = Rc::new(Run::removing(erases.clone()));
        Self { alone: run.clone(), in_turn: run, erases, needs_both_sides: dropped.is_none() && !is_one_sided }
    }
}

impl Erasures {
    pub(super) fn new(input: &EraseInput, runner: &Runner) -> Self {
        let [from_live, from_desired] =
            managers::dropped(&input.diff_rules, &input.live_object, &input.target, &input.kind.schema.root);
        let side = |value: &Value, dropped| (!value.is_null()).then(|| SideErasure::new(value, dropped, input, runner));
        Self { live: side(&input.values[0], &from_live), desired: side(&input.values[1], &from_desired) }
    }
}

/// The nodes that a rule may change if it selects a document. Where that is not known, it is the whole document.
fn reach(rule: &ActiveRule, document: &Value, runner: &Runner) -> Vec<Path> {
    let run = runner.run(rule.rule_type, &rule.text, document);
    if rule.is_manager() || run.is_unknown() {
        return vec![Path::default()];
    }
    Path::outermost(run.removed.iter().chain(&run.rewritten).cloned().collect())
}

impl SideErasure {
    /// Manager rules run first. They drop only leaves, so they shift no index.
    fn new(original: &Value, dropped: &Dropped, input: &EraseInput, runner: &Runner) -> Self {
        let mut diff = erase(&managers::without(original, dropped), &*input.diff_rules, runner);
        let drops_any = dropped.values().any(|paths| !paths.is_empty());
        let normalized = if drops_any { erase(original, &*input.diff_rules, runner).value } else { diff.value.clone() };
        diff.removed = Path::outermost(diff.removed.into_iter().chain(dropped.values().flatten().cloned()).collect());
        let updates = erase(original, &input.update_rules, runner);

        let mut effects = BTreeMap::new();
        for (rules, erasure, purpose) in [
            (&*input.diff_rules, &diff, Purpose::IgnoreDifferences),
            (&*input.update_rules, &updates, Purpose::IgnoreResourceUpdates),
        ] {
            for (rule, turn) in rules.iter().filter(|rule| !rule.is_manager()).zip(&erasure.turns) {
                if rule.purpose == purpose {
                    effects.insert(rule.id, Effect::of_path_rule(rule, &turn.run, original, &erasure.removed, runner));
                }
            }
        }
        for rule in input.diff_rules.iter().filter(|rule| rule.is_manager()) {
            effects.insert(rule.id, Effect::of_manager_rule(dropped.get(&rule.id), input.is_one_sided));
        }
        let if_selected = input.unsure_rules.iter().map(|rule| (rule.id, reach(rule, original, runner))).collect();
        Self { original: original.clone(), diff, updates, normalized, effects, if_selected }
    }
}
