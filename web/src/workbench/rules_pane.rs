//! The rules' editor.

use driftlens_model::Input;
use leptos::prelude::*;

use super::syntax_reference::SyntaxReference;
use super::{InputEditor, InputPane};
use crate::components::{Glyph, Icon};
use crate::state::use_store;

const HINT: &str = "Paste an Application or argocd-cm with ignoreDifferences.";

/// The rules, with a syntax reference that opens beside them.
#[component]
pub fn RulesPane(title: &'static str) -> impl IntoView {
    let store = use_store();
    let shows_syntax = RwSignal::new(false);
    let tools = move || {
        view! {
            <button
                class="button quiet small terse"
                title="How to write pointers and jq"
                hidden=store.is_read_only()
                aria-expanded=move || shows_syntax.get().to_string()
                on:click=move |_| shows_syntax.set(!shows_syntax.get())
            >
                <Icon glyph=Glyph::Book />
                <span>"Syntax"</span>
            </button>
        }
    };
    view! {
        <InputPane input=Input::Rules title tools>
            <Show when=move || store.work.read().example_rules>
                <ExampleRulesOffer />
            </Show>
            <div class="rules-body">
                <InputEditor input=Input::Rules hint=HINT />
                <Show when=move || shows_syntax.get()>
                    <SyntaxReference />
                </Show>
            </div>
        </InputPane>
    }
}

#[component]
fn ExampleRulesOffer() -> impl IntoView {
    let store = use_store();
    view! {
        <div class="offer" role="status">
            <Icon glyph=Glyph::Note />
            <p>"These rules are still the example’s."</p>
            <button class="button small" on:click=move |_| store.clear_example_rules()>"Clear them"</button>
            <button class="button quiet small" on:click=move |_| store.keep_example_rules()>"Keep them"</button>
        </div>
    }
}
