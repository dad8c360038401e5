//! The learner's name, which their trainer's table shows.

use leptos::prelude::*;

use crate::state::use_store;

/// One small field.
#[component]
pub fn LearnerName() -> impl IntoView {
    let store = use_store();
    view! {
        <label class="learner-name hint">
            "Your name, for exported answers"
            <input
                type="text"
                autocomplete="name"
                maxlength="80"
                prop:value=move || store.learner()
                on:input=move |event| store.name_learner(event_target_value(&event))
            />
        </label>
    }
}
