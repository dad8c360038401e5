//! "What does the ApplicationSet make?": the editors, the generated Applications, and the one in use.

mod detail;
mod invitation;
mod list;
mod picker;
mod repository;

use driftlens_model::embed::Panel;

pub use self::picker::picker;
use super::About;
use crate::components::{findings, rules_pane};
use crate::dom::prelude::*;
use crate::state::Store;

/// The view.
pub const ABOUT: About = About { name: "applications", question: "What does the ApplicationSet make?", lead, cards };

fn lead() -> Html {
    "Runs the generators, the template and its patch. The Application you choose drives the other views.".into_html()
}

fn cards() -> Html {
    let store = Store::get();
    let makes_some = Memo::new(move |_| !store.shown().applications.is_empty());
    let is_answered = store.shows(Panel::Table);
    let invitation = move || (is_answered && !makes_some.get()).then(|| invitation::invitation(store));
    let editors =
        store.shows(Panel::Rules).then(|| vec![rules_pane("ApplicationSet and rules"), repository::repository(store)]);
    html! {
        {invitation}
        <div class="panes inputs set-inputs">{editors}</div>
        {when(move || is_answered && makes_some.get(), move || applications(store))}
        {store.shows(Panel::Findings).then(findings)}
    }
}

fn applications(store: Store) -> Html {
    html! {
        <div class="comparison applications" class:stale=store.stale>
            {list::list(store)}
            <div class="comparison-main">{move || detail::detail(store)}</div>
        </div>
    }
}
