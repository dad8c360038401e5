//! The sync's part of a report.

use driftlens_kube::ownership::{Conflict, Ownership};
use driftlens_model::{
    ANNOTATION_LIMIT, ANNOTATION_WARNING, Action, ApplyMethod, Parts, Plan, SyncOption, SyncResult, Taken, Write,
};

use super::{Reporter, rows};
use crate::{
    advice::{default_waves, size_cures},
    sync::{
        data_loss::hooks_with_data,
        next_status, obstacles,
        options::{KnownOption, OptionScope},
    },
};
use crate::{
    checks::Analysis,
    compare::ComparedApp,
    compare::differences::{Change, LISTED_DIFFERENCES},
    compare::explain::Describer,
    compare::strategy::MANAGER,
    read::annotations::SYNC_OPTIONS,
    read::{App, AppResource, annotations},
    support::route::Route,
    support::words::{code, list},
    sync::options::KNOWN,
    sync::retry::RetryPolicy,
    sync::{ApplyOptions, Written, options},
};
use driftlens_model::Difference;

/// Finding cures takes two evaluations, so only so many oversized resources get them, and the one in focus.
const MOST_CURED: usize = 4;

pub(super) fn plan(analysis: &Analysis, parts: Parts) -> Plan {
    let mut plan = Plan {
        steps: analysis.sync.steps.clone(),
        failure: failure(analysis),
        data_loss: data_loss(analysis),
        options: KNOWN.iter().map(|known| sync_option(analysis.app(), known)).collect(),
        options_note: options_note(analysis.app(), parts),
        default_waves: parts.sync.then(|| default_waves::offer(&analysis.compared)),
        ..Plan::default()
    };
    RetryPolicy::of(&analysis.app().settings.application).fill(&mut plan);
    plan
}

fn options_note(app: &App, parts: Parts) -> Option<String> {
    let application = &app.settings.application;
    let some_stay = if parts.sync { options::why_some_stay(application) } else { None };
    [application.why_edits_reach_all(), some_stay].into_iter().flatten().reduce(|first, second| first + " " + &second)
}

fn failure(analysis: &Analysis) -> Option<String> {
    let compared = &analysis.compared;
    if let Some(reason) = compared.erased.failure.as_ref().or(compared.load_failure.as_ref()) {
        return Some(reason.to_string());
    }
    if let Some((resource, obstacle)) = obstacles::all(&compared.app).next() {
        return Some(format!(
            "The sync fails before it writes anything: {}.",
            obstacle.message(&compared.app, resource)
        ));
    }
    let writes = compared.app.resources.iter().zip(&analysis.sync.writes);
    let refused = writes.filter(|(_, written)| written.as_ref().is_some_and(|written| written.action == Action::Fail));
    let names = list(refused.map(|(resource, _)| &resource.identity));
    (!names.is_empty()).then(|| format!("The sync fails at {names}."))
}

fn data_loss(analysis: &Analysis) -> Option<String> {
    let app = analysis.app();
    let recreated = list(analysis.sync.recreated_with_data(app).map(|resource| &resource.identity));
    let pruned = list(analysis.sync.pruned_with_data(app).map(|resource| &resource.identity));
    let hooks = list(hooks_with_data(app).map(|resource| &resource.identity));
    let mut losses = Vec::new();
    if !recreated.is_empty() {
        losses.push(format!("recreates {recreated}"));
    }
    if !hooks.is_empty() {
        losses.push(format!("runs {hooks} as a hook, and so deletes the live one"));
    }
    if !pruned.is_empty() {
        losses.push(format!("prunes {pruned} automatically"));
    }
    if losses.is_empty() || obstacles::all(app).next().is_some() {
        return None;
    }
    Some(format!("The next sync deletes data: it {}.", losses.join(", and ")))
}

fn sync_option(app: &App, known: &KnownOption) -> SyncOption {
    let has_it = |index: &usize| {
        app.resources[*index]
            .manifests()
            .any(|manifest| annotations::has(&manifest.object["metadata"], SYNC_OPTIONS, known.text))
    };
    SyncOption {
        text: known.text.into(),
        explanation: known.explanation.into(),
        for_application: known.scope != OptionScope::Resource,
        for_resource: known.scope != OptionScope::Application,
        is_set: app.settings.application.lists_option(known.text),
        resources: (0..app.resources.len()).filter(has_it).collect(),
    }
}

