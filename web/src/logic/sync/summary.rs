//! The whole sync in a sentence, and what in it could surprise.

use std::collections::BTreeSet;

use driftlens_model::{ANNOTATION_WARNING, Action, Difference, Report, Severity, StepKind};

use super::size;
use crate::logic::wording;

/// The most surprises that are spelt out.
const MOST_SURPRISES: usize = 3;

/// The findings that change what a sync comes to, and that no resource's own result shows.
const SURPRISING: [&str; 4] = ["git-change-lost", "missing-definition", "retried-until-defined", "wave-order"];

/// Each action that is counted, with the words before its count.
const DEEDS: [(Action, &str); 5] = [
    (Action::Recreate, "deletes and recreates"),
    (Action::Update, "changes"),
    (Action::Create, "creates"),
    (Action::Unknown, "has an unknown effect on"),
    (Action::Skip, "skips"),
];

/// The answer to the view's question.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// How bad it is. Nothing, where all is well.
    pub severity: Option<Severity>,
    /// One sentence.
    pub headline: String,
    /// What the user may not expect, as sentences.
    pub surprises: Vec<String>,
    /// Whether nothing live was pasted, so that every resource counts as new.
    pub is_first: bool,
}

impl Summary {
    /// Nothing, while there is nothing to sync.
    pub fn new(report: &Report) -> Option<Self> {
        let plan = report.plan.as_ref()?;
        let mut surprises = surprises(report);
        let more = surprises.len().saturating_sub(MOST_SURPRISES);
        surprises.truncate(MOST_SURPRISES);
        if more != 0 {
            surprises.push(format!("And {more} more like these."));
        }
        // The findings come with the most serious first.
        let worst = report.findings.first().filter(|finding| finding.severity != Severity::Note);
        let is_error = worst.is_some_and(|finding| finding.severity == Severity::Error);
        if surprises.is_empty() || (is_error && plan.failure.is_none()) {
            let unsaid = worst.map(|finding| &finding.message).filter(|message| !surprises.contains(message));
            if let Some(message) = unsaid {
                surprises.insert(0, message.clone());
            }
        }
        let severity = if plan.failure.is_some() || is_error {
            Some(Severity::Error)
        } else if surprises.is_empty() {
            None
        } else {
            Some(Severity::Warning)
        };
        let is_first = !report.resources.is_empty() && report.resources.iter().all(|resource| resource.live.is_none());
        let headline = plan.failure.clone().unwrap_or_else(|| headline(report));
        Some(Self { severity, headline, surprises, is_first })
    }
}

fn headline(report: &Report) -> String {
    let steps = || report.plan.iter().flat_map(|plan| &plan.steps);
    if steps().next().is_none() && report.resources.iter().all(|resource| resource.sync.is_none()) {
        return "There is nothing to sync: desired holds no resource that Argo CD applies.".into();
    }
    // A hook of two phases has two steps, and is one hook.
    let hooks: BTreeSet<usize> =
        steps().filter(|step| step.does == StepKind::Hook).filter_map(|step| step.resource).collect();
    let prunes = steps().filter(|step| step.does == StepKind::Prune && !step.stays).count();
    let others = report.resources.iter().enumerate().filter(|(index, _)| !hooks.contains(index));
    let actions: Vec<Action> = others.filter_map(|(_, resource)| Some(resource.sync.as_ref()?.write.action)).collect();

    let mut deeds = Vec::new();
    let mut add = |verb: &str, number: usize, noun: &str| {
        if number != 0 {
            deeds.push(format!("{verb} {}", wording::count(number, noun)));
        }
    };
    for (action, verb) in DEEDS {
        add(verb, actions.iter().filter(|other| **other == action).count(), "resource");
    }
    add("has", hooks.len(), "hook");
    add("can prune", prunes, "resource");
    match deeds.split_last() {
        None => "A sync changes nothing.".into(),
        Some((only, [])) => format!("A sync {only}."),
        Some((last, others)) => format!("A sync {} and {last}.", others.join(", ")),
    }
}

