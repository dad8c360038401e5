//! The rules editor.

use driftlens_model::Input;
use leptos::prelude::*;

use super::{Editor, Icon, Pane};
use crate::state::Store;

const HINT: &str = "Paste an Application or argocd-cm with ignoreDifferences.";

/// The rules, with an offer to clear those that an example left behind.
#[component]
pub fn RulesPane() -> impl IntoView {
    let store = Store::get();
    let clear = move |_| store.replace("Cleared the rules.".to_owned(), |work| work.edit(Input::Rules, String::new()));
    view! {
        <Pane input=Input::Rules title="Ignore rules">
            <Show when=move || store.work.read().example_rules>
                <div class="offer" role="status">
                    {Icon::Note.view()}
                    <p>"These rules are still the example’s."</p>
                    <button class="button small" on:click=clear>"Clear them"</button>
                    <button class="button quiet small" on:click=move |_| store.work.write().example_rules = false>
                        "Keep them"
                    </button>
                </div>
            </Show>
            <Editor input=Input::Rules hint=HINT />
        </Pane>
    }
}
