//! The sync's part of a report.

use driftlens_model::{
    ANNOTATION_LIMIT, ANNOTATION_WARNING, Action, ApplyMethod, Parts, Plan, Standing, Strategy, SyncResult, SyncStatus,
    Taken, Write,
};

use super::{Way, Written, choose, default_waves, known_options, retry::Policy, size, write};
use crate::{
    Engine,
    analysis::Analysis,
    compare::{self, Role, differences::Change, explain::Describer, rows, strategy},
    erase::Runner,
    route::Route,
    subject::Subject,
    words,
};

/// Finding cures takes two evaluations, so only so many oversized resources get them, and the one in focus.
const MOST_CURED: usize = 4;

pub(crate) fn plan(analysis: &Analysis, parts: Parts) -> Plan {
    let failing = analysis
        .resources
        .iter()
        .filter(|subject| subject.written.as_ref().is_some_and(|written| written.action == Action::Fail));
    let refused = Some(words::list(failing.map(|subject| &subject.identity))).filter(|names| !names.is_empty());
    let mut plan = Plan {
        steps: analysis.steps.clone(),
        failure: analysis
            .failure
            .clone()
            .or_else(|| analysis.unloadable())
            .or(refused.map(|names| format!("The sync fails at {names}."))),
        options: known_options::list(analysis),
        default_waves: parts.sync.then(|| default_waves::offer(analysis)),
        ..Plan::default()
    };
    Policy::of(&analysis.settings.application).fill(&mut plan);
    plan
}

/// The verdict on the object that a write leaves. Switching to or from server-side apply switches the diff too.
pub(super) fn next_status(
    analysis: &Analysis,
    subject: &Subject,
    written: &Written,
    runner: &mut Runner,
) -> Option<SyncStatus> {
    let is_own_method = written.way.method == choose(&analysis.settings, subject).0.method;
    let strategy = match (strategy::choose(&analysis.settings, &subject.target).0, written.way.method) {
        (own, _) if is_own_method || own == Strategy::ServerSide => own,
        (_, ApplyMethod::ServerSide) => Strategy::StructuredMerge,
        _ => Strategy::ThreeWay,
    };
    let normalizer = subject.normalizer(&analysis.settings, true);
    (written.failure.is_none() && subject.standing != Standing::Hook)
        .then(|| compare::status(&subject.compare(&written.stored(subject), strategy, &normalizer, runner)))
}

/// The rules that keep a change out of the diff.
pub(crate) fn hiding<'a>(subject: &'a Subject, change: &Change) -> &'a [driftlens_model::RuleId] {
    let mut hidden = subject
        .verdict
        .iter()
        .flat_map(|verdict| &verdict.differences)
        .filter(|difference| difference.role == Role::Hidden);
    hidden.find(|difference| difference.change.overlaps(change)).map_or(&[], |difference| &difference.rules)
}

fn describe(
    analysis: &Analysis,
    subject: &Subject,
    written: &Written,
    parts: Parts,
    has_rows: bool,
    runner: &mut Runner,
) -> Write {
    let mut describer = (!written.changes.is_empty()).then(|| Describer::new(analysis, subject));
    let change = |change: &Change| {
        Some(driftlens_model::Difference {
            hidden_by: hiding(subject, change).to_vec(),
            ..describer.as_mut()?.describe(change)
        })
    };
    Write {
        method: written.way.method,
        respects_ignore_differences: written.way.respects,
        action: written.action,
        overruled_by: None,
        failure: written.failure.clone(),
        changes: written.changes.iter().filter_map(change).collect(),
        next_status: parts.sync.then(|| next_status(analysis, subject, written, runner)).flatten(),
        rows: (has_rows && written.failure.is_none())
            .then(|| rows::side_by_side(&written.before, &written.object, &Vec::from_iter(&written.changes))),
    }
}

pub(crate) fn result(analysis: &Analysis, index: usize, parts: Parts, engine: &mut Engine) -> Option<SyncResult> {
    let subject = &analysis.resources[index];
    let (written, is_focus) = (subject.written.as_ref()?, parts.sync && parts.focus == Some(index));
    let is_large = |subject: &Subject| {
        subject.written.as_ref().is_some_and(|written| {
            written.way.method == ApplyMethod::ClientSide && written.annotation_bytes >= ANNOTATION_WARNING
        })
    };
    let is_cured = parts.sync
        && is_large(subject)
        && (is_focus || analysis.resources[..index].iter().filter(|other| is_large(other)).count() < MOST_CURED);
    let size_cures = if is_cured { size::cures(analysis, index, engine) } else { Vec::new() };
    let runner = &mut engine.runner;
    let ways = ApplyMethod::ALL
        .into_iter()
        .flat_map(|method| [false, true].map(|respects| Way { method, respects }))
        .filter(|_| is_focus);
    let variant = |way| {
        let written = write(analysis, subject, way, runner);
        describe(analysis, subject, &written, parts, true, runner)
    };
    let variants = ways.map(variant).collect();
    let taken = |taken: &driftlens_kube::ownership::Conflict| Taken {
        manager: taken.manager.clone(),
        field: Route::stable(subject.live_object(), &taken.path).label(),
    };
    Some(SyncResult {
        write: describe(analysis, subject, written, parts, is_focus, runner),
        method_because: format!(
            "{}, so Argo CD uses {}.",
            choose(&analysis.settings, subject).1,
            written.way.method.name()
        ),
        annotation_bytes: written.annotation_bytes,
        fits: written.annotation_bytes <= ANNOTATION_LIMIT,
        taken: written.taken.iter().map(taken).collect(),
        notes: written.notes(subject),
        size_cures,
        variants,
        result: (parts.documents && written.failure.is_none()).then(|| (&written.stored(subject)).into()),
    })
}
