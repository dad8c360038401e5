//! The resources that a sync writes or prunes, and what becomes of each.

use std::collections::BTreeSet;

use driftlens_model::{ANNOTATION_WARNING, Action, PlanStep, Report, Resource, Severity, StepKind};

/// How much a resource deserves a look, the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Refused,
    Recreated,
    OverwritesIgnored,
    NearSizeLimit,
    Changed,
    Pruned,
    Other,
    New,
}

fn urgency(resource: &Resource) -> Urgency {
    let Some(sync) = &resource.sync else { return Urgency::Pruned };
    match sync.write.action {
        Action::Fail => Urgency::Refused,
        Action::Recreate => Urgency::Recreated,
        _ if sync.write.changes.iter().any(|change| !change.hidden_by.is_empty()) => Urgency::OverwritesIgnored,
        _ if sync.annotation_bytes >= ANNOTATION_WARNING => Urgency::NearSizeLimit,
        Action::Update => Urgency::Changed,
        Action::Unchanged | Action::Unknown => Urgency::Other,
        Action::Create | Action::Skip => Urgency::New,
    }
}

fn prune_steps(report: &Report) -> impl Iterator<Item = &PlanStep> {
    report.plan.iter().flat_map(|plan| &plan.steps).filter(|step| step.does == StepKind::Prune)
}

/// The step that prunes the resource at this index, or would but for an option.
pub fn prune_step(report: &Report, index: usize) -> Option<&PlanStep> {
    prune_steps(report).find(|step| step.resource == Some(index))
}

/// The indices of those whose kind or name has this text, the most urgent first.
pub fn listed(report: &Report, search: &str) -> Vec<usize> {
    let search = search.trim().to_ascii_lowercase();
    let pruned: BTreeSet<usize> = prune_steps(report).filter_map(|step| step.resource).collect();
    let mut found = Vec::new();
    for (index, resource) in report.resources.iter().enumerate() {
        let takes_part = resource.sync.is_some() || pruned.contains(&index);
        if takes_part && (search.is_empty() || resource.to_string().to_ascii_lowercase().contains(&search)) {
            found.push((urgency(resource), index));
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(_, index)| index).collect()
}

/// How bad it is for a resource to meet this fate.
pub fn severity(action: Action) -> Option<Severity> {
    match action {
        Action::Fail => Some(Severity::Error),
        Action::Recreate => Some(Severity::Warning),
        _ => None,
    }
}

/// What becomes of the resource at this index in a word, and how bad that is.
pub fn fate(report: &Report, index: usize) -> Option<(&'static str, Option<Severity>)> {
    if let Some(sync) = &report.resources.get(index)?.sync {
        return Some((sync.write.action.word(), severity(sync.write.action)));
    }
    if prune_step(report, index)?.stays { Some(("stays", None)) } else { Some(("pruned", Some(Severity::Warning))) }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Phase;

    use super::*;
    use crate::logic::fixtures::{report, resource, step};

    #[test]
    fn the_refused_come_first_and_the_pruned_are_listed_too() {
        let resources = vec![
            resource("a", Action::Create, vec![]),
            Resource::default(),
            resource("c", Action::Fail, vec![]),
            Resource::default(),
        ];
        let prune = PlanStep { resource: Some(1), ..step(Phase::Sync, 0, StepKind::Prune) };
        let report = report(resources, vec![prune]);
        assert_eq!(listed(&report, ""), [2, 1, 0]);
        assert_eq!(listed(&report, "deployment A"), [0]);
        assert_eq!(fate(&report, 1), Some(("pruned", Some(Severity::Warning))));
    }
}
