//! The choice of Argo CD's release, and the offer of one that the text shows.

use driftlens_model::ShownVersion;
use leptos::prelude::*;

use crate::components::{Glyph, Icon, Paragraph, VersionSelect};
use crate::logic::{releases, wording};
use crate::state::{Screen, use_store};
use crate::views::UpgradeButton;

/// The selector and the way to the upgrade report. A lesson's release is part of its task.
#[component]
pub fn ReleaseChoice() -> impl IntoView {
    let store = use_store();
    let chosen = Memo::new(move |_| match store.work.read().scenario.argocd_version.as_str() {
        "" => releases::newest(),
        version => version.to_owned(),
    });
    let likely = Signal::derive(move || match releases::offer(&store.work.read().scenario, &store.latest()) {
        Some(shown) => shown.version,
        None => chosen.get(),
    });
    move || match *store.screen.read() {
        Screen::Scenario => view! {
            <VersionSelect label="Follows Argo CD" chosen on_choose=move |version| store.choose_version(version) />
            <UpgradeButton version=likely class="link" />
        }
        .into_any(),
        Screen::Step(..) => view! { <p>"Follows Argo CD " {move || chosen.get()}</p> }.into_any(),
        _ => ().into_any(),
    }
}

/// Offers the release that the text shows, until one is chosen.
#[component]
pub fn ReleaseOffer() -> impl IntoView {
    let store = use_store();
    let offer = Memo::new(move |_| {
        if store.is_embed() || *store.screen.read() != Screen::Scenario {
            return None;
        }
        releases::offer(&store.work.read().scenario, &store.latest())
    });
    move || {
        let ShownVersion { version, evidence, place } = offer.get()?;
        let location = wording::location(place, store.has_one_manifest.get());
        let newest = releases::newest();
        let text = format!("{evidence} shows Argo CD {version} ({location}). These answers are for {newest}.");
        let take = format!("Answer for {version}");
        Some(view! {
            <div class="banner release-offer" role="status">
                <Icon glyph=Glyph::Bulb />
                <Paragraph text />
                <button class="button small" on:click=move |_| store.choose_version(version.clone())>{take}</button>
                <button class="button small quiet" on:click=move |_| store.choose_version(releases::newest())>
                    {format!("Keep {newest}")}
                </button>
            </div>
        })
    }
}
