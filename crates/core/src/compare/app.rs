//! The comparison of all resources, and the app's status.

use std::rc::Rc;

use driftlens_model::{ResourceRole, RuleId, Strategy, SyncStatus};

use super::{
    DiffSetup, Verdict,
    differences::Change,
    status, strategy,
    verdict::{Erasers, VerdictInput, stopped_rule},
};
use crate::{
    erase::{ErasedApp, ErasedResource, ResultCache, Runner},
    read::{
        App, AppResource,
        annotations::{self, COMPARE_OPTIONS},
    },
    support::cache::ByAddress,
    unknown::UnknownReason,
};

pub(crate) type CompareCache = ResultCache<VerdictInput, Rc<Verdict>>;

pub(crate) struct ComparedApp {
    pub(crate) app: Rc<App>,
    pub(crate) erased: ErasedApp,
    pub(crate) resources: Vec<ComparedResource>,
    /// Why the manifests are not all that was pasted, or Argo CD would not load them.
    pub(crate) load_failure: Option<UnknownReason>,
    /// Whether jq's long runs used up the stage's budget, so that every run had the short limit.
    pub(crate) is_over_budget: bool,
}

pub(crate) struct ComparedResource {
    pub(crate) resource: Rc<AppResource>,
    pub(crate) erased: Rc<ErasedResource>,
    pub(crate) setup: Rc<DiffSetup>,
    pub(crate) strategy: Strategy,
    /// The setting that chooses the strategy, as the start of a sentence.
    pub(crate) strategy_because: &'static str,
    /// Only for a resource that both sides have.
    pub(crate) verdict: Option<Rc<Verdict>>,
}

/// The status of a resource or of the app.
pub(crate) struct Statuses {
    pub(crate) with_rules: SyncStatus,
    pub(crate) without_rules: SyncStatus,
    pub(crate) unknown_because: Option<UnknownReason>,
}

impl Statuses {
    fn unknown(reason: UnknownReason) -> Self {
        Self { with_rules: SyncStatus::Unknown, without_rules: SyncStatus::Unknown, unknown_because: Some(reason) }
    }
}

impl ComparedResource {
    fn new(erased: &Rc<ErasedResource>, app: &ErasedApp, runner: &Runner, cache: &CompareCache) -> Self {
        let resource = &erased.resource;
        let settings = &app.app.settings;
        let setup = Rc::new(DiffSetup {
            identity: resource.identity.clone(),
            kind: resource.kind.clone(),
            target: resource.target.clone(),
            rules: erased.rules.clone(),
            release: settings.installation.release,
            tracking: app.app.tracking.method.clone(),
            known_type_fields: settings.installation.known_type_fields(&resource.identity),
            ignores_aggregated_roles: settings.installation.ignores_aggregated_roles,
            takes_whole_dry_run: annotations::has(
                settings.application.metadata(),
                COMPARE_OPTIONS,
                "IncludeMutationWebhook=true",
            ),
        });
        let (strategy, strategy_because) = strategy::choose(settings, &resource.target);
        let verdict = (resource.role == ResourceRole::Compared).then(|| {
            let input = VerdictInput {
                erasures: ByAddress(erased.erasures.clone()),
                setup: setup.clone(),
                live: resource.live_object().clone(),
                strategy,
                failure: app.failure.clone(),
                doubt: resource.doubt.clone(),
            };
            runner.budget.cached(cache, input, |input| Rc::new(Verdict::new(input, runner)))
        });
        Self { resource: resource.clone(), erased: erased.clone(), setup, strategy, strategy_because, verdict }
    }

    /// The rules that keep a change out of the diff.
    pub(crate) fn hiding(&self, change: &Change) -> &[RuleId] {
        self.verdict.as_ref().map_or(&[], |verdict| verdict.hiding(change))
    }

    /// The rules that erase at a change, or else nearest to it.
    pub(crate) fn erasing(&self, change: &Change) -> Vec<RuleId> {
        Erasers::new(&self.setup, &self.erased.erasures).of(change)
    }

    /// Why it is not known what the rules do to it, if one was stopped.
    pub(crate) fn stopped_rule(&self) -> Option<UnknownReason> {
        stopped_rule(&self.erased.erasures)
    }

    /// `IgnoreExtraneous` leaves the resource OutOfSync and the app Synced.
    pub(crate) fn is_tolerated(&self) -> bool {
        self.resource.desired.is_none()
            && annotations::has(&self.resource.live_object()["metadata"], COMPARE_OPTIONS, "IgnoreExtraneous")
    }
}

