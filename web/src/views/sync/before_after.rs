//! One resource, before and after the sync.

use driftlens_model::{ANNOTATION_WARNING, Action, Difference, Input, Report, Severity, SyncResult, Write};

use super::methods::methods;
use super::parts::{PAGE, button, card, list, paragraph, pill, severity};
use super::size::size;
use crate::components::{show_more, side_by_side};
use crate::dom::prelude::*;
use crate::logic::sync::focus::Focus;
use crate::logic::sync::summary;
use crate::logic::sync::ways::{self, Way};
use crate::logic::wording;
use crate::state::{Store, syncing};

/// What the user has chosen within the card.
#[derive(Clone, Copy)]
struct Choices {
    chosen: RwSignal<Option<Focus>>,
    preview: RwSignal<Option<Way>>,
    resources: RwSignal<usize>,
    changes: RwSignal<usize>,
}

/// The card for the resource in focus, with a choice of the others.
pub fn before_after(store: Store, focus: Memo<Option<Focus>>, chosen: RwSignal<Option<Focus>>) -> Html {
    let (resources, changes) = (RwSignal::new(PAGE), RwSignal::new(PAGE / 3));
    let choices = Choices { chosen, preview: RwSignal::new(None), resources, changes };
    // A preview ends when Argo CD's own way changes, so that a flipped option shows what it does.
    let own = Memo::new(move |_| Some(ways::of(&store.shown().resources.get(focus.get()?.0)?.sync.as_ref()?.write)));
    effect(move || {
        own.track();
        choices.preview.set(None);
    });
    let body = move || {
        let body = focus.get().and_then(|focus| body(store, &store.shown(), focus, choices));
        body.unwrap_or_else(|| paragraph("hint", "This sync writes no resource."))
    };
    card("Before and after", "What the sync makes of the live object", Box::new(body))
}

fn body(store: Store, report: &Report, (index, name): Focus, choices: Choices) -> Option<Html> {
    let sync = report.resources.get(index)?.sync.as_ref()?;
    let write = ways::shown(sync, choices.preview.get());
    let is_own = ways::of(write) == ways::of(&sync.write);
    let why = if is_own { paragraph("hint", &sync.method_because) } else { preview_note(store, report, write) };
    let changes = write.changes.iter().take(choices.changes.get()).map(change).collect();
    // The meter has the error of annotations that are too long.
    let failure = write.failure.as_deref().filter(|_| sync.fits || !is_own);
    let rows = write.rows.as_deref().filter(|rows| rows.iter().any(|row| row.changed));
    let is_new = write.action == Action::Create;
    let diff = rows.map(|rows| side_by_side(rows, &[], "Live now", "After the sync"));
    let view = html! {
        {picker(report, index, choices)}
        <div class="sync-outcome">
            <div class="sync-effects">
                <h3>{name} " " {pill(severity(write.action), write.action.word().into())}</h3>
                {why}
                {failure.map(|failure| paragraph("sync-error", failure))}
                {(write.action == Action::Unchanged).then(|| paragraph("", "Every field keeps its live value."))}
                {is_new.then(|| paragraph("", "It is made from Git’s manifest, with the cluster’s defaults."))}
                {list("sync-changes", changes)}
                {show_more(write.changes.len(), choices.changes)}
                {is_own.then(|| ownership(sync))}
            </div>
            {methods(sync, ways::of(write), choices.preview)}
            <div class="sync-diff">
                {diff.map(|diff| match is_new {
                    true => html! { <details><summary>"The new object"</summary> {diff}</details> },
                    false => diff,
                })}
            </div>
        </div>
        {size(store, index, sync)}
    };
    Some(view)
}

fn picker(report: &Report, current: usize, choices: Choices) -> Option<Html> {
    let written = || report.resources.iter().enumerate().filter_map(|(at, it)| Some((at, it, it.sync.as_ref()?)));
    let (total, mut buttons) = (written().count(), Vec::new());
    for (index, resource, sync) in written().take(choices.resources.get()) {
        let (focus, action) = ((index, resource.to_string()), sync.write.action);
        let is_near = sync.fits && sync.annotation_bytes >= ANNOTATION_WARNING;
        let choose = move |_| choices.chosen.set(Some(focus.clone()));
        buttons.push(html! {
            <button aria-pressed=(index == current).to_string() on:click=choose>
                <span>{format!("{} {} ", resource.kind, resource.name)}</span>
                {pill(severity(action), action.word().into())}
                {is_near.then(|| pill(Some(Severity::Warning), "large".into()))}
            </button>
        });
    }
    let more = show_more(total, choices.resources);
    let picker = html! { <div class="sync-picker" role="group" aria-label="Resource">{buttons} {more}</div> };
    (total > 1).then_some(picker)
}

fn preview_note(store: Store, report: &Report, write: &Write) -> Html {
    let way = ways::of(write);
    let flips = report.plan.as_ref().map(|plan| ways::flips(way, &plan.options)).unwrap_or_default();
    let why_not = if flips.is_empty() { " The resource’s own annotation chooses another method." } else { "" };
    let adopt = (!flips.is_empty() && store.can_edit(Input::Rules)).then(|| {
        button(
            "button small fix",
            "Set it on the Application",
            Box::new(move || syncing::flip_options(store, flips.clone())),
        )
    });
    let note = paragraph("", &format!("A preview of {}.{why_not}", ways::name(way)));
    html! { <div class="sync-preview">{note} {adopt}</div> }
}

fn change(change: &Difference) -> Html {
    let ignored = (!change.hidden_by.is_empty())
        .then(|| pill(Some(Severity::Warning), format!("despite {}", wording::rules(&change.hidden_by))));
    vec![paragraph("", &summary::change(change)), ignored.into_html()].into_html()
}

fn ownership(sync: &SyncResult) -> Html {
    let taken = sync.taken.iter().map(|taken| paragraph("", &format!("`{}` from `{}`", taken.field, taken.manager)));
    let lead = "Argo CD always forces conflicts, so it takes these fields from their managers:";
    let mut parts: Vec<_> = sync.notes.iter().map(|note| paragraph("hint", note)).collect();
    if !sync.taken.is_empty() {
        parts.extend([paragraph("", lead), list("sync-changes sync-taken", taken.collect())]);
    }
    parts.into_html()
}
