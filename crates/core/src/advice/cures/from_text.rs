//! Causes and cures for the text of a diff. With no manifests, nothing can be run, so no cure is verified.

use driftlens_manifest::{Step, Value};
use driftlens_model::{Cause, Cure, CureKind, Diagnosis};

use super::{git, patient::Treatment, prescription::Setting, recipes, rules};
use crate::{
    advice::{
        causes::{
            Case, SeenField, Surroundings,
            table::{Recipe, Suggestion},
            text,
        },
        new_rule::selector_for,
    },
    compare::differences::Change,
    read::settings::edit::{self, NewEntry},
    support::{identity::Identity, route::Hop, sensitive},
};

/// The likely causes of the fields that a text shows. `shown_live` is what it shows of the live object.
pub(crate) fn from_text(resource: &Identity, shown_live: &Value, fields: &[SeenField]) -> Vec<Diagnosis> {
    let describe = |(case, has_whole_routes): (Case, bool)| {
        let cure = |suggestion: &Suggestion| {
            let cure = follow(suggestion, resource, &case, has_whole_routes)?.cure;
            Some(Cure { summary: recipes::reason(suggestion), ..cure })
        };
        Diagnosis { cures: case.entry.cures.iter().filter_map(cure).collect(), ..case.describe() }
    };
    text::diagnose(resource, shown_live, fields).into_iter().map(describe).collect()
}

fn follow(suggestion: &Suggestion, resource: &Identity, case: &Case, has_whole_routes: bool) -> Option<Treatment> {
    let with_snippet = |kind, title: &str, snippet: String| {
        let mut treatment = Treatment::untried(kind, title);
        treatment.cure.snippet = snippet;
        Some(treatment)
    };
    let set = |setting: Setting| with_snippet(setting.kind(), setting.title(), setting.snippet());
    match suggestion.recipe {
        Recipe::Sync if !case.recurs() => with_snippet(CureKind::Sync, "Sync", String::new()),
        Recipe::LeaveOutOfGit => {
            let notes = case.changes().map(|change| git::removal_note(&change.route)).collect();
            let mut treatment = with_snippet(CureKind::LeaveOutOfGit, "Leave it out of Git", notes)?;
            if case.entry.cause == Cause::Autoscaler {
                treatment
                    .warn("Under client-side apply the first sync then resets the field, until it is written again.");
            }
            Some(treatment)
        }
        Recipe::DeclareInGit if !resource.is_secret() && git::can_declare(case) => {
            with_snippet(CureKind::DeclareInGit, "Declare it in Git", String::new())
        }
        Recipe::IgnoreField if has_whole_routes => ignore_field(resource, case),
        Recipe::ServerSideDiff => set(Setting::ServerSideDiff),
        Recipe::ServerSideDiffWithWebhooks => set(Setting::ServerSideDiffWithWebhooks),
        Recipe::IgnoreAggregatedRoles => set(Setting::IgnoreAggregatedRoles),
        Recipe::Manual => Some(Treatment::manual(suggestion)),
        _ => None,
    }
}

fn ignore_field(resource: &Identity, case: &Case) -> Option<Treatment> {
    let is_critical = |change: &Change| {
        let value = change.old.clone().or(change.new.clone()).unwrap_or_default();
        let document = git::nested(&change.route.0, &value);
        let step = |hop: &Hop| hop.key().map_or(Step::Index(0), Into::into);
        !sensitive::critical(resource, &document, &change.route.0.iter().map(step).collect()).is_empty()
    };
    if !case.entry.names_fields() && case.changes().any(is_critical) {
        return None;
    }
    let candidate = rules::candidates(case).into_iter().next()?;
    let entry = NewEntry {
        selector: selector_for(resource, &Surroundings::default()),
        rules: candidate.rules.into_iter().map(|rule| (rule, rules::reason(case))).collect(),
    };
    let mut treatment = Treatment::untried(CureKind::IgnoreField, "Ignore the field");
    treatment.cure.snippet = format!("ignoreDifferences:\n{}", edit::entries_yaml(&[entry]));
    if matches!(case.entry.cause, Cause::Autoscaler | Cause::Injected | Cause::Regenerated) {
        treatment
            .remark("A sync still writes Git's value, unless the Application has `RespectIgnoreDifferences=true`.");
    }
    Some(treatment)
}
