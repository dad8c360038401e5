//! The menu of examples.

use leptos::prelude::*;

use crate::components::{Glyph, Icon};
use crate::glue;
use crate::logic::examples::{self, Example};
use crate::logic::view_name::ViewName;
use crate::state::use_store;

/// The menu's id, for the button that opens it.
pub const EXAMPLES_MENU: &str = "examples";

/// The examples by view, those of the open view first.
#[component]
pub fn ExamplesMenu() -> impl IntoView {
    let store = use_store();
    let views = move || {
        let mut views = ViewName::ALL;
        views.sort_by_key(|view| *view != store.view.get());
        views
    };
    view! {
        <ul id=EXAMPLES_MENU class="menu" popover="auto" aria-label="Examples">
            <For each=views key=|view| *view let:of>
                <li>
                    <p class="menu-heading" aria-hidden="true">{of.question()}</p>
                    <ul aria-label=of.question() data-view=of.as_str()>
                        {examples::of_view(of).map(|example| view! { <ExampleItem example /> }).collect_view()}
                    </ul>
                </li>
            </For>
        </ul>
    }
}

#[component]
fn ExampleItem(example: &'static Example) -> impl IntoView {
    let store = use_store();
    let title = example.scenario.title.as_str();
    let is_open = Memo::new(move |_| store.work.read().scenario.title == title);
    let open = move |_| {
        glue::close_menus();
        store.open_example(example);
    };
    view! {
        <li>
            <button aria-current=move || is_open.get().then_some("true") on:click=open>
                <Icon glyph=Glyph::Check />
                {title}
            </button>
        </li>
    }
}
