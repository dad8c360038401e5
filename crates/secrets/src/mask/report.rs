//! Masks a report: every string in it that can come from the inputs.
//!
//! Each struct is taken apart field by field, never with `..`, so that a new field does not compile until someone has
//! decided about it. Write `field: _` for one that holds no text of the user's. Resources are in [`super::resource`].

use driftlens_model::{
    AppCure, AppCureStep, AppStatus, BlindSpot, Column, DefaultWaves, Expectation, ExplainedError, Finding,
    GeneratedApplication, Input, Outcome, Plan, PlanStep, Reading, Report, Resource, Row, Rule, Scenario, Selector,
    Table, secrets::Redaction,
};

use super::masker::{Audience, Masker};
use crate::{
    collection::{Secrets, secret_places},
    scenario_texts::Located,
};

impl Secrets {
    /// Masks a report that is printed or exported. Places, counts and verdicts stay.
    pub fn mask_report(&self, report: &mut Report) {
        if !self.is_empty() {
            Masker::new(self, Audience::Log).report(report);
        }
    }

    /// The same for values that were collected from files, which need the scenario that the report is about.
    pub fn mask_report_of(&self, scenario: &Scenario, report: &mut Report) {
        if !self.is_empty() {
            let inputs = Input::ALL.map(|input| Located::new(scenario.text(input), Redaction::Secrets));
            Masker { places: &secret_places(inputs.into()), ..Masker::new(self, Audience::Log) }.report(report);
        }
    }

    /// Masks a report that the page shows next to its inputs. Edits stay usable, and the user's own columns as typed.
    pub fn mask_report_for_display(&self, report: &mut Report) {
        if !self.is_empty() {
            Masker::new(self, Audience::Page).report(report);
        }
    }

    /// Masks what a program is likely to print of a report: messages and differences. Documents and edits stay whole.
    pub fn mask_report_for_program(&self, report: &mut Report) {
        if !self.is_empty() {
            Masker::new(self, Audience::Program).report(report);
        }
    }

    /// Masks one resource as [`Secrets::mask_report`] does.
    pub fn mask_resource(&self, resource: &mut Resource) {
        if !self.is_empty() {
            Masker::new(self, Audience::Log).resource(resource);
        }
    }

    /// Masks one resource as [`Secrets::mask_report_for_program`] does.
    pub fn mask_resource_for_program(&self, resource: &mut Resource) {
        if !self.is_empty() {
            Masker::new(self, Audience::Program).resource(resource);
        }
    }
}

