//! Runs the stages, each with its cache.

use std::rc::Rc;

use driftlens_manifest::{Source, Value};
use driftlens_model::{Edit, Input, Parts, Scenario, worker::Stage};

use crate::{
    advice::{Part, Trials, cures::CasebookCache},
    checks::{Analysis, Context, Scope},
    compare::{CompareCache, ComparedApp},
    erase::table::SearchCache,
    erase::{EraseCache, ErasedApp, Runner},
    finding::PendingFinding,
    read::settings::Configuration,
    read::{App, DefinitionCache, InputText, Inputs, Manifest, ManifestInput},
    release::Release,
    support::cache::CacheEvent,
    support::identity::Identity,
    sync::{ClusterState, SyncOutcome, WriteCache},
};
use crate::{checks, report::Reporter};

/// From this size on, reading an input is announced.
const LARGE_INPUT_BYTES: usize = 200_000;
const FEWEST_WITH_PROGRESS: usize = 100;
const PROGRESS_STEPS: usize = 20;

#[derive(Default)]
pub(super) struct Stages {
    pub(super) runner: Runner,
    pub(super) search: SearchCache,
    definitions: DefinitionCache,
    erasures: EraseCache,
    verdicts: CompareCache,
    writes: WriteCache,
    casebooks: CasebookCache,
    pub(super) on_stage: Option<Box<dyn Fn(Stage)>>,
}

/// The kind that rules with no selector are taken to be for: that of the first manifest.
pub(super) fn first_kind(live: &ManifestInput, desired: &ManifestInput) -> Option<Identity> {
    let first = &live.manifests.first().or(desired.manifests.first())?.identity;
    Some(Identity { group: first.group.clone(), kind: first.kind.clone(), ..Identity::default() })
}

fn configure(scenario: &Scenario, rules: &InputText, kind: Option<&Identity>) -> Rc<Configuration> {
    let repository = scenario.repository.as_ref().map(Value::from).unwrap_or_default();
    Rc::new(Configuration::read(&[rules], kind, &repository, Release::of(scenario)))
}

impl Stages {
    pub(super) fn notify(&self, event: CacheEvent) {
        self.runner.notify(event);
        self.search.notify(event);
        self.definitions.notify(event);
        self.erasures.notify(event);
        self.verdicts.notify(event);
        self.writes.notify(event);
    }

    fn announce(&self, stage: Stage) {
        if let Some(observer) = &self.on_stage {
            observer(stage);
        }
    }

    /// Says whether that changed anything.
    pub(super) fn skip_expressions(&mut self, expressions: &[String]) -> bool {
        let is_new = self.runner.skipped != expressions;
        if is_new {
            self.runner.skipped = expressions.to_vec();
            // The other results are cached by this one's address, or follow it.
            self.erasures = EraseCache::default();
            self.writes = WriteCache::default();
        }
        is_new
    }

    /// Reads, erases and compares the user's next scenario. What only the one before the last used is forgotten.
    pub(super) fn start_call(&self, scenario: &Scenario, earlier: Option<Rc<Inputs>>) -> Rc<ComparedApp> {
        self.notify(CacheEvent::NextCall);
        let inputs = self.read(scenario.clone(), earlier.as_deref());
        drop(earlier);
        let settings = inputs.configuration.settings(&inputs.wanted_applications());
        self.compare(App::read(inputs, settings, &self.definitions), false, &|done, total| {
            if total >= FEWEST_WITH_PROGRESS && done % (total / PROGRESS_STEPS) == 0 {
                self.announce(Stage::Resources { done, total });
            }
        })
    }

    /// Parses the texts that differ from the `earlier` ones.
    pub(super) fn read(&self, scenario: Scenario, earlier: Option<&Inputs>) -> Rc<Inputs> {
        let unchanged = |input: Input| earlier.filter(|earlier| earlier.scenario.text(input) == scenario.text(input));
        let parse = |input: Input| {
            if scenario.text(input).len() >= LARGE_INPUT_BYTES {
                self.announce(Stage::Reading(input));
            }
            let source = Source::new(input, scenario.text(input));
            match earlier {
                Some(earlier) => earlier.text(input).read_edited(source),
                None => InputText::read(source),
            }
        };
        let manifests = |input: Input, of: fn(&Inputs) -> &Rc<ManifestInput>| match unchanged(input) {
            Some(earlier) => of(earlier).clone(),
            None => Rc::new(ManifestInput::read(parse(input), earlier.map(|earlier| &**of(earlier)))),
        };
        let rules =
            unchanged(Input::Rules).map_or_else(|| Rc::new(parse(Input::Rules)), |earlier| earlier.rules.clone());
        let live = manifests(Input::Live, |inputs| &inputs.live);
        let desired = manifests(Input::Desired, |inputs| &inputs.desired);
        let crds = manifests(Input::Crds, |inputs| &inputs.crds);
        let kind = first_kind(&live, &desired);
        let release = Release::of(&scenario);
        let configuration = match unchanged(Input::Rules) {
            Some(earlier)
                if earlier.scenario.repository == scenario.repository
                    && earlier.configuration.installation.release == release
                    && first_kind(&earlier.live, &earlier.desired) == kind =>
            {
                earlier.configuration.clone()
            }
            _ => configure(&scenario, &rules, kind.as_ref()),
        };
        let output = InputText::unparsed(Source::new(Input::Output, &scenario.output));
        Rc::new(Inputs { scenario, rules, configuration, live, desired, crds, output })
    }

