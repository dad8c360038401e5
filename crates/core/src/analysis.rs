//! Everything that is worked out about a scenario, before it is checked and put into a report.

use std::{collections::BTreeMap, rc::Rc};

use driftlens_manifest::Path;
use driftlens_model::{Input, Outcome, Purpose, RuleId, RuleType, Scenario};

use crate::{
    erase::{Erasure, Run, Runner, erase},
    input::Parsed,
    jq::Failure,
    resource::{self, Identity, Manifest, TRACKING_ID},
    rules::{Hints, Rule, Settings},
};

pub(crate) struct Analysis<'a> {
    pub(crate) scenario: &'a Scenario,
    inputs: [Rc<Parsed>; 4],
    pub(crate) settings: Settings,
    pub(crate) resources: Vec<Subject>,
    /// The expressions that cannot run on any document.
    pub(crate) unrunnable: BTreeMap<RuleId, Failure>,
    /// For each rule, the resources that it selects.
    selected: Vec<Vec<usize>>,
}

/// A resource, and what the rules do to its copies.
pub(crate) struct Subject {
    pub(crate) identity: Identity,
    pub(crate) live: Option<Copy>,
    pub(crate) desired: Option<Copy>,
}

/// Git's or the cluster's copy of a resource.
pub(crate) struct Copy {
    pub(crate) manifest: Rc<Manifest>,
    pub(crate) diff: Erasure,
    pub(crate) updates: Erasure,
    /// One for each rule that selects the resource.
    pub(crate) effects: BTreeMap<RuleId, Effect>,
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
}

impl Subject {
    /// Live, then desired.
    pub(crate) fn copies(&self) -> impl Iterator<Item = &Copy> {
        self.live.iter().chain(&self.desired)
    }
}

impl<'a> Analysis<'a> {
    pub(crate) fn new(scenario: &'a Scenario, inputs: [Rc<Parsed>; 4], runner: &mut Runner) -> Self {
        let [rules, live, desired, _] = &inputs;
        let (live, desired) = (&live.manifests().items, &desired.manifests().items);
        let settings = Settings::read(rules, &hints(live.iter().chain(desired)));
        let expressions = settings.rules.iter().filter(|rule| rule.rule_type == RuleType::JqPathExpression);
        let unrunnable = expressions.filter_map(|rule| Some((rule.id, runner.compile(&rule.text).err()?))).collect();
        let pairs = resource::pair(live, desired, settings.application.destination_namespace());
        let selected = vec![Vec::new(); settings.rules.len()];
        let mut analysis = Self { scenario, inputs, settings, resources: Vec::new(), unrunnable, selected };
        let filters_updates = analysis.broken_rule(Purpose::IgnoreResourceUpdates).is_none();
        for (at, pair) in pairs.into_iter().enumerate() {
            let [live, desired] = [pair.live, pair.desired].map(|manifest| {
                Some(Copy::new(manifest?, &pair.identity, &analysis.settings, filters_updates, runner))
            });
            for rule in analysis.settings.rules.iter().filter(|rule| rule.entry.selects(&pair.identity)) {
                analysis.selected[rule.id.0 as usize - 1].push(at);
            }
            analysis.resources.push(Subject { identity: pair.identity, live, desired });
        }
        analysis
    }

    pub(crate) fn input(&self, input: Input) -> &Parsed {
        &self.inputs[input as usize]
    }

    /// The first expression that does not compile and so takes all rules of a purpose down with it.
    pub(crate) fn broken_rule(&self, purpose: Purpose) -> Option<&Rule> {
        self.settings.in_order(purpose).find(|rule| matches!(self.unrunnable.get(&rule.id), Some(Failure::Invalid(_))))
    }

    /// The resources that a rule selects.
    pub(crate) fn selected_by(&self, rule: &Rule) -> impl Iterator<Item = &Subject> {
        self.selected[rule.id.0 as usize - 1].iter().map(|at| &self.resources[*at])
    }

    /// What a rule does to each copy that it runs on.
    pub(crate) fn effects(&self, rule: &Rule) -> impl Iterator<Item = (&Copy, &Effect)> {
        let id = rule.id;
        self.selected_by(rule).flat_map(Subject::copies).filter_map(move |copy| Some((copy, copy.effects.get(&id)?)))
    }

    /// The input that the truth table searches: live, or desired if there is no live.
    pub(crate) fn searched_input(&self) -> Input {
        let has_only_desired = self.scenario.live.trim().is_empty() && !self.scenario.desired.trim().is_empty();
        if has_only_desired { Input::Desired } else { Input::Live }
    }

