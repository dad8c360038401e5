//! Puts the page together.

use driftlens_model::embed::Options;
use leptos::prelude::*;

use crate::frame::{Banners, BrokenLink, CopyByHand, EmbedBar, Footer, Header, PasteBox, ReleaseOffer, Toast};
use crate::glue;
use crate::lessons::{Courses, Lesson};
use crate::logic::route;
use crate::state::{Screen, Store, use_store};
use crate::views::{AuditScreen, CurrentView};

/// The whole page, or with `?embed` its compact form.
#[component]
pub fn App() -> impl IntoView {
    let store = Store::start(Options::parse(route::query_of(&glue::address())));
    provide_context(store);
    Effect::new(move || {
        if *store.screen.read() != Screen::Waiting || store.is_embed() {
            glue::end_splash();
        }
    });
    view! {
        <Show when=move || !store.is_embed()>
            <Header />
        </Show>
        <main>
            <Banners />
            <ReleaseOffer />
            // Keyed, so that no editor carries its text or its undo history over to another scenario.
            <For each=move || [store.scene.get()] key=|scene| *scene children=|_| view! { <CurrentScreen /> } />
            <PasteBox />
            <Toast />
            <CopyByHand />
        </main>
        <Show when=move || store.is_embed() fallback=Footer>
            <EmbedBar />
        </Show>
    }
}

#[component]
fn CurrentScreen() -> impl IntoView {
    match use_store().screen.get_untracked() {
        Screen::Waiting => view! { <p class="splash" role="status">"Loading…"</p> }.into_any(),
        Screen::Scenario => view! { <CurrentView /> }.into_any(),
        Screen::Courses(first) => view! { <Courses first /> }.into_any(),
        Screen::Step(loaded, index) => view! { <Lesson loaded index /> }.into_any(),
        Screen::Audit => view! { <AuditScreen /> }.into_any(),
        Screen::Broken(why) => view! { <BrokenLink why /> }.into_any(),
    }
}
