//! Annotations, which GitHub Actions shows beside the lines of a pull request.

use std::io;

use driftlens_model::Severity;
use driftlens_model::audit::{AuditPlace, AuditReport, Level};

use super::problem::{self, Problem};
use super::text;
use crate::console::{Annotation, Console};
use crate::host::Stream;

/// GitHub shows ten of each level for a step. So the worst rows come first, and each row's first place before any second.
pub fn print(console: &Console<'_>, report: &AuditReport) -> io::Result<()> {
    let problems = problem::all(report);
    let mut places = Vec::new();
    for problem in &problems {
        places.extend(problem.open_places().iter().enumerate().map(|(rank, place)| (rank, problem, place)));
    }
    places.sort_by_key(|(rank, _, place)| (place.level, *rank));
    for (_, problem, place) in places {
        let severity = if place.level == Level::Deny { Severity::Error } else { Severity::Warning };
        annotate(console, severity, place, problem.code, &problem.whole_message())?;
    }
    for hidden in report.newly_hidden.iter().flatten() {
        let rule = Problem::of_rule(&report.rules[hidden.rule]);
        // A rule with several places does not say which of them is new.
        if let [place] = &rule.places[..]
            && rule.level == Level::Allow
        {
            annotate(console, Severity::Note, place, "newly hidden", &rule.whole_message())?;
        }
    }
    console.text(Stream::Stdout, &text::head(report, &problems))
}

fn annotate(
    console: &Console<'_>,
    severity: Severity,
    place: &AuditPlace,
    title: &str,
    message: &str,
) -> io::Result<()> {
    let position = vec![("line", place.line), ("col", place.column)];
    console.annotation(&Annotation { severity, file: &place.file, position, title, message })
}
