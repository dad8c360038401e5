//! The result of `check` as workflow commands, which GitHub Actions shows beside the lines of a pull request.

use driftlens_model::Severity;

use super::{NO_RESOURCE, terminal, text};
use crate::course::Verified;
use crate::input::{InputError, Location};
use crate::verdict::{Evaluated, Status};

/// One annotation for each error, finding and failed expectation, and each subject's closing line.
pub fn check(results: &[(Evaluated, Status)], courses: &[Verified], errors: &[InputError]) -> String {
    let mut output = String::new();
    for error in errors {
        let line = error.line.map(|line| format!(",line={line}")).unwrap_or_default();
        output += &annotation(Severity::Error, &(file(&error.file) + &line), "unusable input", &error.message);
    }
    for (evaluated, status) in results {
        let Evaluated { subject, report } = evaluated;
        let line = subject.line().map(|line| format!(",line={line}"));
        let whole_file = file(subject.main_file()) + &line.unwrap_or_default();
        for finding in &report.findings {
            let at = finding.place.and_then(|place| subject.locate(place)).map(|location| stretch(&location));
            output += &annotation(
                finding.severity,
                at.as_ref().unwrap_or(&whole_file),
                finding.code.as_str(),
                &finding.message,
            );
        }
        if evaluated.lacks_resources() {
            output += &annotation(Severity::Error, &whole_file, "unusable input", NO_RESOURCE);
        }
        for expectation in report.expectations.iter().filter(|expectation| !expectation.met) {
            output += &annotation(Severity::Error, &whole_file, "expectation", &text::sentence(expectation));
        }
        output += &text::summary(evaluated, *status);
    }
    for course in courses {
        for step in &course.steps {
            let at = format!("{},line={}", file(&course.file), step.line);
            output.extend(step.faults.iter().map(|fault| annotation(Severity::Error, &at, &step.id, fault)));
        }
        output += &text::course_summary(course);
    }
    output
}

fn annotation(severity: Severity, at: &str, title: &str, message: &str) -> String {
    let command = if severity == Severity::Note { "notice" } else { severity.word() };
    format!("::{command} {at},title={}::{}\n", property(title), data(message))
}

fn file(name: &str) -> String {
    format!("file={}", property(name))
}

/// GitHub takes columns only where the stretch is on one line.
fn stretch(location: &Location<'_>) -> String {
    let ((line, column), (end_line, end_column)) = (location.start(), location.end());
    let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
    format!("{},line={line},endLine={end_line}{columns}", file(&location.file.name))
}

fn data(text: &str) -> String {
    terminal::lines(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_or_a_message_cannot_start_another_command() {
        assert_eq!(
            annotation(Severity::Note, &file("a,b:c.yaml"), "code", "100%\n::error::x"),
            "::notice file=a%2Cb%3Ac.yaml,title=code::100%25%0A::error::x\n"
        );
    }
}
