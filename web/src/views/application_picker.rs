//! Which of the rules' Applications the views are about.

use std::collections::BTreeSet;

use leptos::prelude::*;

use crate::components::ViewLink;
use crate::logic::applications::title;
use crate::logic::view_name::ViewName;
use crate::state::use_store;

/// A select of the Applications, while the rules hold or make several.
#[component]
pub fn ApplicationPicker() -> impl IntoView {
    let store = use_store();
    let names = Memo::new(move |_| {
        let mut names = store.shown().application_names.clone();
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    });
    let in_use = Memo::new(move |_| store.shown().application_in_use.clone());
    view! {
        <Show when=move || { names.read().len() > 1 }>
            <div class="application-picker">
                <label>
                    "Application"
                    <select
                        disabled=store.is_read_only()
                        on:change=move |event| store.choose_application(event_target_value(&event))
                    >
                        <For each=move || names.get() key=Clone::clone let:name>
                            <ApplicationOption name in_use />
                        </For>
                    </select>
                </label>
                <span class="hint" hidden=move || !store.shown().application_is_guessed>
                    "The first, since the manifests name none"
                </span>
                <Show when=move || !store.shown().applications.is_empty()>
                    <ViewLink to=ViewName::Applications label="See how it is made" />
                </Show>
            </div>
        </Show>
    }
}

#[component]
fn ApplicationOption(name: String, in_use: Memo<Option<String>>) -> impl IntoView {
    let label = title(&name);
    let value = name.clone();
    view! { <option value=value prop:selected=move || in_use.read().as_ref() == Some(&name)>{label}</option> }
}
