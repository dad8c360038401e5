//! The result of `diff`, for people.

use std::collections::BTreeSet;

use driftlens_model::{Comparison, Diagnosis, Difference, Input, Report, Resource, ResourceRole, SyncStatus};

use super::{advice, applications, difference, layout};
use crate::evaluation::Evaluation;
use crate::input::LoadedScenario;

/// One section for each resource and each printed error, then the closing ones.
pub fn sections(evaluation: &Evaluation) -> Vec<String> {
    let Evaluation { loaded, report, .. } = evaluation;
    let mut sections = Vec::from_iter(applications::in_use(report));
    sections.extend(report.resources.iter().filter_map(|resource| resource_section(loaded, report, resource)));
    sections.extend(report.errors.iter().map(|error| advice::error(loaded, report, error)));
    sections.extend(closing_sections(evaluation));
    sections
}

/// What makes the whole app Synced, what was assumed, and the app's verdict.
pub fn closing_sections(evaluation: &Evaluation) -> Vec<String> {
    let report = &evaluation.report;
    let mut sections = Vec::from_iter(report.app_cure.iter().map(|cure| advice::app_cure(report, cure)));
    sections.extend(assumptions(report));
    if let Some(app) = &report.app {
        let mut line = format!("App: {}", verdict(app.status, app.status_without_rules));
        if let Some(reason) = &app.unknown_because {
            line += &format!(". {reason}");
        } else if evaluation.has_faulty_input() {
            line += ", but the input has errors, so this cannot be relied on";
        } else if app.status == SyncStatus::Synced && !report.errors.is_empty() {
            line += " by these manifests, but see what Argo CD printed, above";
        }
        sections.push(layout::indented(0, &line));
    }
    sections
}

/// What was assumed for the app and for any of its resources, each once.
pub fn assumptions(report: &Report) -> Option<String> {
    let for_app = report.app.iter().flat_map(|app| &app.assumptions);
    let comparisons = report.resources.iter().filter_map(|resource| resource.comparison.as_ref());
    let mut seen = BTreeSet::new();
    let mut lines = String::new();
    for sentence in for_app.chain(comparisons.flat_map(|comparison| &comparison.assumptions)) {
        if seen.insert(sentence) {
            lines += &layout::indented(1, sentence);
        }
    }
    if lines.is_empty() { None } else { Some(format!("Assumed\n{lines}")) }
}

fn verdict(status: SyncStatus, without_rules: SyncStatus) -> String {
    if status == without_rules { status.to_string() } else { format!("{status} ({without_rules} without the rules)") }
}

fn heading(comparison: &Comparison) -> String {
    let standing = comparison.standing.word();
    let (Some(status), Some(without_rules)) = (comparison.status, comparison.status_without_rules) else {
        return standing.to_owned();
    };
    if comparison.standing == ResourceRole::Compared {
        format!("{}, by the {}", verdict(status, without_rules), comparison.strategy.name())
    } else if status == SyncStatus::Unknown {
        status.to_string()
    } else {
        format!("{status}, {standing}")
    }
}

/// Its status, its differences, and their causes and cures.
pub fn resource_section(loaded: &LoadedScenario, report: &Report, resource: &Resource) -> Option<String> {
    let comparison = resource.comparison.as_ref()?;
    let name = if resource.kind.is_empty() { "A resource".to_owned() } else { resource.to_string() };
    let is_from_output =
        resource.live.is_none() || resource.desired.is_none() || comparison.differences.iter().any(is_in_output);
    let heading = match comparison.status {
        Some(status) if is_from_output && comparison.standing == ResourceRole::Compared => {
            format!("{status}, as printed")
        }
        _ => heading(comparison),
    };
    let mut text = layout::indented(0, &format!("{name}: {heading}"));
    if let Some(note) = &comparison.note {
        text += &layout::indented(1, note);
    }
    for difference in &comparison.differences {
        text += &difference::lines(loaded, difference);
    }
    for other in &comparison.alternatives {
        if Some(other.status) != comparison.status {
            let sentence = format!("The {} would say {}. {}", other.strategy.name(), other.status, other.how);
            text += &layout::indented(1, &sentence);
        }
    }
    // A printed error has a section of its own.
    let is_error = |diagnosis: &Diagnosis| report.errors.iter().any(|error| error.explanation == diagnosis.explanation);
    for diagnosis in comparison.diagnoses.iter().filter(|diagnosis| !is_error(diagnosis)) {
        text += &advice::diagnosis(diagnosis, comparison.diagnoses.len() > 1);
    }
    Some(text)
}

fn is_in_output(difference: &Difference) -> bool {
    difference.live_place.is_some_and(|place| place.input == Input::Output)
}
