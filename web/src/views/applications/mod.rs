//! "What does the ApplicationSet make?": the editors, the generated Applications, and the one in use.

mod detail;
mod invitation;
mod list;
mod picker;
mod repository;

use driftlens_model::embed::Panel;
use leptos::prelude::*;

pub use self::picker::picker;
use super::About;
use crate::components::{Findings, RulesPane};
use crate::state::Store;

/// The view.
pub const ABOUT: About = About { name: "applications", question: "What does the ApplicationSet make?", lead, cards };

fn lead() -> AnyView {
    "Runs the generators, the template and its patch. The Application you choose drives the other views.".into_any()
}

fn cards() -> AnyView {
    let store = Store::get();
    let makes_some = Memo::new(move |_| !store.shown().applications.is_empty());
    let answer = move || match makes_some.get() {
        true => untrack(|| applications(store)),
        false => invitation::invitation(store),
    };
    let editors = store.shows(Panel::Rules).then(|| vec![RulesPane().into_any(), repository::repository(store)]);
    view! {
        <div class="panes inputs set-inputs">{editors}</div>
        {store.shows(Panel::Table).then_some(answer)}
        {store.shows(Panel::Findings).then(|| Findings().into_any())}
    }
    .into_any()
}

fn applications(store: Store) -> AnyView {
    view! {
        <div class="comparison applications" class:stale=store.stale>
            {list::list(store)}
            <div class="comparison-main">{move || detail::detail(store)}</div>
        </div>
    }
    .into_any()
}
