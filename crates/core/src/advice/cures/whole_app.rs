//! Make the app Synced: the recommended cures of all resources as one set of changes, run once more as a whole.

use std::collections::{BTreeMap, BTreeSet};

use driftlens_model::{AppCure, AppCureStep, Cause, Cure, CureKind, Selector, SyncStatus};
use rustc_hash::FxHashMap;

use super::{
    forecast::Forecast,
    prescription::{Prescription, Setting},
    search::DraftCure,
    trial::Bench,
};
use crate::{
    advice::causes::Case,
    checks::Analysis,
    erase::Runner,
    read::{
        App,
        settings::edit::{self, ListEnd, NewEntry},
    },
    support::{
        identity::Identity,
        route::RuleText,
        words::{code, list, list_with},
    },
};

/// A resource that is not Synced.
pub(super) struct Diagnosed<'a> {
    pub(super) index: usize,
    pub(super) cases: &'a [Case],
    /// For each case, the recommended one first.
    pub(super) drafts: &'a [Vec<DraftCure>],
}

/// The cure for one case of the resource with this index.
type Choice<'a> = (usize, &'a DraftCure);

/// Server-side diff was tried on single resources, and may fail for others. Then their other cures are taken.
pub(super) fn cure(bench: Bench<'_>, runner: &Runner, resources: &[Diagnosed<'_>]) -> AppCure {
    let best = cure_with(bench, runner, resources, &|_| true);
    let is_dry_run = |kind| kind == CureKind::ServerSideDiff;
    if best.status == SyncStatus::Synced || !best.steps.iter().any(|step| is_dry_run(step.kind)) {
        return best;
    }
    let without = cure_with(bench, runner, resources, &|draft| !is_dry_run(draft.cure.kind));
    if best.verified && without.remaining.len() < best.remaining.len() { without } else { best }
}

/// A change to the pasted text is better than one to make by hand, unless the cause is only likely: a rule for a Secret
/// that was really changed in Git would keep the new value from the cluster. What loses data is never chosen.
fn choose<'a>(case: &Case, drafts: &'a [DraftCure], is_allowed: &dyn Fn(&DraftCure) -> bool) -> Option<&'a DraftCure> {
    let first = drafts.first().filter(|first| !first.loses_data)?;
    let is_runnable =
        |other: &&DraftCure| other.cure.kind != CureKind::Manual && !other.loses_data && is_allowed(other);
    let is_only_a_fallback = |other: &DraftCure| {
        first.cure.kind == CureKind::Manual && (case.is_likely || other.cure.kind == CureKind::Sync)
    };
    let runnable = drafts.iter().find(is_runnable).filter(|other| !is_only_a_fallback(other));
    runnable.or(Some(first).filter(|first| is_allowed(first)))
}

