//! Puts the page together.

use driftlens_model::embed::Options;

use crate::dom::prelude::*;
use crate::frame::{banners, broken, copy_by_hand, embed_bar, footer, header, link_bar, toast};
use crate::glue;
use crate::lessons::{courses, lesson};
use crate::logic::route;
use crate::state::navigation::Screen;
use crate::state::{Store, files};
use crate::views::current_view;

/// The whole page, or with `?embed` its compact form.
pub fn app() -> Html {
    let store = Store::start(Options::parse(route::query_of(&glue::address())));
    provide_context(store);
    files::catch_stray_drops(store);
    let place = Memo::new(move |_| (store.screen.get(), store.desk.read().key.clone()));
    effect(move || {
        if *store.screen.read() != Screen::Waiting || store.is_embed() {
            glue::end_splash();
        }
    });
    html! {
        {(!store.is_embed()).then(header)}
        <main>
            {banners()}
            {anew(place, move |(screen, _)| show(store, screen))}
            {toast()}
            {copy_by_hand()}
        </main>
        {if store.is_embed() { embed_bar() } else { footer() }}
    }
}

fn show(store: Store, screen: Screen) -> Html {
    match screen {
        Screen::Waiting => html! { <p class="splash" role="status">"Loading…"</p> },
        Screen::Linked if !store.is_embed() => html! { {link_bar()} {current_view(true)} },
        Screen::Own | Screen::Linked => current_view(!store.is_embed()),
        Screen::Courses(first) => courses(first),
        Screen::Step(loaded, index) => lesson(loaded, index),
        Screen::Broken(why) => broken(why),
    }
}
