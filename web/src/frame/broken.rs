//! What shows where an address cannot be opened.

use crate::components::{Icon, prose};
use crate::dom::prelude::*;
use crate::logic::route::LESSONS;
use crate::state::Store;

/// The reason, and no scenario that could pass for the one that was meant.
pub fn broken(why: String) -> Html {
    let is_embed = Store::get().is_embed();
    let ways_on = (!is_embed).then(|| {
        html! {
            <p class="hint">"Your own saved work is untouched."</p>
            <div class="button-row">
                <a class="button primary" href="#">"Go to the playground"</a>
                <a class="button" href=format!("#{LESSONS}")>"Go to the lessons"</a>
            </div>
        }
    });
    html! {
        <section class="card broken">
            {Icon::Warning.view()}
            <h2>{if is_embed { "This example cannot be shown" } else { "Cannot open this link" }}</h2>
            <p role="alert">{prose(&why)}</p>
            {ways_on}
        </section>
    }
}
