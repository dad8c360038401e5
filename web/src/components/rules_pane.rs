//! The rules editor.

use driftlens_model::Input;

use super::{Icon, editor, plain_pane};
use crate::dom::prelude::*;
use crate::state::Store;

const HINT: &str = "Paste an Application or argocd-cm with ignoreDifferences.";

/// The rules, with an offer to clear those that an example left behind.
pub fn rules_pane(title: &'static str) -> Html {
    let store = Store::get();
    let clear = move |_| store.replace("Cleared the rules.".to_owned(), |work| work.edit(Input::Rules, String::new()));
    let offer = move || {
        html! {
            <div class="offer" role="status">
                {Icon::Note.view()}
                <p>"These rules are still the example’s."</p>
                <button class="button small" on:click=clear>"Clear them"</button>
                <button class="button quiet small" on:click=move |_| store.work.write().example_rules = false>
                    "Keep them"
                </button>
            </div>
        }
    };
    let offer = when(move || store.work.read().example_rules, offer);
    plain_pane(Input::Rules, title, html! { {offer} {editor(Input::Rules, HINT)} })
}
