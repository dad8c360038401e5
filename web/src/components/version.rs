//! The release of Argo CD that an answer is for.

use leptos::prelude::*;

use crate::logic::releases;
use crate::state::use_store;

/// Chooses a release. The label stands before it.
#[component]
pub fn VersionSelect(
    label: &'static str,
    #[prop(into)] chosen: Signal<String>,
    #[prop(into)] on_choose: Callback<String>,
) -> impl IntoView {
    let option = move |name: String| {
        let text = name.clone();
        view! { <option prop:selected=move || *chosen.read() == name>{text}</option> }
    };
    view! {
        <label class="version-select">
            {label}
            <select on:change=move |event| on_choose.run(event_target_value(&event))>
                {move || releases::choices(&chosen.read()).into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

/// Names the scenario's release, if it has chosen one.
#[component]
pub fn VersionPill() -> impl IntoView {
    let store = use_store();
    let version = Memo::new(move |_| store.work.read().scenario.argocd_version.clone());
    let label = move || format!("Argo CD {}", version.read());
    view! { <span class="pill version" hidden=move || version.read().is_empty()>{label}</span> }
}
