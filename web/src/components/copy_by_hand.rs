//! What shows in place of copying where the clipboard is blocked.

use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlTextAreaElement};

use super::Dialog;
use crate::state::Store;

/// The text that could not be copied, selected.
#[component]
pub fn CopyByHand() -> impl IntoView {
    let store = Store::get();
    let select = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    let dialog = move |text: String| {
        view! {
            <Dialog title="Copy this text" on_close=Callback::new(move |()| store.uncopied.set(None))>
                <p class="hint">"This browser keeps pages from the clipboard. Press Ctrl+C, or ⌘C on a Mac."</p>
                <textarea
                    aria-label="Text to copy"
                    rows="8"
                    readonly
                    prop:value=text
                    on:focus=select
                />
            </Dialog>
        }
    };
    move || store.uncopied.get().map(dialog)
}
