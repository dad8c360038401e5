//! A button that opens files.

use driftlens_model::Input;
use web_sys::HtmlInputElement;

use super::Icon;
use crate::dom::prelude::*;
use crate::state::{Store, files};

/// Opens the chosen files. Those that are neither a scenario nor a course go into `input`.
pub fn file_button(input: Input, label: &'static str, class: &'static str) -> Html {
    let store = Store::get();
    let element = NodeRef::new();
    let picker = move || element.get::<HtmlInputElement>();
    let on_change = move |_| {
        if let Some(picker) = picker() {
            files::open(store, input, picker.files());
            // Otherwise choosing the same file again would not count as a change.
            picker.set_value("");
        }
    };
    html! {
        <button class=class on:click=move |_| picker().iter().for_each(|picker| picker.click())>
            {Icon::Open.view()}
            <span>{label}</span>
        </button>
        <input type="file" multiple hidden node_ref=element on:change=on_change />
    }
}
