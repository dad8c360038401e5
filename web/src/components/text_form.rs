//! One field and one button, for something that can fail.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::Caveat;

/// The form.
#[component]
pub fn TextForm(
    label: &'static str,
    placeholder: &'static str,
    button: &'static str,
    /// What is put here shows below the field, until its text changes.
    error: RwSignal<Option<String>>,
    #[prop(into)] on_submit: Callback<String>,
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
            {move || error.get().map(|text| view! { <Caveat text alert=true /> })}
        </form>
    }
}
