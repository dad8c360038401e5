//! What stands in the list's place while nothing is generated.

use driftlens_model::Input;

use crate::components::{Icon, prose};
use crate::dom::prelude::*;
use crate::logic::applications::why_none;
use crate::logic::examples;
use crate::state::{Store, navigation};

/// The example that shows this view best.
const EXAMPLE: &str = "template-patch";

/// Says why there are no Applications, and offers an example.
pub fn invitation(store: Store) -> Html {
    // Before the engine's first answer nothing is known.
    if store.shown().argocd_version.is_empty() {
        return Html::default();
    }
    let (headline, advice) = why_none(&store.work.read().scenario.rules);
    let is_free = store.can_edit(Input::Rules) && !store.is_embed() && !store.screen.read().is_lesson();
    let example = examples::named(EXAMPLE).filter(|_| is_free).map(|example| {
        let open = move |_| navigation::open_as_own(store, "Opened the example.".to_owned(), example.clone());
        html! { <button class="button primary" on:click=open>"Show an example"</button> }
    });
    html! {
        <section class="card verdict-line inviting" aria-label="Applications">
            <span class="verdict-icon">{Icon::Lens.view()}</span>
            <div role="status"><h2>{headline}</h2> <p>{prose(advice)}</p></div>
            {example}
        </section>
    }
}
