//! The offer to replace what looks secret.

use crate::components::prose;
use crate::dom::prelude::*;
use crate::logic::wording;
use crate::state::sharing::Choice;

/// A checkbox, where anything looks secret, and the form that it selects. It starts on the safe side.
pub fn offer<T: Clone + Send + Sync + 'static>(choice: Choice<T>) -> (Option<Html>, Signal<T>) {
    let Choice { plain, redacted, secrets } = choice;
    let replace = RwSignal::new(true);
    let chosen = Signal::derive(move || if replace.get() { redacted.clone() } else { plain.clone() });
    (wording::secrets(&secrets).map(|found| checkbox(replace, &found)), chosen)
}

fn checkbox(replace: RwSignal<bool>, found: &str) -> Html {
    let outcome = move || match replace.get() {
        true => " Equal values get equal stand-ins, and your own text stays as it is.",
        false => " Whoever gets this can read them.",
    };
    html! {
        <label class="secrets" class:exposed=move || !replace.get()>
            <input type="checkbox" checked on:change=move |event| replace.set(event_target_checked(&event)) />
            <span><b>"Replace secret values"</b> {prose(found)} {outcome}</span>
        </label>
    }
}