fn is_large(written: &Written) -> bool {
    written.options().method == ApplyMethod::ClientSide && written.annotation_bytes >= ANNOTATION_WARNING
}

pub(super) fn result(analysis: &Analysis, index: usize, reporter: Reporter<'_>) -> Option<SyncResult> {
    let Reporter { parts, runner, trials, .. } = reporter;
    let resource = &analysis.app().resources[index];
    let written = analysis.sync.writes[index].as_deref()?;
    let is_focus = parts.sync && parts.focus == Some(index);
    let large_before = || analysis.sync.writes[..index].iter().flatten().filter(|other| is_large(other)).count();
    let is_cured = parts.sync && is_large(written) && (is_focus || large_before() < MOST_CURED);
    let describe = |written: &Written| describe_write(&analysis.compared, index, written, is_focus, reporter);
    let mut variants = Vec::new();
    if is_focus {
        for method in ApplyMethod::ALL {
            let (chosen, because) =
                options::method_given(method, resource, analysis.app().settings.installation.release);
            let overruled_by =
                (chosen != method).then(|| format!("{because}, and no option on the Application changes that."));
            for respects_rules in [false, true] {
                let variant = describe(&written.with_options(ApplyOptions { method, respects_rules }, runner));
                variants.push(Write { overruled_by: overruled_by.clone(), ..variant });
            }
        }
    }
    let taken = |taken: &Conflict| Taken {
        manager: taken.manager.clone(),
        field: Route::stable(resource.live_object(), &taken.path).label(),
    };
    let (method, because) = options::choose_method(&analysis.app().settings.application, resource);
    Some(SyncResult {
        write: describe(written),
        method_because: format!("{because}, so Argo CD uses {}.", method.name()),
        annotation_bytes: written.annotation_bytes,
        fits: written.annotation_bytes <= ANNOTATION_LIMIT,
        taken: written.taken.iter().map(taken).collect(),
        notes: notes(resource, written),
        size_cures: if is_cured { size_cures::cures(analysis, index, trials, runner) } else { Vec::new() },
        variants,
        result: (parts.documents && written.failure.is_none()).then(|| (&analysis.sync.after.object(index)).into()),
    })
}

fn describe_write(app: &ComparedApp, index: usize, written: &Written, has_rows: bool, reporter: Reporter<'_>) -> Write {
    let compared = &app.resources[index];
    let listed = Vec::from_iter(written.changes.iter().take(LISTED_DIFFERENCES));
    let mut describer = None;
    let describe = |change: &&Change| {
        let described = describer.get_or_insert_with(|| Describer::new(compared)).describe(change);
        Difference { hidden_by: compared.hiding(change).to_vec(), ..described }
    };
    Write {
        method: written.options().method,
        respects_ignore_differences: written.options().respects_rules,
        action: written.action,
        failure: written.failure.as_ref().map(ToString::to_string),
        overruled_by: None,
        changes: listed.iter().map(describe).collect(),
        next_status: if reporter.parts.sync { next_status(app, index, written, reporter.runner) } else { None },
        rows: (has_rows && written.failure.is_none())
            .then(|| rows::side_by_side(&written.before, &written.object, &listed)),
    }
}

/// What happens besides the changes, as sentences.
fn notes(resource: &AppResource, written: &Written) -> Vec<String> {
    let mut notes = written.remarks();
    for from in &written.migrated {
        let whose = if from == MANAGER { "its own client-side applies".into() } else { code(from) };
        notes.push(format!(
            "This is the first server-side sync of an object that was applied client-side. Argo CD takes over the fields of {whose}, and removes those that Git does not have."
        ));
    }
    if written.options().method == ApplyMethod::ServerSide && resource.live.is_some() {
        let owners = Ownership::owners(&written.object, &["spec".into()]);
        let others = list(owners.into_iter().filter(|manager| *manager != MANAGER).map(code));
        if !others.is_empty() {
            notes.push(format!("Git's manifest works as a patch: the fields that it leaves out stay with {others}."));
        }
    }
    notes
}
