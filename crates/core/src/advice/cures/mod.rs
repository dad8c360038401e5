//! Cures for the causes of a resource, and for the whole app.
//!
//! The table says which cures suit a cause, and in what order. Each is made in a copy of the one resource, and offered
//! only if its differences are gone after the next sync and the writer's next write.

mod forecast;
mod from_text;
mod git;
mod ignoring;
mod immutable;
mod prescription;
mod recipes;
mod rules;
mod search;
mod syncing;
mod trial;
mod whole_app;

use std::{
    cell::{OnceCell, RefCell},
    rc::{Rc, Weak},
};

use driftlens_model::{AppCure, Diagnosis, Scenario, SyncStatus, secrets::Redaction};
use driftlens_secrets::Secrets;
use rustc_hash::FxHashMap;

pub(crate) use self::from_text::{from_text, resource_from_text};
use self::{
    search::{CureSearch, DraftCure},
    trial::Bench,
    whole_app::Diagnosed,
};
use super::{
    Trials,
    causes::{self, Case, Surroundings},
};
use crate::{checks::Analysis, compare::ComparedApp, erase::Runner, read::App};

/// Each trial reads the rules, so resources times bytes of rules is the cost. Past it, only one in focus gets cures.
const MOST_RULE_BYTES: usize = 50_000_000;

/// Each case takes several passes over its resource, so only so many of one resource get cures.
const MOST_CURED_CASES: usize = 12;

/// For each case of a resource, the recommended one first.
type DraftCures = Rc<[Vec<DraftCure>]>;

/// The [`Casebook`] of the app that was asked about last.
#[derive(Default)]
pub(crate) struct CasebookCache(RefCell<(Weak<App>, Rc<Casebook>)>);

/// What has been worked out about one app's causes and cures.
#[derive(Default)]
pub(crate) struct Casebook {
    surroundings: OnceCell<Surroundings>,
    bare: OnceCell<Scenario>,
    secrets: OnceCell<Secrets>,
    drafts: RefCell<FxHashMap<usize, DraftCures>>,
}

impl CasebookCache {
    pub(crate) fn of(&self, app: &Rc<App>) -> Rc<Casebook> {
        let mut last = self.0.borrow_mut();
        if last.0.as_ptr() != Rc::as_ptr(app) {
            *last = (Rc::downgrade(app), Rc::default());
        }
        last.1.clone()
    }
}

/// Whether a resource gets cures without being in focus.
pub(crate) fn is_within_limit(app: &App, index: usize) -> bool {
    index.saturating_mul(app.inputs.scenario.rules.len()) <= MOST_RULE_BYTES
}

impl Casebook {
    fn cases(&self, compared: &ComparedApp, index: usize) -> Vec<Case> {
        let statuses = compared.statuses(&compared.resources[index]);
        match statuses.map(|statuses| statuses.with_rules) {
            None | Some(SyncStatus::Synced) => Vec::new(),
            Some(status) => causes::diagnose(compared, index, status, self.surroundings(&compared.app)),
        }
    }

    fn surroundings(&self, app: &App) -> &Surroundings {
        self.surroundings.get_or_init(|| Surroundings::of(app))
    }

    fn bench<'a>(&'a self, analysis: &'a Analysis, trials: &'a dyn Trials) -> Bench<'a> {
        let bare = self.bare.get_or_init(|| trial::without_manifests(analysis));
        let secrets = self.secrets.get_or_init(|| Secrets::of(&analysis.app().inputs.scenario, Redaction::Secrets));
        Bench { secrets, analysis, trials, surroundings: self.surroundings(analysis.app()), bare }
    }

    fn drafts(&self, bench: Bench<'_>, runner: &Runner, index: usize, cases: &[Case]) -> DraftCures {
        if let Some(known) = self.drafts.borrow().get(&index) {
            return known.clone();
        }
        let treat = |case| CureSearch::new(bench, runner, index, cases, case).drafts();
        let found: DraftCures = runner
            .budget
            .for_stage(bench.analysis.is_over_budget, || cases.iter().take(MOST_CURED_CASES).map(treat).collect());
        self.drafts.borrow_mut().insert(index, found.clone());
        found
    }

    /// A resource's diagnoses without their cures.
    pub(crate) fn causes(&self, compared: &ComparedApp, index: usize) -> Vec<Diagnosis> {
        self.cases(compared, index).iter().map(Case::describe).collect()
    }

    /// A resource's diagnoses with their cures.
    pub(crate) fn diagnoses(
        &self,
        analysis: &Analysis,
        index: usize,
        trials: &dyn Trials,
        runner: &Runner,
    ) -> Vec<Diagnosis> {
        let cases = self.cases(&analysis.compared, index);
        let mut diagnoses = Vec::from_iter(cases.iter().map(Case::describe));
        if cases.is_empty() {
            return diagnoses;
        }
        let drafts = self.drafts(self.bench(analysis, trials), runner, index, &cases);
        for (diagnosis, drafts) in diagnoses.iter_mut().zip(drafts.iter()) {
            diagnosis.cures = drafts.iter().map(|draft| draft.cure.clone()).collect();
        }
        diagnoses
    }

    /// Nothing, if the app is Synced or no resource has a cause.
    pub(crate) fn app_cure(&self, analysis: &Analysis, trials: &dyn Trials, runner: &Runner) -> Option<AppCure> {
        let compared = &analysis.compared;
        if compared.app_statuses()?.with_rules == SyncStatus::Synced || !compared.app.inputs.has_live() {
            return None;
        }
        let bench = self.bench(analysis, trials);
        let mut found = Vec::new();
        for (index, resource) in compared.resources.iter().enumerate() {
            let cases = self.cases(compared, index);
            if cases.is_empty() || resource.is_tolerated() {
                continue;
            }
            let is_cured = is_within_limit(&compared.app, index);
            let drafts = if is_cured { self.drafts(bench, runner, index, &cases) } else { Rc::default() };
            found.push((index, cases, drafts));
        }
        let resources =
            Vec::from_iter(found.iter().map(|(index, cases, drafts)| Diagnosed { index: *index, cases, drafts }));
        if resources.is_empty() {
            return None;
        }
        Some(runner.budget.for_stage(analysis.is_over_budget, || whole_app::cure(bench, runner, &resources)))
    }
}
