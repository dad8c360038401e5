//! One resource, before and after the sync.

use driftlens_model::{ANNOTATION_WARNING, Action, Difference, Input, SyncResult, Write};
use leptos::prelude::*;

use super::methods::Methods;
use super::options::OptionsNote;
use super::size::Size;
use crate::components::{Paragraph, Pill, Prose, ShowMore, SideBySide, Tone};
use crate::logic::sync::apply_options::ApplyOptions;
use crate::logic::sync::{resources, summary};
use crate::logic::{names, wording};
use crate::state::use_store;

/// How many changes show at first.
const PAGE: usize = 8;

const PRUNED: &str = "Git does not have it, so a sync with pruning deletes it.";
const NEW: &str = "It is made from Git’s manifest, with the cluster’s defaults.";
const FORCES: &str = "Argo CD always forces conflicts, so it takes these fields from their managers:";

/// What the sync makes of the resource at an index.
#[component]
pub fn BeforeAfter(index: usize) -> impl IntoView {
    let store = use_store();
    let sync = Memo::new(move |_| store.shown().resources.get(index)?.sync.clone());
    let name = Memo::new(move |_| {
        let report = store.shown();
        report.resources.get(index).map(|resource| names::of_resource(&report, resource))
    });
    view! {
        <section class="comparison-main sync-body" aria-label="Before and after">
            <Show when=move || sync.read().is_some() fallback=move || view! { <Pruned index name /> }>
                <Written name sync />
            </Show>
        </section>
    }
}

/// What the list says about a resource.
#[component]
pub fn Fate(index: usize) -> impl IntoView {
    let store = use_store();
    let fate = Memo::new(move |_| resources::fate(&store.shown(), index));
    let is_large = move || {
        let report = store.shown();
        let sync = report.resources.get(index).and_then(|resource| resource.sync.as_ref());
        sync.is_some_and(|sync| sync.fits && sync.annotation_bytes >= ANNOTATION_WARNING)
    };
    view! {
        <Show when=is_large><Pill text="large" tone=Tone::Warning /></Show>
        {move || fate.get().map(|(text, severity)| view! { <Pill text tone=severity /> })}
    }
}

#[component]
fn Pruned(index: usize, name: Memo<Option<String>>) -> impl IntoView {
    let store = use_store();
    let step = Memo::new(move |_| resources::prune_step(&store.shown(), index).cloned());
    view! {
        <h3 class="sync-title">{move || name.get()} " " <Fate index /></h3>
        <p hidden=move || step.get().is_none_or(|step| step.stays)>{PRUNED}</p>
        {move || step.get().and_then(|step| step.note).map(|text| view! { <Paragraph text /> })}
    }
}

#[component]
fn Written(name: Memo<Option<String>>, sync: Memo<Option<SyncResult>>) -> impl IntoView {
    let own = Memo::new(move |_| sync.read().as_ref().map(|sync| ApplyOptions::of(&sync.write)));
    let preview = RwSignal::new(None::<ApplyOptions>);
    // A preview ends when Argo CD's own way changes, so that a flipped option shows what it does.
    Effect::watch(move || own.get(), move |_, _, _| preview.set(None), false);
    let write = Memo::new(move |_| {
        let sync = sync.read();
        let sync = sync.as_ref()?;
        Some(preview.get().and_then(|preview| preview.variant(sync)).unwrap_or(&sync.write).clone())
    });
    let shown = Memo::new(move |_| write.read().as_ref().map(ApplyOptions::of));
    let limit = RwSignal::new(PAGE);
    let effects =
        move || Some(view! { <Effects name=name.get()? sync=sync.get()? write=write.get()? most=limit.get() limit /> });
    view! {
        <div class="sync-outcome">
            {effects}
            <Methods sync own shown preview />
            {move || write.get().map(|write| view! { <Diff write /> })}
        </div>
        {move || sync.get().map(|sync| view! { <Size sync /> })}
    }
}

#[component]
fn Effects(name: String, sync: SyncResult, write: Write, most: usize, limit: RwSignal<usize>) -> impl IntoView {
    let is_own = ApplyOptions::of(&write) == ApplyOptions::of(&sync.write);
    let why = if is_own {
        view! { <Paragraph class="hint" text=sync.method_because.clone() /> }.into_any()
    } else {
        view! { <PreviewNote options=ApplyOptions::of(&write) overruled_by=write.overruled_by.clone() /> }.into_any()
    };
    // The meter has the error of annotations that are too long.
    let failure = if sync.fits || !is_own { write.failure } else { None };
    let remark = match write.action {
        Action::Unchanged => Some("Every field keeps its live value."),
        Action::Create => Some(NEW),
        _ => None,
    };
    let left = write.changes.len().saturating_sub(most);
    let changes = write.changes.into_iter().take(most).map(|change| view! { <Change change /> });
    view! {
        <div class="sync-effects">
            <h3 class="sync-title">
                {name} " " <Pill text=write.action.word() tone=resources::severity(write.action) />
            </h3>
            {why}
            {failure.map(|text| view! { <Paragraph class="sync-error" text /> })}
            {remark.map(|text| view! { <Paragraph text /> })}
            <ul class="sync-changes">{changes.collect_view()}</ul>
            <ShowMore left limit />
            {is_own.then(|| view! { <Ownership sync /> })}
        </div>
    }
}

/// Says what is previewed, and offers to make it so where options on the Application can.
#[component]
fn PreviewNote(options: ApplyOptions, overruled_by: Option<String>) -> impl IntoView {
    let store = use_store();
    let changes = move || store.shown().plan.as_ref().map(|plan| options.changes_to(&plan.options)).unwrap_or_default();
    let can_set = overruled_by.is_none() && store.can_edit(Input::Rules);
    let text = format!("A preview of {}. {}", options.name(), overruled_by.unwrap_or_default());
    view! {
        <div class="sync-preview">
            <Paragraph text />
            <Show when=move || can_set && !changes().is_empty()>
                <button class="button small fix" on:click=move |_| store.change_sync_options(changes())>
                    "Set it on the Application"
                </button>
                <OptionsNote />
            </Show>
        </div>
    }
}

#[component]
fn Change(change: Difference) -> impl IntoView {
    let despite = (!change.hidden_by.is_empty()).then(|| format!("despite {}", wording::rules(&change.hidden_by)));
    view! {
        <li>
            <Prose text=summary::change(&change) />
            " "
            {despite.map(|text| view! { <Pill text tone=Tone::Warning /> })}
        </li>
    }
}

#[component]
fn Ownership(sync: SyncResult) -> impl IntoView {
    let takes_any = !sync.taken.is_empty();
    let taken = sync.taken.into_iter().map(|taken| {
        view! { <li><Prose text=format!("`{}` from `{}`", taken.field, taken.manager) /></li> }
    });
    view! {
        {sync.notes.into_iter().map(|text| view! { <Paragraph class="hint" text /> }).collect_view()}
        {takes_any.then(|| view! { <p>{FORCES}</p> <ul class="sync-changes sync-taken">{taken.collect_view()}</ul> })}
    }
}

#[component]
fn Diff(write: Write) -> impl IntoView {
    let rows = write.rows.filter(|rows| rows.iter().any(|row| row.changed))?;
    let diff = view! { <SideBySide rows left="Live now" right="After the sync" /> };
    Some(if write.action == Action::Create {
        view! { <details class="sync-diff"><summary>"The new object"</summary> {diff}</details> }.into_any()
    } else {
        view! { <div class="sync-diff">{diff}</div> }.into_any()
    })
}
