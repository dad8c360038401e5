//! Waves for the manifests that have none: the profile, the order that it gives, and the annotated manifests.

use driftlens_model::{DefaultWaves, Input, ProfileEntry};
use leptos::ev::Event;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::HtmlInputElement;

use super::fold::Fold;
use super::order::Phases;
use crate::components::{CodeBlock, CopyButton, Paragraph, Switch};
use crate::logic::sync::{profile, waves};
use crate::logic::wording;
use crate::state::use_store;

const LEAD: &str = "A convention of some Helm charts, not Argo CD’s: each kind gets a wave from this profile. Hooks, \
    and resources that have a wave, are left alone. Empty a field to leave that kind without one.";

/// The section. Its gist says how many manifests would get a wave.
#[component]
pub fn DefaultWavesFold() -> impl IntoView {
    let store = use_store();
    let offer = Memo::new(move |_| waves::defaults(&store.shown()).cloned().unwrap_or_default());
    let gist = Memo::new(move |_| match &*offer.read() {
        offer if *offer == DefaultWaves::default() => String::new(),
        offer if !offer.enabled => "Turned off".to_owned(),
        offer if offer.edits.is_empty() => "Nothing to add".to_owned(),
        offer => format!("{} could get a wave from a profile", wording::count(offer.edits.len(), "manifest")),
    });
    let has_profile = Memo::new(move |_| store.work.read().scenario.sync_waves.is_some());
    view! {
        <Fold title="Default waves" gist matters=has_profile>
            <Paragraph class="hint" text=LEAD />
            <Profile offer has_profile />
            <Show when=move || !offer.read().edits.is_empty()>
                <Outcome offer />
            </Show>
        </Fold>
    }
}

#[component]
fn Profile(offer: Memo<DefaultWaves>, has_profile: Memo<bool>) -> impl IntoView {
    let store = use_store();
    let is_on = Signal::derive(move || offer.read().enabled);
    let on_flip = move |on: bool| store.set_wave_profile(&["enabled".to_owned()], on.into());
    let add_kind = move |event: Event| {
        let field = event_target::<HtmlInputElement>(&event);
        let kind = field.value().trim().to_owned();
        if !kind.is_empty() && kind != "enabled" {
            store.set_wave_profile(&[kind], 0.into());
        }
        field.set_value("");
    };
    view! {
        <div class="button-row">
            <Switch label="Use the profile" is_on on_flip disabled=store.is_read_only() />
            <input
                type="text"
                aria-label="Add a kind"
                placeholder="Add a kind, such as Job"
                hidden=move || store.is_read_only() || !is_on.get()
                on:change=add_kind
            />
            <Show when=move || has_profile.get() && !store.is_read_only()>
                <button class="button small" on:click=move |_| store.reset_wave_profile()>"Reset the profile"</button>
            </Show>
        </div>
        <ul class="sync-profile" hidden=move || !is_on.get()>
            <For each=move || offer.read().profile.clone() key=|entry| entry.key.clone() let:first_seen>
                <Entry first_seen offer />
            </For>
        </ul>
    }
}

#[component]
fn Entry(first_seen: ProfileEntry, offer: Memo<DefaultWaves>) -> impl IntoView {
    let store = use_store();
    let keys = profile::keys(&first_seen);
    let key = first_seen.key.clone();
    let kinds = first_seen.kinds.join(", ");
    let entry = Memo::new(move |_| {
        offer.read().profile.iter().find(|entry| entry.key == first_seen.key).unwrap_or(&first_seen).clone()
    });
    let wave = move || entry.read().wave.map(|wave| wave.to_string()).unwrap_or_default();
    let set_wave = move |event: Event| {
        let field = event_target::<HtmlInputElement>(&event);
        match profile::parse_wave(&field.value()) {
            Ok(wave) => store.set_wave_profile(&keys, wave),
            Err(error) => {
                field.set_value(&wave());
                store.notify_error(error);
            }
        }
    };
    view! {
        <li>
            <label title=kinds class:overridden=move || entry.read().is_overridden>
                <span>{key} {move || entry.read().is_overridden.then_some(" (changed)")}</span>
                <input
                    type="text"
                    placeholder="none"
                    disabled=store.is_read_only()
                    prop:value=wave
                    on:change=set_wave
                />
            </label>
        </li>
    }
}

#[component]
fn Outcome(offer: Memo<DefaultWaves>) -> impl IntoView {
    let store = use_store();
    // The edits' places hold for one text only, so the last result stays until the engine has caught up.
    let annotated = Memo::new(move |before: Option<&String>| {
        store.desired_with_default_waves().or(before.cloned()).unwrap_or_default()
    });
    let on_show = RwSignal::new(String::new());
    Effect::new(move || {
        store.parts.track();
        let text = annotated.get();
        spawn_local(async move {
            on_show.try_set(store.desired_for_display(text).await.unwrap_or_default());
        });
    });
    view! {
        <h4>"The order with these waves"</h4>
        <Phases steps=Memo::new(move |_| offer.read().steps.clone()) />
        <h4>"The annotated manifests"</h4>
        <CodeBlock label="Annotated manifests" text=on_show />
        <div class="button-row">
            <button
                class="button small fix"
                hidden=!store.can_edit(Input::Desired)
                on:click=move |_| store.apply_default_waves()
            >
                "Apply to Desired"
            </button>
            <CopyButton what="the annotated manifests" class="small" text=on_show />
        </div>
    }
}
