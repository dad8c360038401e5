//! Masks a report: every string in it that can come from the inputs.

use driftlens_model::{
    Column, Comparison, Cure, DiffRow, Difference, Edit, GeneratedApplication, Input, Outcome, Piece, Place, Plan,
    Report, Resource, Rule, Scenario, Side, SyncResult, Write, secrets::Redaction,
};

use super::MASK;
use crate::{
    collection::{Secrets, secret_places},
    locate::is_data_key,
    scenario_texts::Located,
};

impl Secrets {
    /// Masks a report that is printed or exported. Places, counts and verdicts stay.
    pub fn mask_report(&self, report: &mut Report) {
        if !self.is_empty() {
            Masker::new(self).report(report);
        }
    }

    /// The same for values that were collected from files, which need the scenario that the report is about.
    pub fn mask_report_of(&self, scenario: &Scenario, report: &mut Report) {
        if !self.is_empty() {
            let inputs = Input::ALL.map(|input| Located::new(scenario.text(input), Redaction::Secrets));
            Masker { places: &secret_places(inputs.into()), ..Masker::new(self) }.report(report);
        }
    }

    /// Masks a report that the page shows next to its inputs. Edits stay usable, and the user's own columns as typed.
    pub fn mask_report_for_display(&self, report: &mut Report) {
        if !self.is_empty() {
            Masker { is_for_display: true, ..Masker::new(self) }.report(report);
        }
    }

    /// Masks one resource as [`Secrets::mask_report`] does.
    pub fn mask_resource(&self, resource: &mut Resource) {
        if !self.is_empty() {
            Masker::new(self).resource(resource);
        }
    }
}

#[derive(Clone, Copy)]
struct Masker<'a> {
    secrets: &'a Secrets,
    /// Where the inputs have values, in order.
    places: &'a [Place],
    is_for_display: bool,
    /// Whether the resource at hand is a Secret.
    is_secret: bool,
}

impl<'a> Masker<'a> {
    fn new(secrets: &'a Secrets) -> Self {
        Self { secrets, places: &secrets.places, is_for_display: false, is_secret: false }
    }

