//! Undo, Reset and the examples.

use driftlens_model::Scenario;
use leptos::prelude::*;

use crate::components::Icon;
use crate::logic::examples;
use crate::state::{Store, navigation};
use crate::views::View;

/// The actions that replace the work.
#[component]
pub fn WorkActions() -> impl IntoView {
    let store = Store::get();
    let is_lesson = Memo::new(move |_| store.screen.read().is_lesson());
    view! {
        <Show when=move || !store.history.read().is_empty()>
            <button
                class="button quiet terse"
                title="Take back the last fix, added rule, example, file or reset"
                on:click=move |_| store.undo()
            >
                {Icon::Undo.view()}
                <span>"Undo"</span>
            </button>
        </Show>
        <button class="button quiet" on:click=move |_| store.reset()>"Reset"</button>
        {move || (!is_lesson.get() && !store.is_embed()).then(ExamplesMenu)}
    }
}

#[component]
fn ExamplesMenu() -> impl IntoView {
    let groups = examples::by_view().map(|(name, examples)| {
        let question = View::named(name).about().question;
        let items = examples.into_iter().map(|example| view! { <ExampleItem example opens_on=name /> });
        view! {
            <li>
                <p class="menu-heading" aria-hidden="true">{question}</p>
                <ul aria-label=question data-view=name>{items.collect_view()}</ul>
            </li>
        }
    });
    view! {
        <button class="button menu-button" popovertarget="examples">"Examples" {Icon::Chevron.view()}</button>
        <ul id="examples" class="menu" popover="auto" aria-label="Examples">{groups.collect_view()}</ul>
    }
}

#[component]
fn ExampleItem(example: &'static Scenario, opens_on: &'static str) -> impl IntoView {
    let store = Store::get();
    let current = move || (store.work.read().scenario.title == example.title).then_some("true");
    let open = move |_| {
        store.view.set(opens_on.to_owned());
        navigation::open_as_own(store, "Opened the example.".to_owned(), example.clone());
    };
    view! {
        <li>
            <button popovertarget="examples" popovertargetaction="hide" aria-current=current on:click=open>
                {Icon::Check.view()}
                {example.title.as_str()}
            </button>
        </li>
    }
}
