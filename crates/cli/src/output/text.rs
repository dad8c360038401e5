//! The result of `check`, for people.

use driftlens_model::{Expectation, Severity};

use super::{diagnostic, table, terminal};
use crate::verdict::{Evaluated, Status};

/// For each subject its findings, its truth table, its expectations and a closing line.
pub fn check(results: &[(Evaluated, Status)]) -> String {
    results.iter().map(|(evaluated, status)| one(evaluated, *status)).collect::<Vec<_>>().join("\n")
}

fn one(evaluated: &Evaluated, status: Status) -> String {
    let report = &evaluated.report;
    let mut text = diagnostic::findings(evaluated, Severity::Note);
    text.extend(table::truth_table(report).map(|table| table + "\n"));
    for expectation in &report.expectations {
        let mark = if expectation.met { "ok  " } else { "FAIL" };
        text += &format!("{mark}  {}\n", terminal::line(&sentence(expectation)));
    }
    if !report.expectations.is_empty() {
        text.push('\n');
    }
    text + &summary(evaluated, status)
}

/// What was expected, and what holds instead if that is something else.
pub fn sentence(Expectation { description, instead, .. }: &Expectation) -> String {
    match instead {
        Some(instead) => format!("expected that {description}, but {instead}"),
        None => description.clone(),
    }
}

/// The verdict and the counts behind it, on one line.
pub fn summary(Evaluated { subject, report }: &Evaluated, status: Status) -> String {
    let verdict = match status {
        Status::Passed => "passed",
        Status::Failed => "FAILED",
        Status::Unusable => "UNUSABLE",
    };
    let met = report.expectations.iter().filter(|expectation| expectation.met).count();
    let mut counts = vec![match report.expectations.len() {
        0 => "no expectations".to_owned(),
        all => format!("{met} of {} met", counted(all, "expectation")),
    }];
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        let count = report.findings.iter().filter(|finding| finding.severity == severity).count();
        counts.extend((count > 0).then(|| counted(count, severity.word())));
    }
    format!("{verdict}: {} ({})\n", terminal::line(&subject.name()), counts.join(", "))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
