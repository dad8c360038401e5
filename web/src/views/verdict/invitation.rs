//! What stands in the verdict's place while there is no desired.

use driftlens_model::{Input, Place};

use crate::components;
use crate::dom::prelude::*;
use crate::state::{Store, cures};

/// The example that shows this view best.
const EXAMPLE: &str = "out-of-sync";

const DESIRED_START: Place = Place::point(Input::Desired, 1, 1);

/// Says what to paste, and offers the last-applied annotation and an example.
pub fn invitation(store: Store) -> Html {
    let can_fill = store.can_edit(Input::Desired);
    let has_last_applied = Memo::new(move |_| {
        store.shown().resources.iter().flat_map(|resource| &resource.live).any(|live| live.has_last_applied)
    });
    let last_applied = move || {
        let fill = move |_| {
            cures::desired_from_live(store);
            store.reveal(Some(DESIRED_START));
        };
        (can_fill && has_last_applied.get())
            .then(|| html! { <button class="button primary" on:click=fill>"Use last-applied as desired"</button> })
    };
    components::invitation(
        store,
        "Paste what Git holds",
        "With the manifest from Git under Desired and the cluster’s under Live, you get Synced or OutOfSync, and why.",
        last_applied.into_html(),
        EXAMPLE,
    )
}
