//! The result of `diff`, for people.

use std::collections::BTreeSet;

use driftlens_model::{Comparison, Report, Resource, ResourceRole, SyncStatus};

use super::{applications, difference, layout};
use crate::evaluation::Evaluation;
use crate::input::LoadedScenario;

/// One section for each resource, one for what was assumed, and the app's verdict.
pub fn sections(evaluation: &Evaluation) -> Vec<String> {
    let Evaluation { loaded, report, .. } = evaluation;
    let mut sections = Vec::from_iter(applications::in_use(report));
    for resource in &report.resources {
        if let Some(comparison) = &resource.comparison {
            sections.push(resource_section(loaded, resource, comparison));
        }
    }
    sections.extend(assumptions(report));
    if let Some(app) = &report.app {
        let mut line = format!("App: {}", verdict(app.status, app.status_without_rules));
        if let Some(reason) = &app.unknown_because {
            line += &format!(". {reason}");
        } else if evaluation.has_faulty_input() {
            line += ", but the input has errors, so this cannot be relied on";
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

fn resource_section(loaded: &LoadedScenario, resource: &Resource, comparison: &Comparison) -> String {
    let mut text = layout::indented(0, &format!("{resource}: {}", heading(comparison)));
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
    text
}
