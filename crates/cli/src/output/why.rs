//! The result of `why`, for people.

use driftlens_model::intake::{SortedPiece, collect_command};
use driftlens_model::{Input, Report, Resource, SyncStatus};

use super::{Masking, advice, applications, comparison, diagnostic, erased, layout};
use crate::evaluation::Evaluation;
use crate::input::Sorting;
use crate::status::ExitStatus;

/// How the files were sorted, the findings, each resource that is not Synced, the errors, and what to do.
pub fn sections(evaluation: &Evaluation, sorting: &Sorting, status: ExitStatus, masking: &Masking<'_>) -> Vec<String> {
    let Evaluation { loaded, report, .. } = evaluation;
    let is_compared = [Input::Desired, Input::Live].iter().all(|input| !loaded.scenario.text(*input).is_empty());
    let mut sections = vec![pieces(sorting)];
    let findings = diagnostic::warnings(evaluation, masking);
    if !findings.is_empty() {
        sections.push(format!("{}\n", findings.trim_end()));
    }
    if !evaluation.errors.is_empty() {
        return sections;
    }
    let has_one_side =
        !is_compared && report.resources.iter().any(|resource| resource.live.is_some() || resource.desired.is_some());
    if has_one_side && has_own_rules(report) {
        sections.extend(erased::sections(evaluation, masking));
    } else {
        sections.extend(applications::in_use(report));
        sections.extend(report.typical_objects.iter().map(erased::typical_object));
    }
    for resource in report.resources.iter().filter(|resource| is_worth_showing(resource, is_compared)) {
        sections.extend(comparison::resource_section(loaded, report, resource));
    }
    sections.extend(report.errors.iter().map(|error| advice::error(loaded, report, error)));
    if is_compared {
        sections.extend(comparison::closing_sections(evaluation));
    } else {
        sections.push(next_step(report, status));
    }
    sections
}

fn has_own_rules(report: &Report) -> bool {
    report.rules.iter().any(|rule| rule.place.is_some())
}

/// With one side alone every resource is Unknown, which the notes say once.
fn is_worth_showing(resource: &Resource, is_compared: bool) -> bool {
    let Some(comparison) = &resource.comparison else { return false };
    let is_pasted = resource.live.is_some() || resource.desired.is_some();
    match comparison.status {
        Some(SyncStatus::OutOfSync) => {
            is_pasted || !comparison.differences.is_empty() || !comparison.diagnoses.is_empty()
        }
        Some(SyncStatus::Unknown) => is_compared && is_pasted,
        Some(SyncStatus::Synced) => !comparison.differences.is_empty() || !is_pasted,
        None => false,
    }
}

/// Where each piece of the files went.
pub fn pieces(sorting: &Sorting) -> String {
    let row = |(piece, number): (&SortedPiece, usize)| {
        let file = &sorting.files[piece.paste];
        let lines = if piece.line == piece.end_line {
            piece.line.to_string()
        } else {
            format!("{}-{}", piece.line, piece.end_line)
        };
        let input = piece.input.map_or("left out", Input::key);
        let input = if piece.is_guess { format!("{input}?") } else { input.to_owned() };
        vec![number.to_string(), input, format!("{file}:{lines}"), format!("{}: {}", piece.what, piece.because)]
    };
    let rows: Vec<_> = sorting.pieces.iter().zip(1..).map(row).collect();
    let mut text = "Read as\n".to_owned();
    text.extend(layout::columns(&rows).lines().map(|line| format!("  {line}\n")));
    text.extend(sorting.notes.iter().map(|note| layout::indented(1, note)));
    if sorting.pieces.iter().any(|piece| piece.is_guess || piece.input.is_none()) {
        text += "  To move a piece, add `--piece N=desired`, or live, rules, crds, output or none.\n";
    }
    text
}

fn next_step(report: &Report, status: ExitStatus) -> String {
    let verdict = if status == ExitStatus::Passed { "Nothing to mend was found in this. " } else { "" };
    let command = collect_command(report.application_in_use.as_deref().unwrap_or_default());
    let command = layout::one_line(&format!("( {command} ) | driftlens why"));
    format!("{verdict}For an answer that is tried on the app's own manifests:\n  {command}\n")
}
