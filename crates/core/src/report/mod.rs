//! Puts the finished stages into the form that leaves the engine.

mod applications;
mod assumptions;
mod blind_spots;
mod comparison;
pub(crate) mod expectations;
mod remainder;
mod resource;
mod rows;
mod sync;
mod typical;

use driftlens_model as model;
use driftlens_model::{Diagnosis, Finding, Input, Parts, Place, Report, Resource};

use self::expectations::ApplicationAnswer;
use crate::{
    advice::{
        Trials,
        cures::{self, CasebookCache},
    },
    checks::Analysis,
    compare::ComparedApp,
    erase::{ErasedApp, Runner, table, table::SearchCache},
    read::{Problem, settings::Rule},
};

/// What a report is made with.
#[derive(Clone, Copy)]
pub(crate) struct Reporter<'a> {
    pub(crate) parts: Parts,
    pub(crate) runner: &'a Runner,
    pub(crate) search: &'a SearchCache,
    pub(crate) casebooks: &'a CasebookCache,
    pub(crate) trials: &'a dyn Trials,
}

impl Reporter<'_> {
    /// `others` are the answers for the Applications that are judged beside the one in use.
    pub(crate) fn whole(self, analysis: &Analysis, findings: Vec<Finding>, others: &[ApplicationAnswer]) -> Report {
        let compared = &*analysis.compared;
        let mut report = Report {
            findings,
            resources: (0..compared.resources.len()).map(|index| self.resource(analysis, index)).collect(),
            plan: compared.app.inputs.has_desired().then(|| sync::plan(analysis, self.parts)),
            table: table::build(&compared.erased, self.search),
            typical_objects: typical::all(&compared.erased, self.runner),
            blind_spots: blind_spots::all(&compared.erased),
            ..overview(compared)
        };
        for (described, rule) in report.rules.iter_mut().zip(&compared.app.settings.rules) {
            described.erases = erased_places(&compared.erased, rule);
        }
        if self.parts.app_cure {
            report.app_cure = self.casebooks.of(&compared.app).app_cure(analysis, self.trials, self.runner);
        }
        report.expectations = expectations::judge(&compared.app, &report, others);
        report
    }

    /// The part of the report that says what each rule came to and what is in sync.
    pub(crate) fn verdicts(self, compared: &ComparedApp) -> Report {
        let casebook = self.casebooks.of(&compared.app);
        let describe = |index| self.compared_resource(compared, index, casebook.causes(compared, index));
        let resources = (0..compared.resources.len()).map(describe).collect();
        Report { resources, ..overview(compared) }
    }

    pub(crate) fn resource(self, analysis: &Analysis, index: usize) -> Resource {
        let sync = self.runner.budget.for_stage(analysis.is_over_budget, || sync::result(analysis, index, self));
        let compared = &analysis.compared;
        let mut described =
            Resource { sync, ..self.compared_resource(compared, index, self.diagnoses(analysis, index)) };
        resource::add_erased_lines(&mut described, &compared.erased.resources[index], &compared.app.settings);
        described
    }

    /// With their cures, where those are asked for.
    pub(crate) fn diagnoses(self, analysis: &Analysis, index: usize) -> Vec<Diagnosis> {
        let casebook = self.casebooks.of(&analysis.compared.app);
        let is_in_sight =
            self.parts.focus.map_or(cures::is_within_limit(analysis.app(), index), |focus| focus == index);
        if self.parts.cures && is_in_sight {
            casebook.diagnoses(analysis, index, self.trials, self.runner)
        } else {
            casebook.causes(&analysis.compared, index)
        }
    }

    fn compared_resource(self, compared: &ComparedApp, index: usize, diagnoses: Vec<Diagnosis>) -> Resource {
        let mut described = self
            .runner
            .budget
            .for_stage(compared.is_over_budget, || resource::describe(compared, index, self.parts, self.runner));
        if let Some(comparison) = &mut described.comparison {
            comparison.diagnoses = diagnoses;
        }
        described
    }
}

/// What was read, what each rule did, and the app's status.
fn overview(compared: &ComparedApp) -> Report {
    let app = &*compared.app;
    let inputs = &*app.inputs;
    let mut readings = inputs.configuration.readings(&app.settings);
    readings.extend([&inputs.live, &inputs.desired, &inputs.crds].iter().filter_map(|input| input.reading()));
    let has_broken_yaml = |input: Input| {
        app.problems().any(
            |problem| matches!(problem, Problem::Unreadable(error) if error.place.input == input && error.is_in_yaml),
        )
    };
    let names = inputs.configuration.application_names();
    let in_use = app.settings.application.name();
    Report {
        argocd_version: app.settings.installation.release.version.to_string(),
        shown_argocd_version: crate::read::shown_version::find(inputs),
        unreadable: Input::ALL
            .into_iter()
            .filter(|input| inputs.text(*input).is_unreadable || has_broken_yaml(*input))
            .collect(),
        readings,
        rules: app.settings.rules.iter().map(|own| rule(&compared.erased, own)).collect(),
        app: comparison::app_status(compared),
        applications: applications::describe_all(app),
        application_is_guessed: app.is_application_guessed(),
        application_names: names.into_iter().map(str::to_owned).collect(),
        application_in_use: in_use.map(str::to_owned),
        ..Report::default()
    }
}

fn erased_places(erased: &ErasedApp, rule: &Rule) -> Vec<Place> {
    let nodes = erased
        .effects(rule)
        .flat_map(|(side, effect)| effect.erases.iter().flat_map(|path| side.manifest.nodes_at(path)));
    nodes.map(|node| node.place()).collect()
}

/// All but the places that it erases.
fn rule(erased: &ErasedApp, rule: &Rule) -> model::Rule {
    model::Rule {
        id: rule.id,
        rule_type: rule.rule_type,
        purpose: rule.entry.purpose,
        source: rule.entry.source,
        selector: rule.entry.selector.clone(),
        text: rule.text.to_string(),
        place: rule.place,
        reason: rule.reason(),
        outcome: erased.outcome(rule),
        erases: Vec::new(),
    }
}
