//! The strip in which a view gives its answer, or says what to paste to get one.

use driftlens_model::Input;

use super::{Icon, prose};
use crate::dom::prelude::*;
use crate::logic::examples;
use crate::state::{Store, navigation};

/// An icon, a title with sentences below it, and something at the end. The tone is a CSS class.
pub fn headline(tone: &str, icon: Icon, title: &str, sentences: &[&str], end: Option<Html>) -> Html {
    html! {
        <div class=format!("headline {tone}")>
            <span class="headline-icon">{icon.view()}</span>
            <div role="status">
                <h2>{prose(title)}</h2>
                {sentences.iter().map(|sentence| html! { <p>{prose(sentence)}</p> }).collect::<Html>()}
            </div>
            {end}
        </div>
    }
}

/// Says what to paste. It offers the example, after any better first step, where the work is the user's to replace.
pub fn invitation(store: Store, title: &str, sentence: &str, first_step: Html, example: &str) -> Html {
    let can_edit = Input::ALL.into_iter().all(|input| store.can_edit(input));
    let is_free = can_edit && !store.is_embed() && !store.screen.read_untracked().is_lesson();
    let example = examples::named(example).filter(|_| is_free).map(|example| {
        let open = move |_| navigation::open_as_own(store, format!("Opened “{}”.", example.title), example.clone());
        html! { <button class="button primary" on:click=open>"Show an example"</button> }
    });
    let buttons = html! { <div class="button-row">{first_step} {example}</div> };
    headline("inviting", Icon::Lens, title, &[sentence], Some(buttons))
}
