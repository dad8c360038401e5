//! A button that opens files.

use driftlens_model::Input;
use leptos::html;
use leptos::prelude::*;

use super::Icon;
use crate::state::{Store, files};

/// Opens the chosen files. Those that are neither a scenario nor a course go into `input`.
#[component]
pub fn FileButton(#[prop(into)] input: Signal<Input>, label: &'static str, class: &'static str) -> impl IntoView {
    let store = Store::get();
    let picker = NodeRef::<html::Input>::new();
    let on_change = move |_| {
        if let Some(picker) = picker.get() {
            files::open(store, input.get(), picker.files());
            // Otherwise choosing the same file again would not count as a change.
            picker.set_value("");
        }
    };
    view! {
        <button class=class on:click=move |_| picker.get().iter().for_each(|picker| picker.click())>
            {Icon::Open.view()}
            <span>{label}</span>
        </button>
        <input type="file" multiple hidden node_ref=picker on:change=on_change />
    }
}