fn surprises(report: &Report) -> Vec<String> {
    let mut grave = Vec::new();
    let mut others = Vec::new();
    for resource in &report.resources {
        let Some(sync) = &resource.sync else { continue };
        if sync.annotation_bytes >= ANNOTATION_WARNING {
            let list = if sync.fits { &mut others } else { &mut grave };
            list.push(format!("{resource}: its annotations would take {}.", size::usage(sync.annotation_bytes)));
        }
        if sync.write.action == Action::Recreate {
            grave.push(format!("{resource} is deleted, and then made anew."));
        }
        for hidden in sync.write.changes.iter().filter(|change| !change.hidden_by.is_empty()) {
            let rules = wording::rules(&hidden.hidden_by);
            others.push(format!("{resource}: {}, though it is ignored by {rules}.", change(hidden)));
        }
    }
    let steps = report.plan.iter().flat_map(|plan| &plan.steps);
    for step in steps.filter(|step| step.does == StepKind::Prune && !step.stays) {
        if let Some(resource) = step.resource.and_then(|index| report.resources.get(index)) {
            others.push(format!("{resource} is not in Git, so a sync that prunes deletes it."));
        }
    }
    let found = report.findings.iter().filter(|finding| SURPRISING.contains(&finding.code.as_str()));
    grave.extend(others.into_iter().chain(found.map(|finding| finding.message.clone())));
    grave
}

/// "`spec.replicas` goes from `7` to `2`".
pub fn change(change: &Difference) -> String {
    let code = |text: &String| format!("`{}`", text.replace('`', "'"));
    let field = code(&change.field);
    match (change.live.as_ref().map(code), change.predicted.as_ref().map(code)) {
        (Some(before), Some(after)) => format!("{field} goes from {before} to {after}"),
        (None, Some(after)) => format!("{field} is set to {after}"),
        (Some(before), None) => format!("{field} is removed (it was {before})"),
        (None, None) => format!("{field} changes"),
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::{Finding, Phase, PlanStep};

    use super::*;
    use crate::logic::fixtures::{self, report, resource, step};

    #[test]
    fn an_overwritten_field_is_a_surprise() {
        let replicas = fixtures::change("spec.replicas", Some("7"), Some("2"), &[1]);
        let image = fixtures::change("image", Some("a"), Some("b"), &[]);
        let summary = Summary::new(&report(vec![resource("web", Action::Update, vec![image, replicas])], vec![]));
        let surprise = "Deployment web: `spec.replicas` goes from `7` to `2`, though it is ignored by rule 1.";
        let Summary { severity, headline, surprises, .. } = summary.unwrap();
        assert_eq!((severity, headline.as_str()), (Some(Severity::Warning), "A sync changes 1 resource."));
        assert_eq!(surprises, [surprise]);
    }

    #[test]
    fn an_error_is_said_once_and_first() {
        let mut report = report(vec![resource("web", Action::Recreate, vec![])], vec![]);
        report.findings.push(Finding {
            code: driftlens_model::FindingCode::RefusedSetting,
            fails_check: true,
            severity: Severity::Error,
            message: "Refused.".into(),
            place: None,
            rules: vec![],
            fix: None,
            fix_title: None,
        });
        let summary = Summary::new(&report).unwrap();
        assert_eq!(summary.severity, Some(Severity::Error));
        assert_eq!(summary.surprises, ["Refused.", "Deployment web is deleted, and then made anew."]);
    }

    #[test]
    fn a_hook_counts_once_and_a_resource_that_stays_is_not_pruned() {
        let hook = |phase| PlanStep { resource: Some(0), ..step(phase, 0, StepKind::Hook) };
        let prune = step(Phase::Sync, 0, StepKind::Prune);
        let spared = PlanStep { stays: true, ..prune.clone() };
        let resources = ["hook", "a", "b"].map(|name| resource(name, Action::Create, vec![]));
        let report = report(resources.into(), vec![hook(Phase::PreSync), prune, spared, hook(Phase::PostSync)]);
        assert_eq!(headline(&report), "A sync creates 2 resources, has 1 hook and can prune 1 resource.");
    }

    #[test]
    fn a_prune_is_a_warning() {
        let prune = PlanStep { resource: Some(0), ..step(Phase::Sync, 0, StepKind::Prune) };
        let summary = Summary::new(&report(vec![driftlens_model::Resource::default()], vec![prune])).unwrap();
        assert_eq!(summary.severity, Some(Severity::Warning));
    }

    #[test]
    fn an_idle_sync_is_not_an_empty_one() {
        assert_eq!(
            headline(&report(vec![resource("a", Action::Unchanged, vec![])], vec![])),
            "A sync changes nothing."
        );
        assert!(headline(&report(vec![], vec![])).starts_with("There is nothing to sync"));
        assert_eq!(Summary::new(&Report::default()), None);
    }
}
