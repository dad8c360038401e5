//! A scenario with its report, and what the command line holds against them beyond the engine's own judgement.

use driftlens_core::Engine;
use driftlens_manifest::Source;
use driftlens_manifest::paste::{self, Repair};
use driftlens_model::{Finding, FindingCode, Input, Parts, Report, Severity};

use crate::input::{InputError, LoadedScenario};
use crate::status::ExitStatus;

/// The errors that foretell a failed sync. They say nothing against the input.
const SYNC_REFUSALS: [FindingCode; 3] =
    [FindingCode::AnnotationsTooLong, FindingCode::SyncCannotStart, FindingCode::SyncFails];

/// How many Applications a message names.
const MAX_NAMES_LISTED: usize = 10;

/// A scenario with the engine's answer to it.
pub struct Evaluation {
    /// What was asked.
    pub loaded: LoadedScenario,
    /// The answer.
    pub report: Report,
    /// Why the answer is not to the question that was meant, such as a file of rules that has none.
    pub errors: Vec<InputError>,
}

impl Evaluation {
    /// Asks the engine for these parts of the report.
    pub fn new(engine: &mut Engine, loaded: LoadedScenario, parts: Parts) -> Self {
        let mut report = engine.evaluate(&loaded.scenario, parts);
        let mut errors = Vec::from_iter(missing_rules(&loaded, &report));
        if let Some(error) = missing_application(&loaded, &report) {
            report.findings.retain(|finding| finding.code != FindingCode::UnknownApplication);
            errors.push(error);
        }
        Self { loaded, report, errors }
    }

    /// Manifest files without one resource must not pass.
    pub fn require_resources_in_files(&mut self) {
        if self.report.resources.is_empty() && !self.loaded.is_written() {
            self.errors.push(self.loaded.error("no Kubernetes resource was found in the manifests"));
        }
    }

    /// Nor must a guard that has nothing to look at. One about rules alone says what it expects of them, and a code
    /// block may only show rules.
    pub fn require_something_to_check(&mut self) {
        let has_rules = holds_rules(&self.report);
        let expects_finding = !self.loaded.scenario.expect.findings.is_empty();
        let is_about_rules =
            has_rules && (!self.report.expectations.is_empty() || self.loaded.example_line().is_some());
        if self.loaded.is_written() && self.report.resources.is_empty() && !is_about_rules && !expects_finding {
            let error = self.loaded.error("the scenario has no manifest, so nothing was checked");
            self.errors
                .push(error.with_advice("Put one under `live`, or say under `expect` what holds for the rules."));
        }
    }

    /// Makes an error of each repair without which Argo CD would refuse the file. A scenario may hold such a paste on
    /// purpose, and then says so.
    pub fn refuse_repairs(&mut self) {
        let is_expected = self.loaded.expects(FindingCode::PasteRepaired);
        for finding in &mut self.report.findings {
            let is_in_file = finding.place.is_some_and(|place| self.loaded.files_of(place.input).next().is_some());
            let is_repair = finding.code == FindingCode::PasteRepaired && finding.severity == Severity::Warning;
            if is_repair && (is_in_file || !is_expected) {
                finding.severity = Severity::Error;
                finding.fails_check = true;
            }
        }
        self.report.findings.extend(Input::ALL.into_iter().filter_map(|input| wrapped_file(&self.loaded, input)));
        self.report.findings.sort_by_key(|finding| finding.severity);
    }

    /// Fails the check for every warning that the scenario does not list.
    pub fn deny_warnings(&mut self) {
        for finding in &mut self.report.findings {
            if finding.severity == Severity::Warning && !self.loaded.expects(finding.code) {
                finding.fails_check = true;
            }
        }
    }

