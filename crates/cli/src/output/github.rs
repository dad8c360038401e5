//! The result of `check` as annotations, which GitHub Actions shows beside the lines of a pull request.

use std::io;

use driftlens_model::Severity;

use super::{CheckResults, text};
use crate::console::{Annotation, Console};
use crate::course::VerifiedCourse;
use crate::evaluation::Evaluation;
use crate::host::Stream;
use crate::input::Location;

/// One annotation for each error, finding and unmet expectation, and the closing line of each scenario and course.
pub fn print(console: &Console<'_>, results: &CheckResults) -> io::Result<()> {
    for error in results.all_errors() {
        console.annotation(&error_at(&error.file, error.line, "unusable input", &error.message))?;
    }
    for evaluation in &results.evaluations {
        print_evaluation(console, evaluation)?;
    }
    for course in &results.courses {
        print_course(console, course)?;
    }
    for room in &results.rooms {
        console.text(Stream::Stdout, &super::room::section(room))?;
    }
    Ok(())
}

fn print_evaluation(console: &Console<'_>, evaluation: &Evaluation) -> io::Result<()> {
    let Evaluation { loaded, report, .. } = evaluation;
    for finding in &report.findings {
        let mut annotation =
            error_at(loaded.main_file(), loaded.example_line(), finding.code.as_str(), &finding.message);
        annotation.severity = finding.severity;
        if let Some(location) = loaded.locate(finding.place) {
            annotation.file = &location.file.name;
            annotation.position = position(&location);
        }
        console.annotation(&annotation)?;
    }
    for expectation in report.expectations.iter().filter(|expectation| !expectation.met) {
        let message = text::expectation_sentence(expectation);
        console.annotation(&error_at(loaded.main_file(), loaded.example_line(), "expectation", &message))?;
    }
    console.text(Stream::Stdout, &text::summary(evaluation))
}

fn print_course(console: &Console<'_>, course: &VerifiedCourse) -> io::Result<()> {
    for step in &course.steps {
        for fault in &step.faults {
            console.annotation(&error_at(&course.file, Some(step.line), &step.id, fault))?;
        }
    }
    console.text(Stream::Stdout, &text::course_summary(course))
}

fn error_at<'a>(file: &'a str, line: Option<u32>, title: &'a str, message: &'a str) -> Annotation<'a> {
    let position = Vec::from_iter(line.map(|line| ("line", line)));
    Annotation { severity: Severity::Error, file, position, title, message }
}

/// GitHub takes columns only where the stretch is on one line.
fn position(location: &Location<'_>) -> Vec<(&'static str, u32)> {
    let start = location.start();
    let end = location.end();
    let mut position = vec![("line", start.line), ("endLine", end.line)];
    if start.line == end.line {
        position.extend([("col", start.column), ("endColumn", end.column)]);
    }
    position
}
