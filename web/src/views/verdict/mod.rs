//! "Is it in sync?": Argo CD's verdict above the editors, and the differences behind it below them.

mod assumptions;
mod banner;
mod cures;
mod detail;
mod difference;
mod invitation;
mod resources;

use driftlens_model::embed::Panel;

use super::About;
use crate::components::{findings, inputs};
use crate::dom::prelude::*;
use crate::logic::verdict::Focus;
use crate::state::Store;

/// The view.
pub const ABOUT: About = About { name: "verdict", question: "Is it in sync?", lead, cards };

/// The resource whose differences are on show. There is one whenever there is a verdict on a resource.
type Focused = RwSignal<Option<Focus>>;

fn lead() -> Html {
    "Compares Git with the cluster as Argo CD does, and shows what your rules keep out of sight.".into_html()
}

fn cards() -> Html {
    let store = Store::get();
    let focus = keep_focused(store);
    let answers = store.shows(Panel::Table);
    let has_focus = Memo::new(move |_| focus.read().is_some());
    html! {
        {answers.then(|| banner::banner(store, focus))}
        {inputs()}
        {move || (answers && has_focus.get()).then(|| untrack(|| comparison(store, focus)))}
        {store.shows(Panel::Findings).then(findings)}
    }
}

fn comparison(store: Store, focus: Focused) -> Html {
    let has_several = Memo::new(move |_| store.shown().resources.len() > 1);
    html! {
        <div class="comparison" class:stale=store.stale>
            {move || has_several.get().then(|| untrack(|| resources::resources(store, focus)))}
            <div class="comparison-main">{detail::detail(store, focus)} {assumptions::assumptions(store, focus)}</div>
        </div>
    }
}

/// Keeps a resource in focus, and asks the engine for its rows for as long as the view is open.
fn keep_focused(store: Store) -> Focused {
    let focus = RwSignal::new(None);
    effect(move || {
        let earlier = focus.get_untracked();
        let now = Focus::following(earlier.as_ref(), &store.shown());
        if now != earlier {
            focus.set(now);
        }
    });
    effect(move || {
        let index = Some(focus.read().as_ref().map_or(0, |focus| focus.index));
        let parts = store.parts.get();
        if !parts.verdict || parts.focus != index {
            store.parts.set(driftlens_model::Parts { verdict: true, focus: index, ..parts });
        }
    });
    on_cleanup(move || {
        store.parts.try_update(|parts| parts.verdict = false);
    });
    focus
}