    fn compare(&self, app: App, was_over_budget: bool, on_progress: &dyn Fn(usize, usize)) -> Rc<ComparedApp> {
        let app = Rc::new(app);
        self.runner.budget.for_stage(was_over_budget, || {
            let erased = ErasedApp::new(app.clone(), &self.runner, &self.erasures);
            Rc::new(ComparedApp::new(erased, &self.runner, &self.verdicts, &|done| {
                on_progress(done, app.resources.len())
            }))
        })
    }

    pub(super) fn sync(&self, compared: Rc<ComparedApp>) -> Analysis {
        let budget = &self.runner.budget;
        budget.for_stage(compared.is_over_budget, || {
            let sync = SyncOutcome::new(
                &compared,
                ClusterState::of(&compared.app),
                &self.runner,
                &self.writes,
                &self.definitions,
            );
            Analysis { compared: compared.clone(), sync, is_over_budget: budget.is_exhausted() }
        })
    }

    /// All stages, for a variant of the scenario or for another of its Applications.
    pub(super) fn analyse(&self, inputs: Rc<Inputs>, wanted: &[&str], was_over_budget: bool) -> Analysis {
        let settings = inputs.configuration.settings(wanted);
        self.sync(self.compare(App::read(inputs, settings, &self.definitions), was_over_budget, &|_, _| ()))
    }

    pub(super) fn check(
        &self,
        analysis: &Analysis,
        unjudged_applications: usize,
        is_wanted: impl Fn(Scope) -> bool,
    ) -> Vec<PendingFinding> {
        self.runner.budget.for_stage(analysis.is_over_budget, || {
            checks::run(&Context::new(analysis, &self.runner, &self.search, unjudged_applications), &is_wanted)
        })
    }

    pub(super) fn reporter(&self, parts: Parts) -> Reporter<'_> {
        Reporter { parts, runner: &self.runner, search: &self.search, casebooks: &self.casebooks, trials: self }
    }

    fn in_trial<T>(&self, base: &Analysis, edits: &[Edit], finish: impl FnOnce(Analysis) -> T) -> T {
        self.notify(CacheEvent::StartTrial);
        let earlier = &base.app().inputs;
        let inputs = self.read(earlier.scenario.edited(edits), Some(earlier));
        let result = finish(self.analyse(inputs.clone(), &inputs.wanted_applications(), base.is_over_budget));
        self.notify(CacheEvent::EndTrial);
        result
    }

    /// How many resources have been erased, compared and written, as opposed to found in a cache.
    #[cfg(test)]
    pub(super) fn worked_out(&self) -> [usize; 3] {
        [self.erasures.misses.get(), self.verdicts.misses.get(), self.writes.misses.get()]
    }
}

/// An input that has one manifest of another, or none, and no text.
fn input_of(input: Input, manifest: Option<Rc<Manifest>>) -> Rc<ManifestInput> {
    let mut part = ManifestInput::read(InputText::read(Source::new(input, "")), None);
    part.manifests.extend(manifest);
    Rc::new(part)
}

impl Trials for Stages {
    fn read_part(&self, base: &Analysis, part: Part) -> App {
        let whole = &base.app().inputs;
        let Part { scenario, live, desired, definition } = part;
        let mut rules = whole.rules.clone();
        let mut configuration = whole.configuration.clone();
        if scenario.rules != whole.scenario.rules {
            rules = Rc::new(rules.read_edited(Source::new(Input::Rules, &scenario.rules)));
            configuration = configure(&scenario, &rules, first_kind(&whole.live, &whole.desired).as_ref());
        }
        let inputs = Rc::new(Inputs {
            scenario,
            rules,
            configuration,
            live: input_of(Input::Live, live),
            desired: input_of(Input::Desired, desired),
            crds: input_of(Input::Crds, definition),
            output: InputText::unparsed(Source::new(Input::Output, "")),
        });
        let settings = inputs.configuration.settings(&inputs.wanted_applications());
        App::read(inputs, settings, &self.definitions)
    }

    fn analyse_read(&self, base: &Analysis, part: App) -> Analysis {
        self.notify(CacheEvent::StartTrial);
        let analysis = self.sync(self.compare(part, base.is_over_budget, &|_, _| ()));
        self.notify(CacheEvent::EndTrial);
        analysis
    }

    fn analyse_edited(&self, base: &Analysis, edits: &[Edit]) -> Analysis {
        self.in_trial(base, edits, |analysis| analysis)
    }

    fn check_edited(&self, base: &Analysis, edits: &[Edit]) -> Vec<PendingFinding> {
        self.in_trial(base, edits, |analysis| super::applications::judge_each(&analysis, self).0)
    }
}
