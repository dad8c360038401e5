//! Findings and errors as a compiler prints them. Each is followed by an empty line.

use annotate_snippets::{AnnotationKind, Group, Level, Message, Origin, Renderer, Snippet};
use driftlens_model::{Finding, FindingCode, Severity};

use super::layout;
use super::masking::{Excerpt, Masking};
use crate::evaluation::Evaluation;
use crate::input::{InputError, LoadedScenario, Location};

/// How much of a finding's place is quoted. Each of thousands of findings can be about the same large document.
const MAX_MARKED_BYTES: usize = 1000;

/// The notes that say that part of the input came to nothing, or shows another release of Argo CD.
const NOTES_ABOUT_INPUT: [FindingCode; 3] =
    [FindingCode::ArgocdVersion, FindingCode::PasteRepaired, FindingCode::GeneratesNothing];

/// Every finding, with a word on each warning that fails the check.
pub fn all(evaluation: &Evaluation, masking: &Masking<'_>) -> String {
    let mut text = String::new();
    for finding in &evaluation.report.findings {
        let mut footers = Vec::new();
        if finding.fails_check && finding.severity != Severity::Error {
            let code = finding.code;
            let note =
                format!("This fails the check. If it is meant, list `{code}` under a scenario's `expect.findings`.");
            footers.push(Level::NOTE.message(note));
        }
        footers.extend(version_offer(evaluation, finding));
        text += &render_finding(&evaluation.loaded, finding, footers, masking);
    }
    text + &input_errors(&evaluation.errors)
}

/// The errors, the warnings and [`NOTES_ABOUT_INPUT`].
pub fn warnings(evaluation: &Evaluation, masking: &Masking<'_>) -> String {
    let mut text = String::new();
    for finding in &evaluation.report.findings {
        if finding.severity != Severity::Note || NOTES_ABOUT_INPUT.contains(&finding.code) {
            let footers = Vec::from_iter(version_offer(evaluation, finding));
            text += &render_finding(&evaluation.loaded, finding, footers, masking);
        }
    }
    text + &input_errors(&evaluation.errors)
}

/// The option for the version that the input shows, below the note about that.
fn version_offer(evaluation: &Evaluation, finding: &Finding) -> Option<Message<'static>> {
    let shown = evaluation.report.shown_argocd_version.as_ref()?;
    if finding.code != FindingCode::ArgocdVersion || finding.severity != Severity::Note {
        return None;
    }
    Some(Level::HELP.message(format!("Add `--argocd-version {}`.", shown.version)))
}

/// Why files cannot be used.
pub fn input_errors(errors: &[InputError]) -> String {
    errors.iter().map(|error| render_about_file(Level::ERROR, error)).collect()
}

/// What a run has passed over.
pub fn unchecked(examples: &[InputError]) -> String {
    examples.iter().map(|example| render_about_file(Level::WARNING, example)).collect()
}

fn render_about_file(level: Level<'_>, error: &InputError) -> String {
    render(level.primary_title(layout::lines(&error.message)).element(origin(&error.file, error.line)))
}

fn origin(file: &str, line: Option<u32>) -> Origin<'static> {
    let origin = Origin::path(layout::one_line(file));
    match line {
        Some(line) => origin.line(line as usize),
        None => origin,
    }
}

fn render_finding(
    loaded: &LoadedScenario,
    finding: &Finding,
    mut footers: Vec<Message<'_>>,
    masking: &Masking<'_>,
) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level.primary_title(layout::lines(&finding.message)).id(finding.code.as_str());
    if let Some(fix) = &finding.fix_title {
        footers.push(Level::HELP.message(layout::one_line(fix)));
    }
    let Some(location) = loaded.locate(finding.place) else {
        return render(title.element(origin(loaded.main_file(), loaded.example_line())).elements(footers));
    };

    let path = layout::one_line(&location.file.name);
    let start = location.start();
    let Excerpt { before, marked, after } = short_excerpt(&location, masking);
    let snippet = Snippet::source(format!("{before}{marked}{after}"))
        .path(&path)
        .line_start(start.line as usize)
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()));
    let text = render(title.element(snippet).elements(footers));

    // The snippet's heading counts the column in what is quoted, which may be only a part of the line.
    let heading = |column: usize| format!("{path}:{}:{column}\n", start.line);
    text.replacen(&heading(before.chars().count() + 1), &heading(start.column as usize), 1)
}

fn short_excerpt(location: &Location<'_>, masking: &Masking<'_>) -> Excerpt {
    if location.bytes.len() <= MAX_MARKED_BYTES {
        return masking.excerpt(location);
    }
    let head = location.file.at(location.bytes.start..location.bytes.start + MAX_MARKED_BYTES);
    Excerpt { after: " …".to_owned(), ..masking.excerpt(&head) }
}

fn render(group: Group<'_>) -> String {
    Renderer::styled().render(&[group]) + "\n\n"
}
