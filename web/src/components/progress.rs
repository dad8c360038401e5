//! What the engine is at, for an answer that takes long enough to be waited for.

use driftlens_model::worker::Stage;

use crate::dom::prelude::*;
use crate::state::Store;

/// A label and a bar, which the style sheet holds back for a moment.
pub fn progress(store: Store) -> Html {
    let draw = |stage| {
        let (label, done, total) = match stage {
            Stage::Reading(input) => (format!("Reading {}…", input.key()), None, 1),
            Stage::Resources { done, total } => (format!("Resource {done} of {total}…"), Some(done.to_string()), total),
        };
        html! { <label class="progress">{label} <progress max=total value=done></progress></label> }
    };
    (move || store.stage.get().filter(|_| store.busy.get()).map(draw)).into_html()
}