fn cure_with(
    bench: Bench<'_>,
    runner: &Runner,
    resources: &[Diagnosed<'_>],
    is_allowed: &dyn Fn(&DraftCure) -> bool,
) -> AppCure {
    let app = bench.analysis.app();
    let mut choices = Vec::new();
    for resource in resources {
        for (case, drafts) in resource.cases.iter().zip(resource.drafts) {
            choices.extend(choose(case, drafts, is_allowed).map(|draft| (resource.index, draft)));
        }
    }
    // Several causes of one resource can call for the same edits.
    choices.dedup_by(|(index, later), (first_index, first)| {
        index == first_index && !first.prescription.git_edits.is_empty() && later.cure.edits == first.cure.edits
    });
    let prescription = merge(app, &choices);
    let edits = bench.edits(&prescription);
    let after = bench.trials.analyse_edited(bench.analysis, &edits);
    let mut steps = steps(app, &choices, &prescription);
    let is_synced_at_once = after.compared.app_statuses().is_some_and(|now| now.with_rules == SyncStatus::Synced);
    if !edits.is_empty() && !is_synced_at_once && steps.iter().all(|step| step.kind != CureKind::Sync) {
        steps.push(AppCureStep {
            summary: "The changes above take effect with the next sync.".into(),
            verified: true,
            ..step_of(&DraftCure::untried(CureKind::Sync, "Sync"))
        });
    }
    if let Some(sync) = steps.iter_mut().find(|step| step.kind == CureKind::Sync) {
        warn_of_regenerated(app, resources, &choices, sync);
    }
    let (status, remaining) = outcome(app, &after, resources, &choices, runner);
    let verified = steps.iter().all(|step| step.verified);
    AppCure { steps, edits, hides: hidden(&prescription), status, verified, remaining }
}

/// A sync of the app also writes each Secret that its chart has made anew, unless a rule keeps the live value.
fn warn_of_regenerated(app: &App, resources: &[Diagnosed<'_>], choices: &[Choice<'_>], sync: &mut AppCureStep) {
    let mut secrets = Vec::new();
    for Diagnosed { index, cases, .. } in resources {
        let identity = &app.resources[*index].identity;
        let is_regenerated = identity.is_secret() && cases.iter().any(|case| case.entry.cause == Cause::Regenerated);
        if is_regenerated && choices.iter().any(|(own, draft)| own == index && draft.cure.kind == CureKind::Manual) {
            secrets.push(identity);
        }
    }
    if !secrets.is_empty() {
        let earlier = sync.warning.take().unwrap_or_default();
        let warning = format!("Supply the values of {} first, or the sync replaces them. {earlier}", list(secrets));
        sync.warning = Some(warning.trim_end().into());
    }
}

fn merge(app: &App, choices: &[Choice<'_>]) -> Prescription {
    let mut all = Prescription { entries: merge_entries(app, choices), ..Prescription::default() };
    for (_, DraftCure { prescription, .. }) in choices {
        all.git_edits.extend_from_slice(&prescription.git_edits);
        all.rule_edits.extend_from_slice(&prescription.rule_edits);
        all.settings.extend(&prescription.settings);
        if prescription.entries_go == ListEnd::First {
            all.entries_go = ListEnd::First;
        }
    }
    all.rule_edits.sort_by_key(|edit| edit.place);
    all.rule_edits.dedup();
    all.settings.sort();
    all.settings.dedup();
    if all.settings.contains(&Setting::ServerSideDiffWithWebhooks) {
        all.settings.retain(|setting| *setting != Setting::ServerSideDiff);
    }
    all
}

/// A rule that several resources of a kind need loses its names, if the others of that kind lose nothing by it.
fn merge_entries(app: &App, choices: &[Choice<'_>]) -> Vec<NewEntry> {
    let mut of_kind = FxHashMap::<_, usize>::default();
    for resource in app.resources.iter().filter(|resource| resource.desired.is_some()) {
        *of_kind.entry((&resource.identity.group, &resource.identity.kind)).or_default() += 1;
    }
    let mut alike = BTreeMap::<_, Vec<(&Selector, &(RuleText, String), &DraftCure)>>::new();
    for (_, draft) in choices {
        for NewEntry { selector, rules } in &draft.prescription.entries {
            for rule in rules {
                let key = (&selector.group, &selector.kind, rule.0.rule_type, &rule.0.text);
                alike.entry(key).or_default().push((selector, rule, draft));
            }
        }
    }
    let mut entries = BTreeMap::<_, Vec<_>>::new();
    for ((group, kind, ..), users) in alike {
        let is_harmless = users.iter().all(|(.., draft)| draft.suits_whole_kind);
        let is_for_all = of_kind.get(&(group, kind)) == Some(&users.len()) && kind != "Secret";
        if users.len() > 1 && (is_harmless || is_for_all) {
            entries.entry([group.as_str(), kind, "", ""]).or_default().push(users[0].1.clone());
            continue;
        }
        for (selector, rule, _) in users {
            entries.entry([group.as_str(), kind, &selector.name, &selector.namespace]).or_default().push(rule.clone());
        }
    }
    let entry = |(selector, rules): ([&str; 4], _)| {
        let [group, kind, name, namespace] = selector.map(str::to_owned);
        NewEntry { selector: Selector { group, kind, name, namespace }, rules }
    };
    entries.into_iter().map(entry).collect()
}

fn step_of(DraftCure { cure, .. }: &DraftCure) -> AppCureStep {
    AppCureStep {
        kind: cure.kind,
        title: cure.title.clone(),
        summary: cure.summary.clone(),
        snippet: String::new(),
        resources: Vec::new(),
        verified: true,
        warning: None,
    }
}

/// Like cures are one step. Changes to Git come first, and the sync last.
fn steps(app: &App, choices: &[Choice<'_>], merged: &Prescription) -> Vec<AppCureStep> {
    let mut alike = BTreeMap::<_, Vec<Choice<'_>>>::new();
    for choice @ (_, DraftCure { cure, prescription, .. }) in choices {
        let key = if prescription.entries.is_empty() { (cure.kind, &*cure.title) } else { (CureKind::IgnoreField, "") };
        alike.entry((cure.kind == CureKind::Sync, key)).or_default().push(*choice);
    }
    alike.values().map(|group| step(app, group, merged)).collect()
}

fn step(app: &App, group: &[Choice<'_>], merged: &Prescription) -> AppCureStep {
    let (_, first) = group[0];
    let cures = || group.iter().map(|(_, draft)| &draft.cure);
    let mut step = AppCureStep { verified: cures().all(|cure| cure.verified), ..step_of(first) };
    step.resources = Vec::from_iter(BTreeSet::from_iter(group.iter().map(|(index, _)| *index)));
    step.summary = sentences_of(app, group, |cure| Some(&cure.summary)).unwrap_or_default();
    step.warning = sentences_of(app, group, |cure| cure.warning.as_ref());
    if !first.prescription.entries.is_empty() {
        step.kind = CureKind::IgnoreField;
        step.title = "Add ignore rules".into();
        step.snippet = edit::entries_snippet(&merged.entries, &app.settings);
        if merged.settings.contains(&Setting::Respect) {
            step.snippet += &Setting::Respect.snippet();
        }
    } else if first.prescription.git_edits.is_empty() {
        step.snippet = BTreeSet::from_iter(cures().map(|cure| &*cure.snippet)).into_iter().collect();
    } else {
        for (index, draft) in group {
            let name = app.resources[*index].identity.to_string().replace('`', "");
            step.snippet += &format!("# {name}\n{}", draft.cure.snippet);
        }
    }
    step
}

/// What the cures of a step say, each thing once. Where they do not all say the same, it names the resources.
fn sentences_of(app: &App, group: &[Choice<'_>], text_of: fn(&Cure) -> Option<&String>) -> Option<String> {
    let mut resources = BTreeMap::<_, Vec<&Identity>>::new();
    for (index, draft) in group {
        resources.entry(text_of(&draft.cure)).or_default().push(&app.resources[*index].identity);
    }
    if resources.len() == 1 {
        return resources.pop_first()?.0.cloned();
    }
    let named = resources.into_iter().filter_map(|(text, mut resources)| {
        resources.dedup();
        Some(format!("{}: {}", list(resources), text?))
    });
    Some(Vec::from_iter(named).join(" "))
}

fn hidden(prescription: &Prescription) -> Vec<String> {
    let mut sentences = Vec::new();
    for NewEntry { selector: Selector { kind, name, .. }, rules } in &prescription.entries {
        let whose = if name.is_empty() { format!("every {kind}") } else { format!("{kind} {}", code(name)) };
        sentences.push(format!("In {whose}, any change to {}.", list_with(rules, |(rule, _)| code(&rule.text))));
    }
    if prescription.settings.contains(&Setting::IgnoreAggregatedRoles) {
        sentences.push("In every aggregated role, any change to `rules`.".into());
    }
    sentences
}

/// The app's status afterwards, and a sentence for each resource that is not surely Synced then.
fn outcome(
    app: &App,
    after: &Analysis,
    resources: &[Diagnosed<'_>],
    choices: &[Choice<'_>],
    runner: &Runner,
) -> (SyncStatus, Vec<String>) {
    let identity = |index: usize| &app.resources[index].identity;
    let cases: FxHashMap<&Identity, _> =
        resources.iter().map(|resource| (identity(resource.index), resource.cases)).collect();
    let mut chosen = FxHashMap::<&Identity, Vec<&DraftCure>>::default();
    for (index, draft) in choices {
        chosen.entry(identity(*index)).or_default().push(draft);
    }
    let mut statuses = Vec::new();
    let mut remaining = Vec::new();
    for (index, compared) in after.compared.resources.iter().enumerate().filter(|(_, own)| !own.is_tolerated()) {
        let resource = &compared.resource.identity;
        let chosen = chosen.get(resource).map_or(&[][..], Vec::as_slice);
        let untried = chosen.iter().find(|draft| !draft.cure.verified);
        let (status, why) = match (Forecast::of(after, index, cases.get(resource).unwrap_or(&&[][..]), runner), untried)
        {
            (Forecast::Fails(reason), _) => (SyncStatus::OutOfSync, format!("cannot be synced or compared. {reason}")),
            (Forecast::Unknown(reason), _) => (SyncStatus::Unknown, format!("cannot be judged. {reason}")),
            (forecast, _) if forecast.status() == SyncStatus::Synced => continue,
            (_, Some(untried)) => {
                (SyncStatus::Unknown, format!("depends on a step that cannot be run here: {}.", untried.cure.title))
            }
            (Forecast::Extraneous, None) if !chosen.is_empty() => continue,
            (Forecast::Extraneous, None) => {
                (SyncStatus::OutOfSync, "is up for pruning, which would lose data. Decide on that yourself.".into())
            }
            (_, None) => (SyncStatus::OutOfSync, "stays OutOfSync. See its own causes and cures.".into()),
        };
        statuses.push(status);
        remaining.push(format!("{resource} {why}"));
    }
    let worst = [SyncStatus::OutOfSync, SyncStatus::Unknown].into_iter().find(|status| statuses.contains(status));
    (worst.unwrap_or(SyncStatus::Synced), remaining)
}
