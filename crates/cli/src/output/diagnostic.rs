//! Findings and errors as a compiler prints them.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use driftlens_model::{Finding, Severity};

use super::{NO_RESOURCE, terminal};
use crate::input::{InputError, Subject};
use crate::verdict::Evaluated;

/// The findings that are at least as serious as `least`, each followed by an empty line.
pub fn findings(evaluated: &Evaluated, least: Severity) -> String {
    let Evaluated { subject, report } = evaluated;
    let shown = report.findings.iter().filter(|finding| finding.severity <= least);
    let mut text: String = shown.map(|found| finding(subject, found)).collect();
    if evaluated.lacks_resources() {
        text += &input_error(&InputError::new(subject.main_file(), NO_RESOURCE));
    }
    text
}

fn finding(subject: &Subject, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level.primary_title(terminal::lines(&finding.message)).id(finding.code.as_str());
    let group = match finding.place.and_then(|place| subject.locate(place)) {
        Some(location) => {
            let [before, marked, after] = location.in_context().map(terminal::lines);
            title.element(
                Snippet::source(format!("{before}{marked}{after}"))
                    .path(terminal::line(&location.file.name))
                    .line_start(location.line() as usize)
                    .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len())),
            )
        }
        None => title.element(Origin::path(terminal::line(subject.main_file()))),
    };
    render(group.elements(finding.fix_title.iter().map(|fix| Level::HELP.message(terminal::line(fix)))))
}

/// Why a file cannot be used, followed by an empty line.
pub fn input_error(error: &InputError) -> String {
    let mut origin = Origin::path(terminal::line(&error.file));
    if let Some(line) = error.line {
        origin = origin.line(line as usize);
    }
    render(Level::ERROR.primary_title(terminal::lines(&error.message)).element(origin))
}

fn render(group: Group<'_>) -> String {
    Renderer::styled().render(&[group]) + "\n\n"
}
