//! Puts the page together.

use driftlens_model::embed::Options;
use leptos::prelude::*;

use crate::components::anew;
use crate::frame::{Banners, Broken, CopyByHand, EmbedBar, Footer, Header, LinkBar, Toast};
use crate::glue;
use crate::lessons::{Courses, Lesson};
use crate::logic::route;
use crate::state::navigation::Screen;
use crate::state::{Store, files};
use crate::views::CurrentView;

/// The whole page, or with `?embed` its compact form.
#[component]
pub fn App() -> impl IntoView {
    let store = Store::start(Options::parse(route::query_of(&glue::address())));
    provide_context(store);
    files::catch_stray_drops(store);
    let place = Memo::new(move |_| (store.screen.get(), store.desk.read().key.clone()));
    view! {
        {(!store.is_embed()).then(Header)}
        <main>
            <Banners />
            {anew(place, move |(screen, _)| show(store, screen))}
            <Toast />
            <CopyByHand />
        </main>
        {if store.is_embed() { EmbedBar().into_any() } else { Footer().into_any() }}
    }
}

fn show(store: Store, screen: Screen) -> AnyView {
    match screen {
        Screen::Waiting => view! { <p class="splash" role="status">"Loading…"</p> }.into_any(),
        Screen::Linked if !store.is_embed() => view! { <LinkBar /> <CurrentView intro=true /> }.into_any(),
        Screen::Own | Screen::Linked => view! { <CurrentView intro=!store.is_embed() /> }.into_any(),
        Screen::Courses(first) => view! { <Courses first /> }.into_any(),
        Screen::Step(loaded, index) => view! { <Lesson loaded index /> }.into_any(),
        Screen::Broken(why) => view! { <Broken why /> }.into_any(),
    }
}
