//! `resources` and `mayChange`: what must stay as Git has it.

use driftlens_model::{Expectation, Phase, Report, ResourceRole, Scenario};

use crate::{
    course_file::changes::{self, is_within},
    report::expectations::expectation,
    support::words::{code, list},
};

pub(super) fn has_resources(names: &[String], report: &Report) -> Expectation {
    let remains = |name: &&String| {
        let mut resources = report.resources.iter().enumerate();
        resources.any(|(index, it)| format!("{}/{}", it.kind, it.name) == **name && is_part_of_app(index, report))
    };
    let gone: Vec<_> = names.iter().filter(|name| !remains(name)).map(code).collect();
    let instead = (!gone.is_empty()).then(|| format!("it lacks {}", list(gone)));
    expectation(format!("the app still has {}", list(names.iter().map(code))), instead)
}

/// A good sync applies neither what Argo CD skips or excludes, nor a hook for a failure or a deletion.
fn is_part_of_app(resource: usize, report: &Report) -> bool {
    let Some(comparison) = &report.resources[resource].comparison else { return true };
    let mut steps = report.plan.iter().flat_map(|plan| &plan.steps);
    match comparison.standing {
        ResourceRole::Compared | ResourceRole::Missing => true,
        ResourceRole::Hook => steps.any(|step| step.resource == Some(resource) && step.phase != Phase::SyncFail),
        _ => false,
    }
}

pub(super) fn changes_only(pointers: &[String], start: &Scenario, answer: &Scenario) -> Expectation {
    let edited = changes::manifests(&answer.desired);
    let instead = changes::manifests(&start.desired).iter().find_map(|given| {
        let name = code(changes::name(given));
        let Some(own) = changes::counterpart(given, &edited) else { return Some(format!("{name} is gone")) };
        let mut changed = changes::between(given, own).into_iter().map(|change| change.path.to_string());
        let other = changed.find(|changed| !pointers.iter().any(|allowed| is_within(changed, allowed)))?;
        Some(format!("{} of {name} is changed", code(other)))
    });
    expectation("nothing else changes in Git".into(), instead)
}
