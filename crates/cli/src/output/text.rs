//! The result of `check`, for people.

use driftlens_model::{Expectation, Severity};

use super::layout::{self, counted};
use super::{CheckResults, Masking, applications, diagnostic, room, table};
use crate::course::VerifiedCourse;
use crate::evaluation::Evaluation;
use crate::status::ExitStatus;

/// For each scenario its findings, its truth table, its expectations and a closing line. Then each course.
pub fn sections(results: &CheckResults, masking: &Masking<'_>) -> Vec<String> {
    let scenarios = results.evaluations.iter().map(|evaluation| scenario_section(evaluation, masking));
    scenarios.chain(results.courses.iter().map(course_section)).chain(results.rooms.iter().map(room::section)).collect()
}

/// The courses that have a fault.
pub fn faulty_courses(results: &CheckResults) -> String {
    results.courses.iter().filter(|course| course.status() != ExitStatus::Passed).map(course_section).collect()
}

fn scenario_section(evaluation: &Evaluation, masking: &Masking<'_>) -> String {
    let report = &evaluation.report;
    let mut text = diagnostic::all(evaluation, masking);
    if !evaluation.errors.is_empty() {
        return text + &summary(evaluation);
    }
    if let Some(table) = table::truth_table(report) {
        text.extend(applications::in_use(report));
        text += &table;
        text.push('\n');
    }
    for expectation in &report.expectations {
        let mark = if expectation.met { "ok  " } else { "FAIL" };
        text += &format!("{mark}  {}\n", layout::one_line(&expectation_sentence(expectation)));
    }
    if !report.expectations.is_empty() {
        text.push('\n');
    }
    text + &summary(evaluation)
}

/// What was expected, and what holds instead if that is something else.
pub fn expectation_sentence(expectation: &Expectation) -> String {
    match &expectation.instead {
        Some(instead) => format!("expected that {}, but {instead}", expectation.description),
        None => expectation.description.clone(),
    }
}

/// The verdict and the counts behind it, on one line.
pub fn summary(evaluation: &Evaluation) -> String {
    let report = &evaluation.report;
    let heading = format!("{}: {}", verdict(evaluation.check_status()), evaluation.loaded.name());
    if !evaluation.errors.is_empty() {
        return layout::indented(0, &heading);
    }
    let met = report.expectations.iter().filter(|expectation| expectation.met).count();
    let mut counts = vec![match report.expectations.len() {
        0 => "no expectations".to_owned(),
        all => format!("{met} of {} met", counted(all, "expectation")),
    }];
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        let count = report.findings.iter().filter(|finding| finding.severity == severity).count();
        if count > 0 {
            counts.push(counted(count, severity.word()));
        }
    }
    layout::indented(0, &format!("{heading} ({})", counts.join(", ")))
}

fn course_section(course: &VerifiedCourse) -> String {
    let mut text = String::new();
    for step in &course.steps {
        if step.faults.is_empty() {
            text += &format!("ok    {}\n", step.id);
        }
        for fault in &step.faults {
            text += &layout::indented(0, &format!("FAIL  {} ({}:{}): {fault}", step.id, course.file, step.line));
        }
    }
    format!("{text}\n{}", course_summary(course))
}

/// A course's verdict, on one line.
pub fn course_summary(course: &VerifiedCourse) -> String {
    let sound = course.steps.iter().filter(|step| step.faults.is_empty()).count();
    let steps = counted(course.steps.len(), "step");
    let heading = format!("{}: {}", verdict(course.status()), course.file);
    layout::indented(0, &format!("{heading} (in {sound} of {steps} the start fails and the solution passes)"))
}

fn verdict(status: ExitStatus) -> &'static str {
    match status {
        ExitStatus::Passed => "passed",
        ExitStatus::Failed => "FAILED",
        ExitStatus::Unusable => "UNUSABLE",
    }
}