    fn texts<'t>(self, texts: impl IntoIterator<Item = &'t mut String>) {
        texts.into_iter().for_each(|text| self.secrets.mask_string(text));
    }

    fn messages<'t>(self, messages: impl IntoIterator<Item = &'t mut String>) {
        messages.into_iter().for_each(|message| self.secrets.mask_message(message));
    }

    fn documents<'t>(self, documents: impl IntoIterator<Item = &'t mut serde_json::Value>) {
        documents.into_iter().for_each(|document| self.secrets.mask_document(document, self.is_secret));
    }

    fn report(self, report: &mut Report) {
        for finding in &mut report.findings {
            self.messages([&mut finding.message].into_iter().chain(&mut finding.fix_title));
            self.edits(finding.fix.as_deref_mut().unwrap_or_default());
        }
        self.texts(report.readings.iter_mut().map(|reading| &mut reading.taken_for));
        report.rules.iter_mut().for_each(|rule| self.rule(rule));
        report.resources.iter_mut().for_each(|resource| self.resource(resource));
        if let Some(app) = &mut report.app {
            self.messages(app.assumptions.iter_mut().chain(&mut app.unknown_because));
        }
        report.plan.iter_mut().for_each(|plan| self.plan(plan));
        report.applications.iter_mut().for_each(|application| self.application(application));
        // The page chooses an Application by its name.
        if !self.is_for_display {
            self.texts(report.applications.iter_mut().map(|application| &mut application.name));
            self.texts(report.application_names.iter_mut().chain(&mut report.application_in_use));
        }
        self.table(report);
        self.messages(report.blind_spots.iter_mut().map(|spot| &mut spot.description));
    }

    fn table(self, report: &mut Report) {
        for column in &mut report.table.columns {
            let typed = column.text.clone();
            if !self.is_for_display || column.probe.is_none() {
                self.column(column);
            }
            if column.text != typed {
                for expectation in &mut report.expectations {
                    expectation.description = expectation.description.replace(&typed, &column.text);
                }
            }
        }
        for expectation in &mut report.expectations {
            self.texts([&mut expectation.description].into_iter().chain(&mut expectation.instead));
        }
        for row in &mut report.table.rows {
            self.texts([&mut row.path]);
            self.messages(&mut row.unknown_because);
        }
        self.messages(&mut report.table.unknown_because);
    }

    /// A column that is found only in secret text is secret, be it a part of a value or a short one.
    fn column(self, column: &mut Column) {
        let masked = self.secrets.mask(&column.text).into_owned();
        let is_secret = !column.places.is_empty() && column.places.iter().all(|place| self.touches_secret(place));
        column.text = if is_secret && masked == column.text { self.secrets.label(&masked) } else { masked };
    }

    fn touches_secret(self, place: &Place) -> bool {
        let places = self.places;
        let first = places.partition_point(|secret| (secret.input, secret.end()) <= (place.input, place.start()));
        places.get(first).is_some_and(|secret| secret.input == place.input && secret.start() < place.end())
    }

    fn edits(self, edits: &mut [Edit]) {
        if self.is_for_display {
            return;
        }
        for edit in edits {
            let typed = edit.text.clone();
            self.texts([&mut edit.text]);
            if edit.text == typed && !typed.is_empty() && self.touches_secret(&edit.place) {
                edit.text = MASK.to_owned();
            }
        }
    }

    fn rule(self, rule: &mut Rule) {
        self.texts([&mut rule.text, &mut rule.selector.name, &mut rule.selector.namespace]);
        self.texts(&mut rule.reason);
        match &mut rule.outcome {
            Outcome::Failed { error: detail }
            | Outcome::DoesNotCompile { error: detail }
            | Outcome::Stopped { limit: detail } => self.messages([detail]),
            Outcome::Unused { reason, application } => self.texts([reason].into_iter().chain(application)),
            _ => {}
        }
    }

    fn plan(self, plan: &mut Plan) {
        self.messages([&mut plan.retry_because].into_iter().chain(&mut plan.failure).chain(&mut plan.data_loss));
        let mut steps: Vec<_> = plan.steps.iter_mut().collect();
        if let Some(waves) = &mut plan.default_waves {
            steps.extend(&mut waves.steps);
            self.edits(&mut waves.edits);
        }
        for step in steps {
            self.texts([&mut step.name, &mut step.namespace].into_iter().chain(&mut step.note));
        }
    }

    fn application(self, application: &mut GeneratedApplication) {
        self.texts([&mut application.parameters].into_iter().chain(&mut application.manifest));
        self.messages(&mut application.patch_changes);
        self.documents([&mut application.metadata, &mut application.spec]);
        self.rows(&mut application.rows);
    }

    fn resource(mut self, resource: &mut Resource) {
        self.is_secret = resource.kind.eq_ignore_ascii_case("Secret");
        self.texts([&mut resource.name, &mut resource.namespace, &mut resource.generate_name]);
        resource.live.iter_mut().chain(&mut resource.desired).for_each(|side| self.side(side));
        resource.comparison.iter_mut().for_each(|comparison| self.comparison(comparison));
        resource.sync.iter_mut().for_each(|sync| self.sync(sync));
    }

    fn side(self, side: &mut Side) {
        self.texts(side.erased.iter_mut().chain(&mut side.erased_for_updates).map(|erased| &mut erased.pointer));
        self.documents(&mut side.normalized);
        side.remainder.iter_mut().flatten().for_each(|line| self.line(&mut line.text));
    }

    fn comparison(self, comparison: &mut Comparison) {
        self.messages(comparison.assumptions.iter_mut().chain(&mut comparison.note));
        self.differences(&mut comparison.differences);
        self.rows(&mut comparison.rows);
        self.documents(comparison.normalized_live.iter_mut().chain(&mut comparison.predicted_live));
    }

    fn sync(self, sync: &mut SyncResult) {
        sync.variants.iter_mut().chain([&mut sync.write]).for_each(|write| self.write(write));
        self.texts(sync.taken.iter_mut().map(|taken| &mut taken.field));
        self.messages(&mut sync.notes);
        sync.size_cures.iter_mut().for_each(|cure| self.cure(cure));
        self.documents(&mut sync.result);
    }

    fn write(self, write: &mut Write) {
        self.messages(&mut write.failure);
        self.differences(&mut write.changes);
        self.rows(&mut write.rows);
    }

    fn cure(self, cure: &mut Cure) {
        self.texts([&mut cure.snippet]);
        self.messages([&mut cure.side_effects]);
        self.edits(&mut cure.edits);
    }

    fn differences(self, differences: &mut [Difference]) {
        for difference in differences {
            let section = difference.field.split(['.', '[']).next().unwrap_or_default();
            let values = difference.live.iter_mut().chain(&mut difference.predicted);
            if self.is_secret && is_data_key(section) {
                values.for_each(|value| *value = self.secrets.label(value.trim_matches(['"', '\''])));
            } else if self.is_secret {
                self.messages(values);
            } else {
                self.texts(values);
            }
            self.texts([&mut difference.field]);
        }
    }

    fn line(self, line: &mut String) {
        if self.is_secret { self.secrets.mask_line_of_secret(line) } else { self.secrets.mask_string(line) }
    }

    /// A value can be split over the pieces of a row, so a row with a value is made anew.
    fn rows(self, rows: &mut Option<Vec<DiffRow>>) {
        for pieces in rows.iter_mut().flatten().flat_map(|row| [&mut row.left, &mut row.right]) {
            let line: String = pieces.iter().map(|piece| piece.text.as_str()).collect();
            let mut masked = line.clone();
            self.line(&mut masked);
            if masked != line {
                let emphasized = pieces.iter().any(|piece| piece.emphasized);
                let value = masked.split_off(masked.find("(secret").unwrap_or(0));
                *pieces = vec![Piece { text: masked, emphasized: false }, Piece { text: value, emphasized }];
            }
        }
    }
}
