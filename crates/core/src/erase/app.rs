//! What the rules do to all resources of an app, and each rule's outcome.

use std::{collections::BTreeMap, rc::Rc};

use driftlens_jq::Failure;
use driftlens_manifest::Value;
use driftlens_model::{Outcome, Purpose, RuleId, RuleType};

use super::{ActiveRule, Effect, ErasedResource, ErasedSide, Erasures, ResultCache, Runner, resource::EraseInput};
use crate::{
    read::{
        App, AppResource, ManifestInput,
        settings::{Rule, Unused},
    },
    unknown::UnknownReason,
};

pub(crate) type EraseCache = ResultCache<EraseInput, Rc<Erasures>>;

pub(crate) struct ErasedApp {
    pub(crate) app: Rc<App>,
    pub(crate) resources: Vec<Rc<ErasedResource>>,
    /// The expressions that are not valid jq, each with what is wrong.
    pub(crate) invalid: BTreeMap<RuleId, String>,
    /// Why the rules as a whole give no answer.
    pub(crate) failure: Option<UnknownReason>,
    /// The expression that does not compile, and so turns ignoreResourceUpdates off.
    broken_update_rule: Option<RuleId>,
    /// For each rule, the indices of the resources that it selects.
    selected: Vec<Vec<usize>>,
}

fn erase_input(app: &App, resource: &AppResource, filters_updates: bool) -> EraseInput {
    let identity = &resource.identity;
    let selecting = |purpose| app.settings.rules_for(purpose, identity).map(ActiveRule::new);
    let mut unsure_rules = Vec::new();
    if identity.namespace.is_empty() && resource.kind.schema.is_namespaced != Some(false) {
        let is_unsure =
            |rule: &&Rule| !rule.entry.selector.namespace.is_empty() && rule.entry.selects_in_some_namespace(identity);
        unsure_rules.extend(app.settings.in_order(Purpose::IgnoreDifferences).filter(is_unsure).map(ActiveRule::new));
    }
    EraseInput {
        values: [&resource.live, &resource.desired]
            .map(|side| side.as_ref().map_or(Value::Null, |manifest| manifest.value.clone())),
        live_object: resource.live_object().clone(),
        target: resource.target.clone(),
        kind: resource.kind.clone(),
        diff_rules: selecting(Purpose::IgnoreDifferences).collect(),
        update_rules: if filters_updates { selecting(Purpose::IgnoreResourceUpdates).collect() } else { Vec::new() },
        unsure_rules,
        is_one_sided: app.inputs.has_live() && app.inputs.has_desired() && resource.manifests().count() == 1,
    }
}

impl ErasedApp {
    pub(crate) fn new(app: Rc<App>, runner: &Runner, cache: &EraseCache) -> Self {
        let settings = &app.settings;
        let mut invalid = BTreeMap::new();
        for rule in settings.rules.iter().filter(|rule| rule.rule_type == RuleType::JqPathExpression) {
            if let Err(Failure::Invalid(error)) = runner.compile(&rule.text) {
                invalid.insert(rule.id, error);
            }
        }
        // One such expression takes all rules of its purpose down with it.
        let first_invalid =
            |purpose| settings.in_order(purpose).map(|rule| rule.id).find(|id| invalid.contains_key(id));
        let broken_update_rule = first_invalid(Purpose::IgnoreResourceUpdates);
        let failure = match first_invalid(Purpose::IgnoreDifferences) {
            Some(rule) => Some(UnknownReason::RuleDoesNotCompile(rule)),
            None => settings.is_incomplete.then_some(UnknownReason::RulesIncomplete),
        };
        let erase_resource = |resource: &Rc<AppResource>| {
            let input = erase_input(&app, resource, broken_update_rule.is_none());
            let rules = input.diff_rules.clone();
            let erasures = runner.budget.cached(cache, input, |input| Rc::new(Erasures::new(input, runner)));
            Rc::new(ErasedResource { resource: resource.clone(), rules, erasures })
        };
        let resources = app.resources.iter().map(erase_resource).collect();
        let selected_by = |rule: &Rule| {
            (0..app.resources.len()).filter(|at| rule.entry.selects(&app.resources[*at].identity)).collect()
        };
        let selected = settings.rules.iter().map(selected_by).collect();
        Self { app, resources, invalid, failure, broken_update_rule, selected }
    }

