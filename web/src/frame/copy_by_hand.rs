//! What shows in place of copying where the clipboard is blocked.

use crate::components::{dialog, text_to_copy};
use crate::dom::prelude::*;
use crate::state::Store;

/// The text that could not be copied, selected.
pub fn copy_by_hand() -> Html {
    let store = Store::get();
    let draw = move |text: String| {
        let content = html! {
            <p class="hint">"This browser keeps pages from the clipboard. Press Ctrl+C, or ⌘C on a Mac."</p>
            {text_to_copy("Text to copy", 8, text)}
        };
        dialog("Copy this text", Box::new(move || store.uncopied.set(None)), content)
    };
    (move || store.uncopied.get().map(draw)).into_html()
}
