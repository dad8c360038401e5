//! A modal dialog.

use leptos::html;
use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlTextAreaElement};

use super::Icon;

/// Open for as long as it is mounted. The browser keeps the focus inside, and gives it back on closing.
#[component]
pub fn Dialog(title: &'static str, on_close: Callback<()>, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            // `closedby` lets a click beside it close it. Neither call fails for a dialog that is in the document.
            let _ = dialog.set_attribute("closedby", "any").and_then(|()| dialog.show_modal());
        }
    });
    let close = move |_| dialog.get().iter().for_each(|dialog| dialog.close());
    view! {
        <dialog class="dialog" aria-label=title node_ref=dialog on:close=move |_| on_close.run(())>
            <h2>{title}</h2>
            {children()}
            <button class="button quiet square close" aria-label="Close" on:click=close>{Icon::Close.view()}</button>
        </dialog>
    }
}

/// Text that cannot be changed, and is selected as a whole when it gets the focus.
pub fn text_to_copy(label: &'static str, rows: u32, text: String) -> AnyView {
    let select = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    view! { <textarea aria-label=label rows=rows readonly prop:value=text on:focus=select /> }.into_any()
}
