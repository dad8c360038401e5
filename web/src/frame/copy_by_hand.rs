//! What shows in place of copying where the clipboard is blocked.

use leptos::prelude::*;

use crate::components::{Dialog, text_to_copy};
use crate::state::Store;

/// The text that could not be copied, selected.
#[component]
pub fn CopyByHand() -> impl IntoView {
    let store = Store::get();
    let dialog = move |text: String| {
        view! {
            <Dialog title="Copy this text" on_close=Callback::new(move |()| store.uncopied.set(None))>
                <p class="hint">"This browser keeps pages from the clipboard. Press Ctrl+C, or ⌘C on a Mac."</p>
                {text_to_copy("Text to copy", 8, text)}
            </Dialog>
        }
    };
    move || store.uncopied.get().map(dialog)
}
