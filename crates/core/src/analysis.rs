//! Everything that is worked out about a scenario, before it is checked and put into a report.

use std::rc::Rc;

use driftlens_kube::{schema::Catalog, server::last_applied};
use driftlens_manifest::Value;
use driftlens_model::{Input, Outcome, PlanStep, Purpose, RuleId, RuleType, Scenario, worker::Stage};
use litemap::LiteMap;

use crate::{
    compare::{self, Filter, Tracking, managers},
    erase::Runner,
    input::Parsed,
    jq::Failure,
    resource::{self, Manifest, Pair, TRACKING_ID},
    rules::{Hints, Rule, Settings},
    subject::{Copy, Effect, Eraser, Subject},
    sync,
};

const FEWEST_WITH_PROGRESS: usize = 100;
const PROGRESS_STEPS: usize = 20;

pub(crate) struct Analysis {
    pub(crate) scenario: Rc<Scenario>,
    inputs: [Rc<Parsed>; 4],
    pub(crate) settings: Rc<Settings>,
    pub(crate) resources: Vec<Subject>,
    /// The tasks of a sync, in order.
    pub(crate) steps: Vec<PlanStep>,
    /// The expressions that cannot run on any document.
    pub(crate) unrunnable: LiteMap<RuleId, Failure>,
    /// Why the rules as a whole give no answer.
    pub(crate) failure: Option<String>,
    /// For each rule, the resources that it selects.
    selected: Vec<Vec<usize>>,
}

impl Analysis {
    /// All but the sync, which [`Analysis::with_sync`] adds.
    pub(crate) fn compared(
        scenario: Rc<Scenario>,
        inputs: [Rc<Parsed>; 4],
        runner: &mut Runner,
        tell: &dyn Fn(Stage),
    ) -> Self {
        let [rules, live, desired, crds] = &inputs;
        let (live, desired) = (&live.manifests().items, &desired.manifests().items);
        let settings = rules.settings(hints(&scenario, live.iter().chain(desired)));
        let mut unrunnable = LiteMap::new_vec();
        for rule in settings.rules.iter().filter(|rule| rule.rule_type == RuleType::JqPathExpression) {
            runner.compile(&rule.text).err().and_then(|failure| unrunnable.insert(rule.id, failure));
        }
        let mut catalog = Catalog::default();
        crds.manifests().items.iter().chain(live).chain(desired).for_each(|manifest| catalog.add(&manifest.object));
        let pairs = resource::pair(live, desired, settings.application.destination_namespace(), &catalog);
        let selected = vec![Vec::new(); settings.rules.len()];
        let mut analysis = Self {
            scenario,
            inputs,
            settings,
            resources: Vec::new(),
            steps: Vec::new(),
            unrunnable,
            failure: None,
            selected,
        };
        let (filter, filters_updates) =
            (Filter::new(&analysis.settings), analysis.broken_rule(Purpose::IgnoreResourceUpdates).is_none());
        analysis.failure = analysis.find_failure();
        let total = pairs.len();
        for (at, pair) in pairs.into_iter().enumerate() {
            if total >= FEWEST_WITH_PROGRESS && at % (total / PROGRESS_STEPS) == 0 {
                tell(Stage::Resources { done: at, total });
            }
            for rule in analysis.settings.rules.iter().filter(|rule| rule.entry.selects(&pair.identity)) {
                analysis.selected[rule.id.0 as usize - 1].push(at);
            }
            let mut subject = analysis.subject(pair, &catalog, &filter, filters_updates, runner);
            subject.verdict = compare::verdict(&analysis, &subject, runner);
            analysis.resources.push(subject);
        }
        analysis
    }

    pub(crate) fn with_sync(mut self, runner: &mut Runner) -> Self {
        for at in 0..self.resources.len() {
            self.resources[at].written = sync::written(&self, &self.resources[at], runner);
        }
        if self.has_desired() {
            self.steps = sync::order::steps(&self, |_| None);
        }
        self
    }

