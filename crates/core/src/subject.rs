//! One resource, and what the rules do to Git's and the cluster's copies of it.

use std::rc::Rc;

use driftlens_kube::schema::Kind;
use driftlens_manifest::{Path, Value};
use driftlens_model::{Place, Purpose, RuleId, RuleType, Standing};
use litemap::LiteMap;

use crate::{
    compare::{
        Verdict,
        managers::{self, Dropped},
    },
    erase::{Erasure, Run, Runner, erase},
    jq::Failure,
    resource::{Identity, Manifest},
    rules::Settings,
    sync::Written,
};

pub(crate) struct Subject {
    pub(crate) identity: Identity,
    pub(crate) kind: Kind,
    pub(crate) standing: Standing,
    pub(crate) live: Option<Copy>,
    pub(crate) desired: Option<Copy>,
    /// Desired with what Argo CD adds to it. Null, where Git does not have the resource.
    pub(crate) target: Value,
    /// Whether live has a last-applied copy that can be read.
    pub(crate) has_applied: bool,
    pub(crate) verdict: Option<Verdict>,
    /// What a sync would make of it.
    pub(crate) written: Option<Written>,
}

/// Git's or the cluster's copy of a resource.
pub(crate) struct Copy {
    pub(crate) manifest: Rc<Manifest>,
    /// All rules for the diff. What manager rules drop is among its removed nodes, and has no turn.
    pub(crate) diff: Erasure,
    pub(crate) updates: Erasure,
    /// What pointers and jq leave, without the manager rules.
    pub(crate) normalized: Value,
    /// One for each rule that selects the resource.
    pub(crate) effects: LiteMap<RuleId, Effect>,
}

/// What one rule does to one copy.
pub(crate) struct Effect {
    /// The rule run on the untouched document.
    pub(crate) alone: Rc<Run>,
    /// The rule run in its turn.
    pub(crate) in_turn: Rc<Run>,
    /// What it removes in its turn. Where a wider rule got there first, what it would have removed.
    pub(crate) erases: Vec<Path>,
    /// What it changes in its turn without removing it.
    pub(crate) rewrites: Vec<Path>,
    /// Whether it is a manager rule for which desired, live or managedFields is missing.
    pub(crate) needs_both_sides: bool,
}

impl Subject {
    /// Live, then desired.
    pub(crate) fn copies(&self) -> impl Iterator<Item = &Copy> {
        self.live.iter().chain(&self.desired)
    }

    /// The first line of its manifest in Git.
    pub(crate) fn desired_place(&self) -> Option<Place> {
        let root = &self.desired.as_ref()?.manifest.node;
        Some(root.get("kind").map_or_else(|| root.key_place(), |kind| kind.place()))
    }

    /// Null, where the cluster does not have the resource.
    pub(crate) fn live_object(&self) -> &Value {
        self.live.as_ref().map_or(&Value::Null, |copy| &copy.manifest.object)
    }
}

/// What erasing a resource's copies depends on.
pub(crate) struct Eraser<'a> {
    pub(crate) identity: &'a Identity,
    pub(crate) settings: &'a Settings,
    /// Whether ignoreResourceUpdates works at all.
    pub(crate) filters_updates: bool,
}

impl Eraser<'_> {
    /// Manager rules run first. They drop only leaves, so they shift no index.
    pub(crate) fn copy(&self, manifest: Rc<Manifest>, dropped: &Dropped, runner: &mut Runner) -> Copy {
        let (settings, value) = (self.settings, &manifest.value);
        let (by_manager, by_path): (Vec<_>, Vec<_>) = settings
            .rules_for(Purpose::IgnoreDifferences, self.identity)
            .partition(|rule| rule.rule_type == RuleType::ManagedFieldsManager);
        let mut diff = erase(&managers::without(value, dropped), by_path.iter().copied(), runner);
        let drops_any = dropped.values().any(|paths| !paths.is_empty());
        let normalized = if drops_any { erase(value, by_path, runner).value } else { diff.value.clone() };
        diff.removed = Path::outermost(diff.removed.into_iter().chain(dropped.values().flatten().cloned()).collect());
        let for_updates =
            settings.rules_for(Purpose::IgnoreResourceUpdates, self.identity).filter(|_| self.filters_updates);
        let updates = erase(value, for_updates, runner);
        let mut effects = LiteMap::with_capacity(diff.turns.len() + updates.turns.len());
        for (erasure, is_for_diff) in [(&diff, true), (&updates, false)] {
            for turn in erasure.turns.iter().filter(|turn| settings.rule(turn.rule).is_for_diff() == is_for_diff) {
                let rule = settings.rule(turn.rule);
                let alone = runner.run(rule.rule_type, &rule.text, value);
                let was_overtaken = turn.removed.iter().all(|path| path.is_within(&alone.removed))
                    && alone.removed.iter().all(|path| path.is_within(&erasure.removed));
                let (erases, rewrites) =
                    (if was_overtaken { &alone.removed } else { &turn.removed }.clone(), turn.rewritten.clone());
                effects.insert(
                    rule.id,
                    Effect { alone, in_turn: turn.run.clone(), erases, rewrites, needs_both_sides: false },
                );
            }
        }
        for rule in by_manager {
            let erases = dropped.get(&rule.id).cloned().unwrap_or_default();
            let (run, needs_both_sides) =
                (Rc::new(Run::removing(value, erases.clone())), !dropped.contains_key(&rule.id));
            effects.insert(
                rule.id,
                Effect { alone: run.clone(), in_turn: run, erases, rewrites: Vec::new(), needs_both_sides },
            );
        }
        Copy { manifest, diff, updates, normalized, effects }
    }
}

impl Effect {
    /// Why the rule did nothing in its turn. An error that only comes of a wider rule's work is not its own fault.
    pub(crate) fn failure(&self) -> Option<&Failure> {
        self.in_turn.failure.as_ref().filter(|_| self.erases.is_empty() || self.in_turn.is_unknown())
    }
}
