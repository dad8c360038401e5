//! One field and one button, for something that can fail.

use web_sys::{HtmlInputElement, SubmitEvent};

use super::{Icon, prose};
use crate::dom::prelude::*;

/// What a [`text_form`] says and does.
pub struct TextForm {
    /// The field's name.
    pub label: &'static str,
    /// What the empty field says.
    pub placeholder: &'static str,
    /// What the button says.
    pub button: &'static str,
    /// What is put here shows below the field, until its text changes.
    pub error: RwSignal<Option<String>>,
    /// Gets the field's text.
    pub on_submit: Box<dyn Fn(String)>,
}

/// The form.
pub fn text_form(TextForm { label, placeholder, button, error, on_submit }: TextForm) -> Html {
    let field = NodeRef::new();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        field.get::<HtmlInputElement>().inspect(|field| on_submit(field.value().trim().to_owned()));
    };
    html! {
        <form class="text-form" on:submit=submit on:input=move |_| error.set(None)>
            <div class="field-row">
                <input
                    type="text"
                    aria-label=label
                    placeholder=placeholder
                    required
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    node_ref=field
                />
                <button class="button">{button}</button>
            </div>
            {move || error.get().map(|why| warning(&why))}
        </form>
    }
}

/// A sentence that needs attention.
pub fn warning(message: &str) -> Html {
    html! { <p class="caveat" role="alert">{Icon::Warning.view()} <span>{prose(message)}</span></p> }
}
