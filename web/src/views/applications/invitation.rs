//! What stands in the list's place while nothing is generated.

use crate::components;
use crate::dom::prelude::*;
use crate::logic::applications::why_none;
use crate::state::Store;

/// The example that shows this view best.
const EXAMPLE: &str = "template-patch";

/// Says why there are no Applications, and offers an example.
pub fn invitation(store: Store) -> Html {
    // Before the engine's first answer nothing is known.
    if store.shown().argocd_version.is_empty() {
        return Html::default();
    }
    let (title, advice) = why_none(&store.work.read().scenario.rules);
    let strip = components::invitation(store, title, advice, Html::default(), EXAMPLE);
    html! { <section class="card" aria-label="Applications">{strip}</section> }
}
