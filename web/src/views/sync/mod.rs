//! "What would a sync do?": the answer, the editors, one resource before and after, and the sync as a whole.

mod answer;
mod before_after;
mod default_waves;
mod methods;
mod options;
mod order;
mod parts;
mod retries;
mod size;

use driftlens_model::embed::Panel;

use super::About;
use crate::components::{findings, inputs};
use crate::dom::prelude::*;
use crate::logic::sync::focus::{self, Focus};
use crate::logic::sync::waves;
use crate::state::Store;

/// The view.
pub const ABOUT: About = About { name: "sync", question: "What would a sync do?", lead, cards };

fn lead() -> Html {
    "An ignore rule quiets the diff, but a sync still writes the field. See it before it runs.".into_html()
}

fn cards() -> Html {
    let (store, chosen) = (Store::get(), RwSignal::new(None));
    // The resource on show stays when a cure makes another one matter more.
    let focus = Memo::new(move |before: Option<&Option<Focus>>| {
        focus::choose(&store.shown(), chosen.read().as_ref().or(before.and_then(Option::as_ref)))
    });
    ask_for_details(store, focus);
    let is_answered = store.shows(Panel::Table);
    let has_steps = Memo::new(move |_| store.shown().plan.as_ref().is_some_and(|plan| !plan.steps.is_empty()));
    let order_leads = Memo::new(move |_| waves::leads(&store.shown()));
    // The order has two places, so that the other cards stay as they are when it moves.
    let order =
        move |is_first: bool| (move || (order_leads.get() == is_first).then(|| order::order(store))).into_html();
    let details = move || {
        (is_answered && has_steps.get()).then(|| {
            vec![
                order(true),
                before_after::before_after(store, focus, chosen),
                options::options(store),
                order(false),
                default_waves::default_waves(store),
                retries::retries(store),
            ]
        })
    };
    html! {
        {is_answered.then(|| answer::answer(store))}
        {inputs()}
        {details}
        {store.shows(Panel::Findings).then(findings)}
    }
}

/// Has the engine work out the costly parts of a sync for as long as the view is open.
fn ask_for_details(store: Store, focus: Memo<Option<Focus>>) {
    effect(move || {
        let (parts, focus) = (store.parts.get(), focus.read().as_ref().map(|(index, _)| *index));
        if !parts.sync || parts.focus != focus {
            store.parts.set(driftlens_model::Parts { sync: true, focus, ..parts });
        }
    });
    on_cleanup(move || {
        store.parts.try_update(|parts| (parts.sync, parts.focus) = (false, None));
    });
}
