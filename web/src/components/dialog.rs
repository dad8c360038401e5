//! A modal dialog.

use leptos::html;
use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlTextAreaElement};

use super::{Glyph, Icon};

/// Open for as long as it is drawn. The browser keeps the focus inside, and gives it back on closing.
#[component]
pub fn Dialog(title: &'static str, #[prop(into)] on_close: Callback<()>, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            // It cannot fail for a dialog that is in the document.
            let _ = dialog.show_modal();
        }
    });
    let close = move |_| {
        if let Some(dialog) = dialog.get() {
            dialog.close();
        }
    };
    let on_closed = move |_: web_sys::Event| _ = on_close.try_run(());
    view! {
        <dialog class="dialog" aria-label=title closedby="any" node_ref=dialog on:close=on_closed>
            <h2>{title}</h2>
            {children()}
            <button class="button quiet square close" aria-label="Close" on:click=close>
                <Icon glyph=Glyph::Close />
            </button>
        </dialog>
    }
}

/// Text that cannot be changed, and is selected as a whole when it gets the focus.
#[component]
pub fn TextToCopy(label: &'static str, rows: u32, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let select = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    view! { <textarea aria-label=label rows=rows readonly prop:value=move || text.get() on:focus=select></textarea> }
}
