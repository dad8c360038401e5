//! Whether a report passes.

use driftlens_model::{Parts, Report, Severity};
use serde::Serialize;

use crate::input::Subject;

/// The errors that foretell a failed sync. They say nothing against the input.
const REFUSALS: [&str; 2] = ["annotations-too-long", "sync-fails"];

/// How a run ends. The worst sorts last, and each value is the exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    /// All is as expected.
    #[default]
    Passed = 0,
    /// The input was understood, and something in it is wrong.
    Failed = 1,
    /// The input could not be read.
    Unusable = 2,
}

/// A subject with the engine's answer to it.
pub struct Evaluated {
    /// What was asked.
    pub subject: Subject,
    /// The answer.
    pub report: Report,
}

impl Evaluated {
    /// Asks the engine for these parts of the report.
    pub fn new(subject: Subject, parts: Parts) -> Self {
        let report = driftlens_core::Engine::default().evaluate(&subject.scenario, parts);
        Self { subject, report }
    }

    /// Judges the findings: those at least as serious as `denied` fail, unless the scenario expects them.
    pub fn status_of_findings(&self, denied: Severity) -> Status {
        let expected = &self.subject.scenario.expect.findings;
        let unexpected = self.report.findings.iter().filter(|finding| !expected.contains(&finding.code.to_string()));
        match unexpected.map(|finding| finding.severity).min() {
            Some(Severity::Error) if !self.report.unreadable.is_empty() => Status::Unusable,
            _ if self.lacks_resources() => Status::Unusable,
            Some(worst) if worst <= denied => Status::Failed,
            _ => Status::Passed,
        }
    }

    /// Judges the findings and the scenario's expectations.
    pub fn status(&self, denied: Severity) -> Status {
        let met = self.report.expectations.iter().all(|expectation| expectation.met);
        self.status_of_findings(denied).max(if met { Status::Passed } else { Status::Failed })
    }

    /// Whether something in the input is an error, so that no answer about the app can be relied on.
    pub fn has_faulty_input(&self) -> bool {
        let mut errors = self.report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        self.lacks_resources() || errors.any(|finding| !REFUSALS.contains(&finding.code.as_str()))
    }

    /// Whether manifest files hold nothing, as when the program that was to print them failed. That must not pass.
    pub fn lacks_resources(&self) -> bool {
        self.subject.scenario_file().is_none()
            && self.subject.manifests().next().is_some()
            && self.report.resources.is_empty()
    }
}
