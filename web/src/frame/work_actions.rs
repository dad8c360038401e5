//! Undo and Reset.

use leptos::prelude::*;

use crate::components::{Glyph, Icon};
use crate::glue;
use crate::state::{Store, use_store};

/// The actions that put earlier work in the place of the current.
#[component]
pub fn UndoAndReset() -> impl IntoView {
    let store = use_store();
    let run = move |action: fn(Store)| {
        glue::close_menus();
        action(store);
    };
    view! {
        <Show when=move || !store.undo_history.read().is_empty()>
            <button
                class="button quiet terse"
                title="Undo the last fix, added rule, example, file or reset"
                on:click=move |_| run(Store::undo)
            >
                <Icon glyph=Glyph::Undo />
                <span>"Undo"</span>
            </button>
        </Show>
        <button class="button quiet reset" title="Reset to how this started" on:click=move |_| run(Store::reset)>
            <Icon glyph=Glyph::Reset />
            <span>"Reset"</span>
        </button>
    }
}