impl ComparedApp {
    /// `on_progress` is told how many resources are done.
    pub(crate) fn new(erased: ErasedApp, runner: &Runner, cache: &CompareCache, on_progress: &dyn Fn(usize)) -> Self {
        let mut resources = Vec::with_capacity(erased.resources.len());
        for resource in &erased.resources {
            on_progress(resources.len());
            resources.push(ComparedResource::new(resource, &erased, runner, cache));
        }
        let app = erased.app.clone();
        Self { load_failure: app.load_failure(), app, erased, resources, is_over_budget: runner.budget.is_exhausted() }
    }

    /// Why it is not known whether a resource that only one side has is really missing from the other.
    fn missing_input(&self) -> Option<UnknownReason> {
        self.load_failure.clone().or((!self.app.inputs.has_live()).then_some(UnknownReason::NoLive))
    }

    /// Hooks and the like have none.
    pub(crate) fn statuses(&self, compared: &ComparedResource) -> Option<Statuses> {
        if let Some(verdict) = &compared.verdict {
            return Some(Statuses {
                with_rules: status(&verdict.with_rules),
                without_rules: status(&verdict.without_rules),
                unknown_because: verdict.with_rules.as_ref().err().cloned(),
            });
        }
        match (compared.resource.role, self.missing_input()) {
            (ResourceRole::Missing | ResourceRole::Extraneous, Some(reason)) => Some(Statuses::unknown(reason)),
            (ResourceRole::Missing | ResourceRole::Extraneous, None) => {
                let failure = self.erased.failure.clone();
                let with_rules = if failure.is_some() { SyncStatus::Unknown } else { SyncStatus::OutOfSync };
                Some(Statuses { with_rules, without_rules: SyncStatus::OutOfSync, unknown_because: failure })
            }
            // It may be in the part of desired that cannot be read.
            (ResourceRole::Untracked, Some(reason)) if self.app.inputs.desired.is_incomplete() => {
                Some(Statuses::unknown(reason))
            }
            _ => compared.resource.doubt.clone().map(Statuses::unknown),
        }
    }

    /// Nothing, unless there is desired text.
    pub(crate) fn app_statuses(&self) -> Option<Statuses> {
        if !self.app.inputs.has_desired() {
            return None;
        }
        if let Some(reason) = self.missing_input() {
            return Some(Statuses::unknown(reason));
        }
        let mut with_rules = Overall::default();
        let mut without_rules = Overall::default();
        with_rules.failure = self.erased.failure.clone();
        if self.app.settings.application.has_changed_namespace_metadata() {
            with_rules.is_out_of_sync = true;
            without_rules.is_out_of_sync = true;
        }
        for compared in self.resources.iter().filter(|compared| !compared.is_tolerated()) {
            let Some(own) = self.statuses(compared) else { continue };
            let because_without = compared.verdict.as_ref().and_then(|verdict| verdict.without_rules.as_ref().err());
            with_rules.add(own.with_rules, own.unknown_because.as_ref());
            without_rules.add(own.without_rules, because_without.or(own.unknown_because.as_ref()));
        }
        let (with_rules, unknown_because) = with_rules.finish();
        Some(Statuses { with_rules, without_rules: without_rules.finish().0, unknown_because })
    }
}

/// The app's status, while its resources' are gathered.
#[derive(Default)]
struct Overall {
    /// The first reason for which Argo CD's own comparison fails, or may fail.
    failure: Option<UnknownReason>,
    is_out_of_sync: bool,
    /// The first resource that is Synced or OutOfSync, if only one knew which.
    undecided: Option<UnknownReason>,
}

impl Overall {
    fn add(&mut self, status: SyncStatus, because: Option<&UnknownReason>) {
        self.is_out_of_sync |= status == SyncStatus::OutOfSync;
        if status == SyncStatus::Unknown
            && let Some(reason) = because
        {
            let first = if reason.is_lack_of_input() { &mut self.undecided } else { &mut self.failure };
            first.get_or_insert_with(|| reason.clone());
        }
    }

    fn finish(self) -> (SyncStatus, Option<UnknownReason>) {
        match (self.failure, self.undecided) {
            (Some(reason), _) => (SyncStatus::Unknown, Some(reason)),
            _ if self.is_out_of_sync => (SyncStatus::OutOfSync, None),
            (None, Some(reason)) => (SyncStatus::Unknown, Some(reason)),
            (None, None) => (SyncStatus::Synced, None),
        }
    }
}
