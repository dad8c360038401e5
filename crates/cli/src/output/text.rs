//! The result of `check`, for people.

use driftlens_model::{Expectation, Severity};

use super::{diagnostic, table, terminal};
use crate::course::Verified;
use crate::verdict::{Evaluated, Status};

/// For each subject its findings, its truth table, its expectations and a closing line. Then each course.
pub fn check(results: &[(Evaluated, Status)], courses: &[Verified]) -> String {
    let subjects = results.iter().map(|(evaluated, status)| one(evaluated, *status));
    subjects.chain(courses.iter().map(course)).collect::<Vec<_>>().join("\n")
}

fn course(course: &Verified) -> String {
    let mut text = String::new();
    for step in &course.steps {
        if step.faults.is_empty() {
            text += &format!("ok    {}\n", step.id);
        }
        for fault in &step.faults {
            text += &format!(
                "FAIL  {}\n",
                terminal::line(&format!("{} ({}:{}): {fault}", step.id, course.file, step.line))
            );
        }
    }
    format!("{text}\n{}", course_summary(course))
}

/// A course's verdict, on one line.
pub fn course_summary(course: &Verified) -> String {
    let sound = course.steps.iter().filter(|step| step.faults.is_empty()).count();
    let (file, steps) = (terminal::line(&course.file), counted(course.steps.len(), "step"));
    format!("{}: {file} (in {sound} of {steps} the start fails and the solution passes)\n", verdict(course.status()))
}

fn verdict(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "FAILED",
        Status::Unusable => "UNUSABLE",
    }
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
    let verdict = verdict(status);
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
