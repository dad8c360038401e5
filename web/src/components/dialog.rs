//! A modal dialog.

use web_sys::{FocusEvent, HtmlDialogElement, HtmlTextAreaElement};

use super::Icon;
use crate::dom::prelude::*;

/// Open for as long as it is drawn. The browser keeps the focus inside, and gives it back on closing.
pub fn dialog(title: &'static str, on_close: Box<dyn Fn()>, content: Html) -> Html {
    let element = NodeRef::new();
    let dialog = move || element.get::<HtmlDialogElement>();
    // It cannot fail for a dialog that is in the document.
    effect(move || drop(dialog().map(|dialog| dialog.show_modal())));
    let close = move |_| dialog().iter().for_each(HtmlDialogElement::close);
    html! {
        <dialog class="dialog" aria-label=title closedby="any" node_ref=element on:close=move |_| on_close()>
            <h2>{title}</h2>
            {content}
            <button class="button quiet square close" aria-label="Close" on:click=close>{Icon::Close.view()}</button>
        </dialog>
    }
}

/// Text that cannot be changed, and is selected as a whole when it gets the focus.
pub fn text_to_copy(label: &'static str, rows: u32, text: String) -> Html {
    let select = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    html! { <textarea aria-label=label rows=rows readonly prop:value=text on:focus=select /> }
}