    /// The verdict of `check`.
    pub fn check_status(&self) -> ExitStatus {
        let has_failing_finding = self.report.findings.iter().any(|finding| finding.fails_check);
        let has_unmet_expectation = self.report.expectations.iter().any(|expectation| !expectation.met);
        let own = if has_failing_finding || has_unmet_expectation { ExitStatus::Failed } else { ExitStatus::Passed };
        own.max(self.error_status())
    }

    /// The verdict by errors alone. Those that the scenario lists do not count.
    pub fn error_status(&self) -> ExitStatus {
        let has_error = self.error_findings().any(|finding| finding.fails_check || !self.loaded.expects(finding.code));
        if !self.errors.is_empty() || (has_error && !self.report.unreadable.is_empty()) {
            ExitStatus::Unusable
        } else if has_error {
            ExitStatus::Failed
        } else {
            ExitStatus::Passed
        }
    }

    /// Whether something in the input is an error, so that no answer about the app can be relied on.
    pub fn has_faulty_input(&self) -> bool {
        !self.errors.is_empty() || self.error_findings().any(|finding| !SYNC_REFUSALS.contains(&finding.code))
    }

    fn error_findings(&self) -> impl Iterator<Item = &Finding> {
        self.report.findings.iter().filter(|finding| finding.severity == Severity::Error)
    }
}

fn holds_rules(report: &Report) -> bool {
    report.readings.iter().any(|reading| reading.place.input == Input::Rules)
}

/// With no rules everything is kept, so the wrong files after `--rules` would pass most guards.
fn missing_rules(loaded: &LoadedScenario, report: &Report) -> Option<InputError> {
    let first = loaded.files_of(Input::Rules).next()?;
    if holds_rules(report) || report.unreadable.contains(&Input::Rules) {
        return None;
    }
    let error = InputError::new(&first.name, "no rules were found in the files after `--rules`");
    Some(error.with_advice("It takes Applications, ApplicationSets and argocd-cm, or fragments of them."))
}

/// The engine falls back to another Application, which would answer another question than the one asked.
fn missing_application(loaded: &LoadedScenario, report: &Report) -> Option<InputError> {
    let wanted = &loaded.scenario.application;
    let names = &report.application_names;
    if wanted.is_empty() || names.contains(wanted) || report.unreadable.contains(&Input::Rules) {
        return None;
    }
    let message = format!("nothing in the rules is or makes `{wanted}`");
    if loaded.has_application_option {
        let advice = if names.is_empty() { "They name no Application.".to_owned() } else { name_choices(names) };
        return Some(InputError::new("--application", message).with_advice(&advice));
    }
    // Fragments count for any Application, and the engine's finding says that they have no name.
    if names.is_empty() || loaded.expects(FindingCode::UnknownApplication) {
        return None;
    }
    Some(loaded.error(message).with_advice(&name_choices(names)))
}

/// The page takes the YAML out of a fence, a prompt or a diff without a word, since a paste is never committed so.
fn wrapped_file(loaded: &LoadedScenario, input: Input) -> Option<Finding> {
    loaded.files_of(input).next()?;
    let cleaned = paste::clean(&Source::new(input, loaded.scenario.text(input)));
    let (_, place) = cleaned.repairs.into_iter().find(|(repair, _)| *repair == Repair::Unwrapped)?;
    Some(Finding {
        code: FindingCode::PasteRepaired,
        severity: Severity::Error,
        fails_check: true,
        message: "Driftlens took the YAML out of what surrounds it here. Argo CD would not: save the YAML alone."
            .into(),
        place: Some(place),
        rules: Vec::new(),
        fix: None,
        fix_title: None,
    })
}

/// A sentence that says what `--application` can be.
pub fn name_choices(names: &[String]) -> String {
    let mut listed: Vec<_> = names.iter().take(MAX_NAMES_LISTED).map(|name| format!("`{name}`")).collect();
    if names.len() > MAX_NAMES_LISTED {
        listed.push(format!("and {} more", names.len() - MAX_NAMES_LISTED));
    }
    format!("Choose with `--application`: {}.", listed.join(", "))
}