    fn subject(
        &self,
        pair: Pair,
        catalog: &Catalog,
        filter: &Filter,
        filters_updates: bool,
        runner: &mut Runner,
    ) -> Subject {
        let (settings, identity, tracking) = (&self.settings, &pair.identity, Tracking::new(&self.settings));
        let [live, desired] = [&pair.live, &pair.desired]
            .map(|manifest| manifest.as_ref().map_or(&Value::Null, |manifest| &manifest.object));
        let kind = catalog.kind(if desired.is_null() { live } else { desired }, live);
        let target = if desired.is_null() { Value::Null } else { tracking.target(desired, identity, live) };
        let rules = || settings.rules_for(Purpose::IgnoreDifferences, identity);
        let has_both_inputs = self.has_desired() && !self.scenario.live.trim().is_empty();
        let [from_live, from_desired] = match has_both_inputs && (live.is_null() || desired.is_null()) {
            true => [(); 2].map(|()| managers::by_rule(&mut rules(), &|_| Vec::new())),
            false => managers::dropped(rules(), live, &target, &kind.root),
        };
        let (standing, eraser) =
            (compare::standing(&pair, filter, &tracking), Eraser { identity, settings, filters_updates });
        let live = pair.live.clone().map(|manifest| eraser.copy(manifest, &from_live, runner));
        let desired = pair.desired.clone().map(|manifest| eraser.copy(manifest, &from_desired, runner));
        let has_applied = live.as_ref().is_some_and(|copy| last_applied(&copy.manifest.object).is_some());
        Subject {
            has_applied,
            identity: pair.identity,
            kind,
            standing,
            live,
            desired,
            target,
            verdict: None,
            written: None,
        }
    }

    fn find_failure(&self) -> Option<String> {
        match self.broken_rule(Purpose::IgnoreDifferences) {
            Some(broken) => {
                Some(format!("Rule {} does not compile, so Argo CD fails the whole comparison.", broken.id))
            }
            None => self.settings.is_incomplete.then(|| "Some of the rules cannot be read or worked out.".into()),
        }
    }

    /// Whether there is anything to compare with.
    pub(crate) fn has_desired(&self) -> bool {
        !self.scenario.desired.trim().is_empty()
    }

    pub(crate) fn input(&self, input: Input) -> &Parsed {
        &self.inputs[input as usize]
    }

    /// The first expression that does not compile and so takes all rules of a purpose down with it.
    pub(crate) fn broken_rule(&self, purpose: Purpose) -> Option<&Rule> {
        let mut rules = self.settings.in_order(purpose).take_while(|_| !self.unrunnable.is_empty());
        rules.find(|rule| matches!(self.unrunnable.get(&rule.id), Some(Failure::Invalid(_))))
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
            (Some(reason), _) => return Outcome::Unused { reason: reason.clone(), application: None },
            (_, Some(Failure::Invalid(error))) => return Outcome::DoesNotCompile { error: error.clone() },
            _ if self.selected_by(rule).next().is_none() => return Outcome::SelectsNothing,
            _ if self.effects(rule).any(|(_, effect)| effect.needs_both_sides)
                && self.effects(rule).all(|(_, effect)| effect.erases.is_empty()) =>
            {
                return Outcome::NeedsBothSides;
            }
            _ => {}
        }
        if let Some(broken) = self.broken_rule(Purpose::IgnoreResourceUpdates).filter(|_| !rule.is_for_diff()) {
            return Outcome::Unused {
                reason: format!("rule {} does not compile, which turns the filter off", broken.id),
                application: None,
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

fn hints<'a>(scenario: &Scenario, mut manifests: impl Iterator<Item = &'a Rc<Manifest>> + Clone) -> Hints {
    let application = manifests.clone().find_map(|manifest| {
        let (application, _) = manifest.value["metadata"]["annotations"][TRACKING_ID].as_str()?.split_once(':')?;
        application.rsplit('_').next().map(str::to_owned)
    });
    Hints {
        subject: manifests.next().map(|first| first.identity.clone()),
        applications: [scenario.application.clone()].into_iter().chain(application).collect(),
        repository: scenario.repository.as_ref().map(Value::from).unwrap_or_default(),
    }
}
