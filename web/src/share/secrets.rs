//! The offer to replace what looks secret.

use leptos::prelude::*;

use crate::components::Prose;

const REPLACED: &str = " Equal values get equal stand-ins, and your own text stays as it is.";
const EXPOSED: &str = " Whoever gets this can read them.";

/// A checkbox, with what was `found`.
#[component]
pub fn SecretsChoice(found: String, replace: RwSignal<bool>) -> impl IntoView {
    view! {
        <label class="secrets" class:exposed=move || !replace.get()>
            <input type="checkbox" bind:checked=replace />
            <span>
                <b>"Replace secret values"</b>
                <Prose text=found />
                {move || if replace.get() { REPLACED } else { EXPOSED }}
            </span>
        </label>
    }
}
