//! The offer to replace what looks secret.

use leptos::prelude::*;

use crate::components::prose;
use crate::logic::wording;
use crate::state::sharing::Choice;

/// A checkbox, where anything looks secret, and the form that it selects. It starts on the safe side.
pub fn offer<T: Clone + Send + Sync + 'static>(choice: Choice<T>) -> (Option<AnyView>, Signal<T>) {
    let Choice { plain, redacted, secrets } = choice;
    let replace = RwSignal::new(true);
    let chosen = Signal::derive(move || if replace.get() { redacted.clone() } else { plain.clone() });
    (wording::secrets(&secrets).map(|found| checkbox(replace, &found)), chosen)
}

fn checkbox(replace: RwSignal<bool>, found: &str) -> AnyView {
    let effect = move || match replace.get() {
        true => " Equal values get equal stand-ins, and your own text stays as it is.",
        false => " Whoever gets this can read them.",
    };
    view! {
        <label class="secrets" class:exposed=move || !replace.get()>
            <input type="checkbox" bind:checked=replace />
            <span><b>"Replace secret values"</b> {prose(found)} {effect}</span>
        </label>
    }
    .into_any()
}
