//! The sentences that open a report. They hold numbers, and no text from the repository.

use driftlens_model::audit::{AuditReport, Level, Verdict};

use super::problem::Problem;
use crate::output::layout::counted;

/// Whether the audit passed, with the counts behind that.
pub fn outcome(report: &AuditReport, problems: &[Problem<'_>]) -> String {
    let word = if report.fails() { "FAILED" } else { "passed" };
    let errors = counted(report.count(Level::Deny), "error");
    let warnings = counted(report.count(Level::Warn), "warning");
    match problems.iter().filter(|problem| problem.is_accepted()).count() {
        0 => format!("Audit {word}: {errors}, {warnings}"),
        accepted => format!("Audit {word}: {errors}, {warnings}, {accepted} accepted"),
    }
}

/// What was looked at, and what the rules come to.
pub fn counts(report: &AuditReport) -> Vec<String> {
    let summary = &report.summary;
    let mut looked_at = format!(
        "{} in {}; manifests known for {}",
        counted(summary.applications, "Application"),
        counted(summary.files, "file"),
        summary.with_manifests
    );
    if !report.skipped.is_empty() {
        looked_at += &format!("; {} skipped", counted(report.skipped.len(), "file"));
    }
    let verdicts = Verdict::ALL.into_iter().filter(|verdict| report.rules_with(*verdict) > 0);
    let verdicts = Vec::from_iter(verdicts.map(|verdict| format!("{} {verdict}", report.rules_with(verdict))));
    let rules = if verdicts.is_empty() {
        "No ignore rules".into()
    } else {
        format!("{}: {}", counted(report.rules.len(), "rule"), verdicts.join(", "))
    };
    vec![looked_at, rules]
}
