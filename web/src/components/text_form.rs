//! One field and one button, for something that can fail.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::{Icon, prose};

/// Runs `on_submit` with the field's text. What that puts into `error` shows below, until the text changes.
#[component]
pub fn TextForm(
    label: &'static str,
    placeholder: &'static str,
    button: &'static str,
    error: RwSignal<Option<String>>,
    on_submit: Callback<String>,
) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        on_submit.run(text.get().trim().to_owned());
    };
    view! {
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
                    bind:value=text
                />
                <button class="button">{button}</button>
            </div>
            {move || error.get().map(|why| warning(&why))}
        </form>
    }
}

/// A sentence that needs attention.
pub fn warning(message: &str) -> AnyView {
    view! { <p class="caveat" role="alert">{Icon::Warning.view()} <span>{prose(message)}</span></p> }.into_any()
}
