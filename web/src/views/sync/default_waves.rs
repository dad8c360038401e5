//! Waves for the manifests that have none: the profile, the order that it gives, and the annotated manifests.

use std::sync::Arc;

use driftlens_model::{DefaultWaves, Input, ProfileEntry, Report, apply_edits};

use super::order::picture;
use super::parts::{PAGE, button, code_block, fold, list, paragraph, switch};
use crate::components::copy_button;
use crate::dom::prelude::*;
use crate::logic::sync::profile;
use crate::logic::wording;
use crate::state::{Notice, Store, syncing};

const LEAD: &str = "A convention of some Helm charts, not Argo CD’s: each kind gets a wave from this profile. Hooks, \
    and resources that have a wave, are left alone. Empty a field to leave that kind without one.";

/// The card. Its gist says how many manifests would get a wave.
pub fn default_waves(store: Store) -> Html {
    let gist = Memo::new(move |_| match offer(&store.shown()) {
        None => String::new(),
        Some(offer) if !offer.enabled => "Turned off".to_owned(),
        Some(offer) if offer.edits.is_empty() => "Nothing to add".to_owned(),
        Some(offer) => format!("{} could get a wave from a profile", wording::count(offer.edits.len(), "manifest")),
    });
    // The edits' places hold for one text only, so the last result stays until the engine has caught up.
    let annotated = Memo::new(move |before: Option<&Arc<str>>| {
        let (results, work) = (store.results.read(), store.work.read());
        match offer(&results.shown).filter(|_| results.is_about(&work.scenario) && !results.is_stale()) {
            Some(offer) => apply_edits(&work.scenario.desired, Input::Desired, &offer.edits).into(),
            None => before.cloned().unwrap_or_default(),
        }
    });
    let limit = RwSignal::new(PAGE);
    let body = move || {
        let report = store.shown();
        let parts = offer(&report).map(|offer| {
            let outcome = (!offer.edits.is_empty()).then(|| outcome(store, &report, offer, annotated, limit));
            vec![paragraph("hint", LEAD), editor(store, offer), outcome.into_html()]
        });
        parts.into_html()
    };
    fold("Default waves", gist, |store| store.work.read().scenario.sync_waves.is_some(), Box::new(body))
}

fn offer(report: &Report) -> Option<&DefaultWaves> {
    report.plan.as_ref()?.default_waves.as_ref()
}

fn editor(store: Store, offer: &DefaultWaves) -> Html {
    let (is_on, is_locked) = (offer.enabled, store.is_read_only());
    let flip = move || syncing::set_profile(store, &["enabled".to_owned()], (!is_on).into());
    let reset = (store.work.read().scenario.sync_waves.is_some() && !is_locked)
        .then(|| button("button small", "Reset the profile", Box::new(move || syncing::reset_profile(store))));
    let add = move |event: leptos::ev::Event| {
        let field = event_target::<web_sys::HtmlInputElement>(&event);
        let kind = field.value().trim().to_owned();
        if !kind.is_empty() && kind != "enabled" {
            syncing::set_profile(store, &[kind], 0.into());
        }
        field.set_value("");
    };
    let entries = offer.profile.iter().filter(|_| is_on).map(|it| entry(store, it)).collect();
    html! {
        <div class="button-row">
            {switch("Use the profile", is_on, is_locked, Box::new(flip))}
            <input
                type="text"
                aria-label="Add a kind"
                placeholder="Add a kind, such as Job"
                hidden=is_locked || !is_on
                on:change=add
            />
            {reset}
        </div>
        {list("sync-profile", entries)}
    }
}

fn entry(store: Store, entry: &ProfileEntry) -> Html {
    let (keys, text) = (profile::keys(entry), entry.wave.map(|wave| wave.to_string()).unwrap_or_default());
    let before = text.clone();
    let set = move |event: leptos::ev::Event| {
        let field = event_target::<web_sys::HtmlInputElement>(&event);
        match profile::parse_wave(&field.value()) {
            Ok(wave) => syncing::set_profile(store, &keys, wave),
            Err(why) => {
                field.set_value(&before);
                store.notify(Notice::Failed(why));
            }
        }
    };
    html! {
        <label title=entry.kinds.join(", ") class:overridden=entry.is_overridden>
            <span>{&entry.key} {entry.is_overridden.then_some(" (changed)")}</span>
            <input type="text" placeholder="none" disabled=store.is_read_only() prop:value=text on:change=set />
        </label>
    }
}

fn outcome(store: Store, report: &Report, waves: &DefaultWaves, text: Memo<Arc<str>>, limit: RwSignal<usize>) -> Html {
    let apply = move || syncing::apply(store, "Added the default waves.", &|report| Some(&offer(report)?.edits));
    html! {
        <h3>"The order with these waves"</h3>
        {picture(store, report, &waves.steps, limit)}
        <h3>"The annotated manifests"</h3>
        {code_block("Annotated manifests".to_owned(), text.get().to_string())}
        <div class="button-row">
            {store.can_edit(Input::Desired).then(|| button("button small fix", "Apply to Desired", Box::new(apply)))}
            {copy_button("the annotated manifests", "small", move || text.get_untracked().to_string())}
        </div>
    }
}
