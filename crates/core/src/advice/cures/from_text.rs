//! Causes and cures for the text of a diff. With no manifests, nothing can be run, so no cure is verified.

use driftlens_manifest::Value;
use driftlens_model::{Cause, Cure, CureKind, Diagnosis, ResourceRole};

use super::{git, prescription::Setting, recipes, rules, search::DraftCure};
use crate::{
    advice::{
        causes::{
            Case, SeenField, Surroundings,
            table::{Recipe, Suggestion},
            text,
        },
        nesting::{nested, nested_path},
        new_rule::selector_for,
    },
    compare::differences::Change,
    read::{
        annotations::HOOK,
        settings::edit::{self, NewEntry},
    },
    support::{identity::Identity, sensitive},
};

/// The likely causes of the fields that a text shows. `shown_live` is what it shows of the live object.
pub(crate) fn from_text(resource: &Identity, shown_live: &Value, fields: &[SeenField]) -> Vec<Diagnosis> {
    let cases = text::diagnose(resource, shown_live, fields);
    cases.iter().map(|(case, has_whole_routes)| describe(resource, case, *has_whole_routes)).collect()
}

/// The likely cause for which a resource is missing or extraneous. `shown` is what the text shows of it.
pub(crate) fn resource_from_text(resource: &Identity, role: ResourceRole, shown: &Value) -> Vec<Diagnosis> {
    text::diagnose_resource(resource, role, shown).iter().map(|case| describe(resource, case, false)).collect()
}

fn describe(resource: &Identity, case: &Case, has_whole_routes: bool) -> Diagnosis {
    let cure = |suggestion: &Suggestion| {
        let cure = follow(suggestion, resource, case, has_whole_routes)?.cure;
        Some(Cure { summary: recipes::reason(suggestion), ..cure })
    };
    Diagnosis { cures: case.entry.cures.iter().filter_map(cure).collect(), ..case.describe() }
}

fn follow(suggestion: &Suggestion, resource: &Identity, case: &Case, has_whole_routes: bool) -> Option<DraftCure> {
    let with_snippet = |kind, title: &str, snippet: String| {
        let mut draft = DraftCure::untried(kind, title);
        draft.cure.snippet = snippet;
        Some(draft)
    };
    let set = |setting: Setting| with_snippet(setting.kind(), setting.title(), setting.snippet());
    match suggestion.recipe {
        Recipe::Sync if !case.recurs() => with_snippet(CureKind::Sync, "Sync", String::new()),
        Recipe::LeaveOutOfGit if case.entry.whole_field || case.changes().any(|change| change.new.is_some()) => {
            let notes = case.changes().map(|change| git::removal_note(&change.route)).collect();
            let mut draft = with_snippet(CureKind::LeaveOutOfGit, "Leave it out of Git", notes)?;
            if case.entry.cause == Cause::Autoscaler {
                draft.warn("Under client-side apply the first sync then resets the field, until it is written again.");
            }
            Some(draft)
        }
        // What an unknown writer put there may be aggregated rules or the like.
        Recipe::DeclareInGit
            if case.entry.cause != Cause::Unknown && !resource.is_secret() && git::can_declare(case.changes()) =>
        {
            with_snippet(CureKind::DeclareInGit, "Declare it in Git", String::new())
        }
        Recipe::IgnoreField if has_whole_routes => ignore_field(resource, case),
        Recipe::ServerSideDiff => set(Setting::ServerSideDiff),
        Recipe::ServerSideDiffWithWebhooks => set(Setting::ServerSideDiffWithWebhooks),
        Recipe::IgnoreAggregatedRoles => set(Setting::IgnoreAggregatedRoles),
        Recipe::TrackByAnnotation => set(Setting::TrackByAnnotation),
        Recipe::Prune => with_snippet(CureKind::Sync, "Sync with pruning", String::new()),
        Recipe::MendManifest => with_snippet(CureKind::MendManifest, "Mend the manifest", String::new()),
        Recipe::MakeHook => with_snippet(
            CureKind::MendManifest,
            "Make it a hook",
            format!("metadata:\n  annotations:\n    {HOOK}: Sync\n"),
        ),
        Recipe::Manual => Some(DraftCure::manual(suggestion)),
        _ => None,
    }
}

fn ignore_field(resource: &Identity, case: &Case) -> Option<DraftCure> {
    let is_critical = |change: &Change| {
        let value = change.old.clone().or(change.new.clone()).unwrap_or_default();
        !sensitive::critical(resource, &nested(&change.route.0, &value), &nested_path(&change.route.0)).is_empty()
    };
    let is_injected_item =
        case.entry.cause != Cause::Unknown && case.fields.iter().all(|field| !field.added.is_empty());
    if !is_injected_item && case.changes().any(is_critical) {
        return None;
    }
    let candidate = rules::candidates(case).into_iter().next()?;
    let entry = NewEntry {
        selector: selector_for(resource, &Surroundings::default()),
        rules: candidate.rules.into_iter().map(|rule| (rule, rules::reason(case))).collect(),
    };
    let mut draft = DraftCure::untried(CureKind::IgnoreField, "Ignore the field");
    draft.cure.snippet = format!("ignoreDifferences:\n{}", edit::entries_yaml(&[entry]));
    if !is_injected_item && matches!(case.entry.cause, Cause::Autoscaler | Cause::Injected | Cause::Regenerated) {
        draft.remark("A sync still writes Git's value, unless the Application has `RespectIgnoreDifferences=true`.");
    }
    Some(draft)
}
