//! Causes and cures, for people. The recommended cure is in full, and the others share a line.

use driftlens_model::{AppCure, Cause, Cure, CureKind, Diagnosis, ExplainedError, Report, SyncStatus};

use super::layout;
use crate::input::LoadedScenario;

/// How many fields or resources a line names.
const MAX_NAMED: usize = 4;

fn named(names: &[String]) -> String {
    let mut text = names[..names.len().min(MAX_NAMED)].join(", ");
    if names.len() > MAX_NAMED {
        text += &format!(" and {} more", names.len() - MAX_NAMED);
    }
    text
}

pub(super) fn warning(depth: usize, warning: Option<&String>) -> String {
    warning.map(|warning| layout::indented(depth, &format!("Warning: {warning}"))).unwrap_or_default()
}

pub(super) fn snippet(depth: usize, snippet: &str) -> String {
    layout::lines(snippet).lines().map(|line| format!("{}{line}\n", "  ".repeat(depth))).collect()
}

/// The lines below a resource. Its fields are named only where it has other causes too.
pub fn diagnosis(diagnosis: &Diagnosis, names_fields: bool) -> String {
    let is_likely = diagnosis.is_likely && diagnosis.cause != Cause::Unknown;
    let code = serde_json::to_value(diagnosis.cause).unwrap_or_default();
    let mut heading =
        format!("{} [{}]", if is_likely { "Likely cause" } else { "Cause" }, code.as_str().unwrap_or_default());
    if names_fields && !diagnosis.fields.is_empty() {
        heading += &format!(" of {}", named(&diagnosis.fields));
    }
    layout::indented(1, &format!("{heading}: {}", diagnosis.explanation))
        + &warning(1, diagnosis.warning.as_ref())
        + &cures(&diagnosis.cures)
}

fn cures(cures: &[Cure]) -> String {
    let Some((first, others)) = cures.split_first() else { return String::new() };
    let outcome = if first.verified { format!("{} afterwards", first.status) } else { "not verified".to_owned() };
    let mut text =
        layout::indented(1, &format!("Cure: {} ({outcome}). {} {}", first.title, first.summary, first.side_effects));
    text += &snippet(3, &first.snippet);
    text += &warning(2, first.warning.as_ref());
    if !others.is_empty() {
        let titles: Vec<_> = others.iter().map(|cure| cure.title.as_str()).collect();
        text += &layout::indented(1, &format!("Other cures: {}.", titles.join("; ")));
    }
    // With only diff text there is no edit to apply, so the rule is shown too.
    if let Some(rule) = others.iter().find(|cure| cure.kind == CureKind::IgnoreField && !cure.verified) {
        text += &layout::indented(1, "A rule that would hide it (not verified):");
        text += &snippet(3, &rule.snippet);
    }
    text
}

/// An error of the scenario's output, with what it means.
pub fn error(loaded: &LoadedScenario, report: &Report, error: &ExplainedError) -> String {
    let mut heading = format!("Error [{}]", error.code);
    if let Some(resource) = error.resource.and_then(|index| report.resources.get(index)) {
        heading += &format!(" about {resource}");
    }
    if let Some(location) = loaded.locate(Some(error.place)) {
        heading += &format!(" ({location})");
    }
    layout::indented(0, &heading)
        + &layout::indented(1, &format!("> {}", error.text))
        + &layout::indented(1, &error.explanation)
        + &cures(&error.cures)
}

/// The one set of changes for all resources.
pub fn app_cure(report: &Report, cure: &AppCure) -> String {
    let mut text = "Make the app Synced\n".to_owned();
    for (step, number) in cure.steps.iter().zip(1..) {
        let resources = step.resources.iter().filter_map(|index| report.resources.get(*index));
        let resources = named(&Vec::from_iter(resources.map(ToString::to_string)));
        let subject = if resources.is_empty() { resources } else { format!(", for {resources}") };
        let remark = if step.verified { "" } else { " (not verified)" };
        text += &layout::indented(1, &format!("{number}. {}{subject}{remark}. {}", step.title, step.summary));
        text += &snippet(3, &step.snippet);
        text += &warning(2, step.warning.as_ref());
    }
    for (label, sentences) in [("It hides", &cure.hides), ("Left to do", &cure.remaining)] {
        for sentence in sentences {
            text += &layout::indented(1, &format!("{label}: {sentence}"));
        }
    }
    if cure.status == SyncStatus::Unknown {
        text + "  Whether the app is Synced afterwards is not known.\n"
    } else {
        text + &format!("  Afterwards the app is {}.\n", cure.status)
    }
}
