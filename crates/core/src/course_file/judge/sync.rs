//! `sync`: what must come of the next sync.

use driftlens_model::{
    Action, ApplyMethod, Expectation, Report, Resource, StepKind, SyncStatus,
    course::{SyncGoal, SyncHarm},
};

use crate::{report::expectations::expectation, support::words::code};

const NO_DESIRED: &str = "there is no desired to sync";

pub(super) fn checks(goal: &SyncGoal, report: &Report) -> Vec<Expectation> {
    let mut checks = Vec::new();
    if let Some(wanted) = goal.succeeds {
        let description = if wanted { "the next sync succeeds" } else { "the next sync fails" };
        let instead = match succeeds(report) {
            Some(succeeds) if succeeds == wanted => None,
            Some(true) => Some("it succeeds"),
            Some(false) => Some("it fails"),
            None => Some("that is not known"),
        };
        checks.push(expectation(description.into(), instead.map(Into::into)));
    }
    if let Some(wanted) = goal.status_after {
        let status = status_after(report);
        let instead = (status != wanted).then(|| format!("it is {status}"));
        checks.push(expectation(format!("after the next sync the app is {wanted}"), instead));
    }
    checks.extend(goal.never.iter().map(|harm| never(*harm, report)));
    if report.plan.is_none() {
        return checks.into_iter().map(|check| expectation(check.description, Some(NO_DESIRED.into()))).collect();
    }
    checks
}

fn succeeds(report: &Report) -> Option<bool> {
    let has_action = |action| report.resources.iter().flat_map(|it| &it.sync).any(|sync| sync.write.action == action);
    if report.plan.as_ref()?.failure.is_some() || has_action(Action::Fail) {
        Some(false)
    } else if has_action(Action::Unknown) {
        None
    } else {
        Some(true)
    }
}

/// A sync that prunes takes extraneous resources away. Whatever else it does not write keeps its status.
fn status_after(report: &Report) -> SyncStatus {
    let now = report.app.as_ref().map_or(SyncStatus::Unknown, |app| app.status);
    if succeeds(report) == Some(false) {
        return now;
    }
    let mut statuses = Vec::new();
    for (index, resource) in report.resources.iter().enumerate() {
        let status = resource.comparison.as_ref().and_then(|comparison| comparison.status);
        match &resource.sync {
            Some(sync) if status.is_some() => statuses.extend(sync.write.next_status.or(status)),
            // In an app that is Synced, one that is not does not count.
            None if now != SyncStatus::Synced && !is_pruned(report, index) => statuses.extend(status),
            _ => {}
        }
    }
    [SyncStatus::OutOfSync, SyncStatus::Unknown]
        .into_iter()
        .find(|it| statuses.contains(it))
        .unwrap_or(SyncStatus::Synced)
}

fn is_pruned(report: &Report, resource: usize) -> bool {
    let mut steps = report.plan.iter().flat_map(|plan| &plan.steps);
    steps.any(|step| step.does == StepKind::Prune && !step.stays && step.resource == Some(resource))
}

fn never(harm: SyncHarm, report: &Report) -> Expectation {
    let suffers = |(index, resource): &(usize, &Resource)| {
        let write = resource.sync.as_ref().map(|sync| &sync.write);
        match harm {
            SyncHarm::Change => write.is_some_and(|write| matches!(write.action, Action::Update | Action::Recreate)),
            SyncHarm::Replace => write.is_some_and(|write| write.method == ApplyMethod::Replace),
            SyncHarm::Recreate => write.is_some_and(|write| write.action == Action::Recreate),
            SyncHarm::Prune => is_pruned(report, *index),
        }
    };
    let verb = match harm {
        SyncHarm::Change => "changes",
        SyncHarm::Replace => "replaces",
        SyncHarm::Recreate => "recreates",
        SyncHarm::Prune => "prunes",
    };
    let victim = report.resources.iter().enumerate().find(suffers);
    let instead = victim.map(|(_, resource)| format!("it {verb} {}", code(resource)));
    expectation(format!("the next sync {verb} nothing"), instead)
}