impl Masker<'_> {
    fn report(self, report: &mut Report) {
        let Report {
            findings,
            readings,
            rules,
            resources,
            app,
            app_cure,
            errors,
            plan,
            applications,
            application_names,
            application_in_use,
            table,
            blind_spots,
            expectations,
            argocd_version: _,
            shown_argocd_version: _,
            unreadable: _,
            application_is_guessed: _,
            // Made up, and only there when no manifest is.
            typical_objects: _,
        } = report;
        findings.iter_mut().for_each(|finding| self.finding(finding));
        self.texts(readings.iter_mut().map(|Reading { taken_for, place: _ }| taken_for));
        rules.iter_mut().for_each(|rule| self.rule(rule));
        resources.iter_mut().for_each(|resource| self.resource(resource));
        if let Some(AppStatus { unknown_because, assumptions, status: _, status_without_rules: _ }) = app {
            self.messages(assumptions.iter_mut().chain(unknown_because));
        }
        app_cure.iter_mut().for_each(|cure| self.app_cure(cure));
        for ExplainedError { text, explanation, cures, code: _, place: _, resource: _ } in errors {
            self.messages([text, explanation]);
            cures.iter_mut().for_each(|cure| self.cure(cure));
        }
        plan.iter_mut().for_each(|plan| self.plan(plan));
        applications.iter_mut().for_each(|application| self.application(application));
        self.application_names(application_names.iter_mut().chain(application_in_use));
        self.table(table, expectations);
        for Expectation { description, instead, met: _ } in expectations {
            self.texts([description].into_iter().chain(instead));
        }
        for BlindSpot { description, resource: _, topic: _, critical: _, places: _, rules: _ } in blind_spots {
            self.messages([description]);
        }
    }

    fn finding(self, finding: &mut Finding) {
        let Finding { message, fix, fix_title, code: _, severity: _, place: _, fails_check: _, rules: _ } = finding;
        self.messages([message].into_iter().chain(fix_title));
        self.edits(fix.as_deref_mut().unwrap_or_default());
    }

    fn app_cure(self, cure: &mut AppCure) {
        let AppCure { steps, edits, hides, remaining, status: _, verified: _ } = cure;
        for AppCureStep { title, summary, snippet, warning, kind: _, resources: _, verified: _ } in steps {
            self.messages([title, summary].into_iter().chain(warning));
            self.texts([snippet]);
        }
        self.edits(edits);
        self.messages(hides.iter_mut().chain(remaining));
    }

    /// The page chooses an Application by its name.
    fn application_names<'t>(self, names: impl IntoIterator<Item = &'t mut String>) {
        if self.audience == Audience::Log {
            self.texts(names);
        }
    }

    /// An expectation quotes its column, and gets the same mask.
    fn table(self, table: &mut Table, expectations: &mut [Expectation]) {
        let Table { columns, rows, unknown_because, combined: _, combined_counts: _ } = table;
        for column in columns {
            let typed = column.text.clone();
            self.column(column);
            if column.text != typed {
                for expectation in &mut *expectations {
                    expectation.description = expectation.description.replace(&typed, &column.text);
                }
            }
        }
        for Row { path, unknown_because, rule: _, cells: _, counts: _ } in rows {
            self.texts([path]);
            self.messages(unknown_because);
        }
        self.messages(unknown_because);
    }

    /// A column that is found only in secret text is secret, be it a part of a value or a short one.
    fn column(self, column: &mut Column) {
        let Column { text, probe, places, expect: _ } = column;
        if probe.is_some() && self.audience != Audience::Log {
            return;
        }
        let masked = self.secrets.mask(text).into_owned();
        let is_secret = !places.is_empty() && places.iter().all(|place| self.touches_secret(place));
        *text = if is_secret && masked == *text { self.secrets.label(&masked) } else { masked };
    }

    fn rule(self, rule: &mut Rule) {
        let Rule { selector, text, reason, outcome, id: _, rule_type: _, purpose: _, source: _, place: _, erases: _ } =
            rule;
        let Selector { name, namespace, group: _, kind: _ } = selector;
        self.texts([text, name, namespace].into_iter().chain(reason));
        match outcome {
            Outcome::Failed { error: detail }
            | Outcome::DoesNotCompile { error: detail }
            | Outcome::Stopped { limit: detail } => self.messages([detail]),
            Outcome::Unused { reason, application } => self.texts([reason].into_iter().chain(application)),
            Outcome::Erased { fields: _ }
            | Outcome::SelectsNothing
            | Outcome::FoundNothing
            | Outcome::NeedsBothSides => {}
        }
    }

    fn plan(self, plan: &mut Plan) {
        let Plan {
            steps,
            failure,
            data_loss,
            options_note,
            retry_because,
            default_waves,
            options: _,
            retry_waits: _,
            retry_forever: _,
            retry_limit: _,
            retry_total: _,
            documented_waits: _,
        } = plan;
        self.messages([retry_because].into_iter().chain(failure).chain(data_loss).chain(options_note));
        self.steps(steps);
        if let Some(DefaultWaves { steps, edits, enabled: _, profile: _ }) = default_waves {
            self.steps(steps);
            self.edits(edits);
        }
    }

    fn steps(self, steps: &mut [PlanStep]) {
        for step in steps {
            let PlanStep {
                name,
                namespace,
                note,
                phase: _,
                wave: _,
                kind: _,
                does: _,
                resource: _,
                is_awaited: _,
                stays: _,
            } = step;
            self.texts([name, namespace].into_iter().chain(note));
        }
    }

    fn application(self, application: &mut GeneratedApplication) {
        let GeneratedApplication { name, metadata, spec, parameters, patch_changes, manifest, rows, is_in_use: _ } =
            application;
        self.application_names([name]);
        self.texts([parameters].into_iter().chain(manifest));
        self.messages(patch_changes);
        self.documents([metadata, spec]);
        self.rows(rows);
    }
}
