//! The bar at the top.

use leptos::prelude::*;

use super::Icon;
use crate::glue;
use crate::logic::examples;
use crate::state::Store;

/// The name, and the actions on the work as a whole.
#[component]
pub fn Header() -> impl IntoView {
    let store = Store::get();
    view! {
        <header class="top">
            <div class="brand">
                <span class="logo">{Icon::Lens.view()}</span>
                <h1>"Driftlens"</h1>
                <p>"See what Argo CD’s ignore rules erase from your manifests"</p>
            </div>
            <div class="actions">
                <Show when=move || !store.history.read().is_empty()>
                    <button
                        class="button quiet"
                        title="Take back the last fix, added rule, example, file or reset"
                        on:click=move |_| store.undo()
                    >
                        {Icon::Undo.view()}
                        <span class="wide-only">"Undo"</span>
                    </button>
                </Show>
                <button class="button quiet" on:click=move |_| store.reset()>"Reset"</button>
                <ExamplesMenu />
                <button
                    class="button quiet square"
                    aria-label="Switch between light and dark"
                    title="Light or dark"
                    on:click=|_| glue::toggle_theme()
                >
                    {Icon::Theme.view()}
                </button>
            </div>
        </header>
    }
}

#[component]
fn ExamplesMenu() -> impl IntoView {
    let store = Store::get();
    let items = examples::all().iter().map(|example| {
        let current = move || (store.work.read().scenario.title == example.title).then_some("true");
        let open = move |_| store.open("Opened the example.".to_owned(), example.clone());
        view! {
            <li>
                <button popovertarget="examples" popovertargetaction="hide" aria-current=current on:click=open>
                    {Icon::Check.view()}
                    {example.title.as_str()}
                </button>
            </li>
        }
    });
    view! {
        <button class="button" popovertarget="examples">"Examples" {Icon::Chevron.view()}</button>
        <ul id="examples" class="menu" popover="auto" aria-label="Examples">{items.collect_view()}</ul>
    }
}
