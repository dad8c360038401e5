//! "Make the app Synced": one set of changes for all resources, and what it would hide.

use driftlens_model::{AppCure, AppCureStep};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::components::{Caveat, CopyButton, Dialog, Glyph, Icon, Paragraph, Prose};
use crate::logic::wording;
use crate::state::{AppCureOffer, use_store};
use crate::views::cure_card::{CureResult, NotVerified};

const TITLE: &str = "Make the app Synced";

/// Opens the dialog.
#[component]
pub fn AppCureButton(is_open: RwSignal<bool>) -> impl IntoView {
    let store = use_store();
    view! {
        <button
            class="button small fix"
            aria-haspopup="dialog"
            disabled=move || store.stale.get()
            on:click=move |_| is_open.set(true)
        >
            <Icon glyph=Glyph::Wand />
            {TITLE}
        </button>
    }
}

/// The dialog, while it is open.
#[component]
pub fn AppCureDialog(is_open: RwSignal<bool>) -> impl IntoView {
    view! {
        <Show when=move || is_open.get()>
            <Dialog title=TITLE on_close=move |()| is_open.set(false)>
                <Pending on_applied=Callback::new(move |()| is_open.set(false)) />
            </Dialog>
        </Show>
    }
}

/// Asks the engine, and then shows its answer.
#[component]
fn Pending(on_applied: Callback<()>) -> impl IntoView {
    let store = use_store();
    let answer = RwSignal::new(None);
    spawn_local(async move { _ = answer.try_set(Some(store.app_cure().await)) });
    move || match answer.get() {
        None => view! { <p class="hint" role="status">"Trying the cures of all resources together…"</p> }.into_any(),
        Some(Err(error)) => view! { <Caveat text=error.to_string() alert=true /> }.into_any(),
        Some(Ok(offer)) => match offer.cure.clone() {
            Some(cure) => view! { <Changes cure offer on_applied /> }.into_any(),
            None => view! { <p>"There is nothing to change."</p> }.into_any(),
        },
    }
}

#[component]
fn Changes(cure: AppCure, offer: AppCureOffer, on_applied: Callback<()>) -> impl IntoView {
    let store = use_store();
    let AppCure { steps, edits, hides, status, verified, remaining, .. } = cure;
    let can_apply = !edits.is_empty() && edits.iter().all(|edit| store.can_edit(edit.place.input));
    let apply = move |_| {
        store.apply_app_cure(&offer);
        on_applied.run(());
    };
    let has_steps = !steps.is_empty();
    view! {
        <ol class="cures app-cure" aria-label="Steps" hidden=!has_steps>
            {steps.into_iter().map(|step| view! { <Step step /> }).collect_view()}
        </ol>
        {has_steps.then(|| view! { <Sentences title="What it would hide" sentences=hides otherwise="Nothing." /> })}
        {(!remaining.is_empty()).then(|| view! { <Sentences title="What is left to you" sentences=remaining /> })}
        <div class="cure-actions">
            <button class="button primary" hidden=!can_apply on:click=apply>"Make these changes here"</button>
            <CureResult status verified />
        </div>
    }
}

#[component]
fn Step(step: AppCureStep) -> impl IntoView {
    let AppCureStep { title, summary, snippet, resources, verified, warning, .. } = step;
    let report = untrack(|| use_store().shown());
    let names = resources.iter().filter_map(|index| report.resources.get(*index)).map(ToString::to_string);
    let names = wording::list(names.collect());
    let what = format!("the text to {}", title.replace('`', "").to_lowercase());
    let snippet = (!snippet.is_empty()).then(|| {
        view! {
            <div class="copyable">
                <pre>{snippet.trim_end().to_owned()}</pre>
                {wording::is_worth_copying(&snippet).then(|| view! { <CopyButton what class="small" text=snippet.clone() /> })}
            </div>
        }
    });
    view! {
        <li class="cure">
            <h3><Prose text=title /> {(!verified).then(|| view! { " " <NotVerified /> })}</h3>
            {names.map(|names| view! { <p class="hint">"For " {names}</p> })}
            <Paragraph text=summary />
            {snippet}
            {warning.map(|text| view! { <Caveat text /> })}
        </li>
    }
}

#[component]
fn Sentences(
    title: &'static str,
    sentences: Vec<String>,
    /// What is said where there are none.
    #[prop(optional)]
    otherwise: &'static str,
) -> impl IntoView {
    let sentences = if sentences.is_empty() { vec![otherwise.to_owned()] } else { sentences };
    view! {
        <section class="sentences" aria-label=title>
            <h3>{title}</h3>
            <ul>{sentences.into_iter().map(|text| view! { <li><Paragraph text /></li> }).collect_view()}</ul>
        </section>
    }
}
