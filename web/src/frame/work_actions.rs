//! Undo, Reset and the examples.

use driftlens_model::Scenario;

use crate::components::Icon;
use crate::dom::prelude::*;
use crate::logic::examples;
use crate::state::{Store, navigation};
use crate::views::View;

/// The actions that replace the work.
pub fn work_actions() -> Html {
    let store = Store::get();
    let is_lesson = Memo::new(move |_| store.screen.read().is_lesson());
    html! {
        {when(move || !store.history.read().is_empty(), move || html! {
            <button
                class="button quiet terse"
                title="Take back the last fix, added rule, example, file or reset"
                on:click=move |_| store.undo()
            >
                {Icon::Undo.view()}
                <span>"Undo"</span>
            </button>
        })}
        <button class="button quiet" on:click=move |_| store.reset()>"Reset"</button>
        {move || (!is_lesson.get() && !store.is_embed()).then(examples_menu)}
    }
}

fn examples_menu() -> Html {
    let groups = examples::by_view().map(|(name, examples)| {
        let question = View::named(name).about().question;
        let items = examples.into_iter().map(|example| example_item(example, name));
        html! {
            <li>
                <p class="menu-heading" aria-hidden="true">{question}</p>
                <ul aria-label=question data-view=name>{items.collect::<Html>()}</ul>
            </li>
        }
    });
    html! {
        <button class="button menu-button" popovertarget="examples">"Examples" {Icon::Chevron.view()}</button>
        <ul id="examples" class="menu" popover="auto" aria-label="Examples">{groups.collect::<Html>()}</ul>
    }
}

fn example_item(example: &'static Scenario, opens_on: &'static str) -> Html {
    let store = Store::get();
    let current = move || (store.work.read().scenario.title == example.title).then_some("true");
    let open = move |_| {
        store.view.set(opens_on.to_owned());
        navigation::open_as_own(store, "Opened the example.".to_owned(), example.clone());
    };
    html! {
        <li>
            <button popovertarget="examples" popovertargetaction="hide" aria-current=current on:click=open>
                {Icon::Check.view()}
                {example.title.as_str()}
            </button>
        </li>
    }
}
