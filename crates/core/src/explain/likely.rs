//! The likely causes of the fields in a diff. The hunk's shape shows one, and the table of causes the rest.

use driftlens_manifest::Value;
use driftlens_model::{Cause, CureKind, Diagnosis};

use super::{
    cure::{cure, diagnosis},
    fields::ChangedField,
};
use crate::{
    advice::{causes::SeenField, cures},
    read::printed::diff_text::{ResourceDiff, Sign},
    support::{identity::Identity, route::Hop},
};

/// `live` is as much of the live object as is shown.
pub(super) fn diagnoses(
    diff: &ResourceDiff,
    fields: &[ChangedField],
    resource: &Identity,
    live: &Value,
) -> Vec<Diagnosis> {
    let is_aggregated = matches!(resource.kind.as_str(), "ClusterRole" | "") && has_no_rules_in_git(diff);
    let mut all = Vec::new();
    let mut rules = Vec::new();
    let mut others = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        if is_aggregated && field.route.0.first().and_then(Hop::key) == Some("rules") {
            rules.push(index);
        } else {
            others.push(index);
        }
    }
    if !rules.is_empty() {
        all.push(Diagnosis { differences: rules, ..aggregated_role() });
    }
    let seen = |index: &usize| {
        let ChangedField { route, is_whole, live, desired, .. } = &fields[*index];
        SeenField { route: route.clone(), is_whole: *is_whole, live: live.clone(), desired: desired.clone() }
    };
    for mut diagnosis in cures::from_text(resource, live, &Vec::from_iter(others.iter().map(seen))) {
        diagnosis.differences = diagnosis.differences.iter().map(|position| others[*position]).collect();
        // A rule selects by its kind, so there is none for a resource that is not named.
        if resource.kind.is_empty() {
            diagnosis.cures.retain(|cure| cure.kind != CureKind::IgnoreField);
        }
        all.push(diagnosis);
    }
    for diagnosis in &mut all {
        diagnosis.fields = diagnosis.differences.iter().map(|index| fields[*index].label()).collect();
    }
    all
}

fn has_no_rules_in_git(diff: &ResourceDiff) -> bool {
    let mut lines = diff.hunks.iter().flat_map(|hunk| &hunk.lines);
    lines.any(|(sign, line)| *sign == Sign::Desired && matches!(line.text.trim_end(), "rules: []" | "rules: null"))
}

fn aggregated_role() -> Diagnosis {
    let explanation = "Git gives the role no rules, and live has some. That is how an aggregated role looks: Kubernetes \
        fills its `rules` from the roles that its `aggregationRule` selects.";
    let setting = "resource.compareoptions: |\n  ignoreAggregatedRoles: true\n";
    let cures = vec![
        cure(CureKind::LeaveOutOfGit, "Leave `rules` out of Git", "They are the controller's to write.", ""),
        cure(
            CureKind::Setting,
            "Ignore aggregated roles in argocd-cm",
            "This suits a chart that you cannot change.",
            setting,
        ),
    ];
    diagnosis(Cause::AggregatedRole, explanation, cures)
}