    /// The resources that a rule selects.
    pub(crate) fn selected_by<'a>(&'a self, rule: &Rule) -> impl Iterator<Item = &'a ErasedResource> + use<'a> {
        self.selected[rule.id.0 as usize - 1].iter().map(|at| &*self.resources[*at])
    }

    pub(crate) fn selects_something(&self, rule: &Rule) -> bool {
        self.selected_by(rule).next().is_some()
    }

    /// What a rule does to each side that it runs on.
    pub(crate) fn effects<'a>(&'a self, rule: &Rule) -> impl Iterator<Item = (ErasedSide<'a>, &'a Effect)> + use<'a> {
        let id = rule.id;
        let sides = self.selected_by(rule).flat_map(ErasedResource::sides);
        sides.filter_map(move |side| Some((side, side.erasure.effects.get(&id)?)))
    }

    /// Whether a rule, run alone, changes any document.
    pub(crate) fn finds_something(&self, rule: &Rule) -> bool {
        self.effects(rule).any(|(_, effect)| effect.alone.changes_something())
    }

    fn searches_desired(&self) -> bool {
        !self.app.inputs.has_live() && self.app.inputs.has_desired()
    }

    /// The input that the truth table searches: live, or desired if there is no live.
    pub(crate) fn searched_input(&self) -> &ManifestInput {
        if self.searches_desired() { &self.app.inputs.desired } else { &self.app.inputs.live }
    }

    /// The sides that come from [`ErasedApp::searched_input`].
    pub(crate) fn searched(&self) -> impl Iterator<Item = ErasedSide<'_>> {
        let is_desired = self.searches_desired();
        self.resources.iter().filter_map(move |resource| if is_desired { resource.desired() } else { resource.live() })
    }

    /// Why it is not known what a rule does to some resource that it selects.
    pub(crate) fn stop(&self, rule: &Rule) -> Option<&Failure> {
        let mut runs = self.effects(rule).flat_map(|(_, effect)| [&effect.in_turn, &effect.alone]);
        runs.find(|run| run.is_unknown())?.failure.as_ref()
    }

    pub(crate) fn outcome(&self, rule: &Rule) -> Outcome {
        if let Some(unused) = &rule.unused {
            let application =
                if let Unused::OtherApplication { owner, .. } = unused { Some(owner.to_string()) } else { None };
            return Outcome::Unused { reason: unused.to_string(), application };
        }
        if let Some(error) = self.invalid.get(&rule.id) {
            return Outcome::DoesNotCompile { error: error.clone() };
        }
        if !self.selects_something(rule) {
            return Outcome::SelectsNothing;
        }
        let fields = self.count_fields(rule);
        if fields == 0 && self.effects(rule).any(|(_, effect)| effect.needs_both_sides) {
            return Outcome::NeedsBothSides;
        }
        if !rule.is_for_diff()
            && let Some(broken) = self.broken_update_rule
        {
            return Outcome::Unused {
                reason: format!("rule {broken} does not compile, which turns the filter off"),
                application: None,
            };
        }
        match self.stop(rule).or_else(|| self.effects(rule).find_map(|(_, effect)| effect.failure())) {
            Some(stop @ (Failure::Limit(_) | Failure::Unsupported(_))) => Outcome::Stopped { limit: stop.to_string() },
            _ if fields > 0 => Outcome::Erased { fields: fields as u32 },
            Some(error) => Outcome::Failed { error: error.to_string() },
            None => Outcome::FoundNothing,
        }
    }

    /// Of each resource, the side that loses more counts.
    fn count_fields(&self, rule: &Rule) -> usize {
        let count = |side: ErasedSide<'_>| {
            side.erasure.effects.get(&rule.id).map_or(0, |effect| effect.erases.len() + effect.in_turn.rewritten.len())
        };
        self.selected_by(rule).filter_map(|resource| resource.sides().map(count).max()).sum()
    }
}
