//! The generated Applications, to choose one from.

use leptos::prelude::*;

use crate::components::LongList;
use crate::logic::applications::{destination, listed, patch_gist, title};
use crate::state::use_store;

/// The list, in the generators' order.
#[component]
pub fn ApplicationList() -> impl IntoView {
    let store = use_store();
    let find = Callback::new(move |search: String| listed(&store.shown().applications, &search));
    let item = Callback::new(|index| view! { <ApplicationButton index /> }.into_any());
    view! { <LongList title="Applications" search_label="Find an Application" find item /> }
}

#[component]
fn ApplicationButton(index: usize) -> impl IntoView {
    let store = use_store();
    let application = Memo::new(move |_| store.shown().applications.get(index).cloned());
    let choose = move |_| {
        if let Some(application) = application.get() {
            store.choose_application(application.name);
        }
    };
    let patch = |text: String| view! { <span class="pill patched" title=text.replace('`', "")>"patched"</span> };
    view! {
        <button
            aria-current=move || application.read().as_ref()?.is_in_use.then_some("true")
            disabled=store.is_read_only()
            on:click=choose
        >
            <span class="resource-name">{move || application.read().as_ref().map(|it| title(&it.name))}</span>
            " "
            {move || application.read().as_ref().and_then(patch_gist).map(patch)}
            " "
            <span class="application-destination">{move || application.read().as_ref().map(destination)}</span>
        </button>
    }
}