    /// The copies of [`Analysis::searched_input`].
    pub(crate) fn searched(&self) -> impl Iterator<Item = (&Subject, &Copy)> {
        let is_live = self.searched_input() == Input::Live;
        self.resources.iter().filter_map(move |subject| {
            Some((subject, if is_live { &subject.live } else { &subject.desired }.as_ref()?))
        })
    }

    /// Why it is not known what a rule does to some resource that it selects.
    pub(crate) fn stop(&self, rule: &Rule) -> Option<&Failure> {
        let mut runs = self.effects(rule).flat_map(|(_, effect)| [&effect.in_turn, &effect.alone]);
        runs.find(|run| run.is_unknown())?.failure.as_ref()
    }

    pub(crate) fn outcome(&self, rule: &Rule) -> Outcome {
        let unrunnable = self.unrunnable.get(&rule.id);
        match (&rule.unused, unrunnable) {
            (Some(reason), _) => return Outcome::Unused { reason: reason.clone() },
            (_, Some(Failure::Invalid(error))) => return Outcome::DoesNotCompile { error: error.clone() },
            _ if self.selected_by(rule).next().is_none() => return Outcome::SelectsNothing,
            _ if rule.rule_type == RuleType::ManagedFieldsManager => return Outcome::NeedsBothSides,
            _ => {}
        }
        if let Some(broken) = self.broken_rule(Purpose::IgnoreResourceUpdates).filter(|_| !rule.is_for_diff()) {
            return Outcome::Unused {
                reason: format!("rule {} does not compile, which turns the filter off", broken.id),
            };
        }
        let count =
            |copy: &Copy| copy.effects.get(&rule.id).map_or(0, |effect| effect.erases.len() + effect.rewrites.len());
        let fields: usize = self.selected_by(rule).filter_map(|subject| subject.copies().map(count).max()).sum();
        match self.stop(rule).or_else(|| self.effects(rule).find_map(|(_, effect)| effect.failure())) {
            Some(Failure::Limit(limit) | Failure::Unsupported(limit)) => Outcome::Stopped { limit: limit.clone() },
            _ if fields > 0 => Outcome::Erased { fields: fields as u32 },
            Some(Failure::Error(error) | Failure::Invalid(error)) => Outcome::Failed { error: error.clone() },
            None => Outcome::FoundNothing,
        }
    }
}

fn hints<'a>(mut manifests: impl Iterator<Item = &'a Rc<Manifest>> + Clone) -> Hints {
    let application = manifests.clone().find_map(|manifest| {
        let (application, _) = manifest.value["metadata"]["annotations"][TRACKING_ID].as_str()?.split_once(':')?;
        application.rsplit('_').next().map(str::to_owned)
    });
    Hints { subject: manifests.next().map(|first| first.identity.clone()), application }
}

impl Copy {
    fn new(
        manifest: Rc<Manifest>,
        identity: &Identity,
        settings: &Settings,
        filters_updates: bool,
        runner: &mut Runner,
    ) -> Self {
        let value = &manifest.value;
        let diff = erase(value, settings.rules_for(Purpose::IgnoreDifferences, identity), runner);
        let for_updates = settings.rules_for(Purpose::IgnoreResourceUpdates, identity).filter(|_| filters_updates);
        let updates = erase(value, for_updates, runner);
        let mut effects = BTreeMap::new();
        for (erasure, is_for_diff) in [(&diff, true), (&updates, false)] {
            for turn in erasure.turns.iter().filter(|turn| settings.rule(turn.rule).is_for_diff() == is_for_diff) {
                let rule = settings.rule(turn.rule);
                let alone = runner.run(rule.rule_type, &rule.text, value);
                let was_overtaken = turn.removed.iter().all(|path| path.is_within(&alone.removed))
                    && alone.removed.iter().all(|path| path.is_within(&erasure.removed));
                let erases = if was_overtaken { &alone.removed } else { &turn.removed }.clone();
                effects.insert(
                    rule.id,
                    Effect { alone, in_turn: turn.run.clone(), erases, rewrites: turn.rewritten.clone() },
                );
            }
        }
        Self { manifest, diff, updates, effects }
    }
}

impl Effect {
    /// Why the rule did nothing in its turn. An error that only comes of a wider rule's work is not its own fault.
    pub(crate) fn failure(&self) -> Option<&Failure> {
        self.in_turn.failure.as_ref().filter(|_| self.erases.is_empty() || self.in_turn.is_unknown())
    }
}
