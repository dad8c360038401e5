//! The manifest's editor, and the switch to what is left of it.

use driftlens_model::Input;
use leptos::prelude::*;

use super::remainder::Remainder;
use super::typical::TypicalObjects;
use crate::components::{Glyph, Icon, Switch};
use crate::logic::{marks, wording};
use crate::state::use_store;
use crate::workbench::{InputEditor, InputPane};

const HINT: &str = "Paste or drop manifests, as YAML or JSON: kubectl get deployment NAME -o yaml";

/// The live manifests. Where the scenario has other inputs too, each gets a button.
#[component]
pub fn ManifestPane() -> impl IntoView {
    let store = use_store();
    let chosen = RwSignal::new(None);
    let inputs = Memo::new(move |_| {
        let scenario = store.work.read().scenario.clone();
        let is_in_use = |input: &Input| !scenario.text(*input).is_empty() || chosen.get() == Some(*input);
        [Input::Live, Input::Desired, Input::Crds, Input::Output].into_iter().filter(is_in_use).collect::<Vec<_>>()
    });
    let input = Memo::new(move |_| chosen.get().or(inputs.read().first().copied()).unwrap_or(Input::Live));
    // An editor that the user has emptied must not give way to the next input.
    let keep_input = move |_| chosen.set(Some(input.get()));

    let shows_remainder = Memo::new(move |_| store.parts.read().remainder);
    let show_remainder = move |show| store.want_parts(|parts| parts.remainder = show);

    Effect::new(move || {
        if let Some(reveal) = store.revealing.get()
            && reveal.place.input != Input::Rules
        {
            chosen.set(Some(reveal.place.input));
            show_remainder(false);
        }
    });

    let tools = move || {
        view! {
            <Show when=move || inputs.read().iter().any(|input| *input != Input::Live)>
                <InputChoice inputs input chosen />
            </Show>
            <Switch label="What is left" is_on=shows_remainder on_flip=show_remainder />
        }
    };
    view! {
        <InputPane input title="Manifest" tools legend=move || view! { <Legend input /> }>
            <div class="pane-body" hidden=move || shows_remainder.get() on:focusin=keep_input>
                <For each=move || [input.get()] key=|input| *input let:input>
                    <InputEditor input hint=HINT />
                </For>
                <TypicalObjects />
            </div>
            <Show when=move || shows_remainder.get()>
                <Remainder input />
            </Show>
        </InputPane>
    }
}

#[component]
fn InputChoice(inputs: Memo<Vec<Input>>, input: Memo<Input>, chosen: RwSignal<Option<Input>>) -> impl IntoView {
    view! {
        <div class="segments" role="group" aria-label="Input">
            <For each=move || inputs.get() key=|other| *other let:other>
                <button
                    aria-pressed=move || (input.get() == other).to_string()
                    on:click=move |_| chosen.set(Some(other))
                >
                    {wording::input_name(other, false)}
                </button>
            </For>
        </div>
    }
}

/// How many fields are erased, as a button that leads from one to the next.
#[component]
fn Legend(input: Memo<Input>) -> impl IntoView {
    let store = use_store();
    let count = move |of: fn(&driftlens_model::Side) -> usize| {
        Memo::new(move |_| marks::sides(&store.shown(), input.get()).map(|(_, side)| of(side)).sum::<usize>())
    };
    let resources = count(|_| 1);
    let erased = count(|side| side.erased.len());
    let for_updates = count(|side| marks::updates_only(side).count());
    let visited = StoredValue::new(None);
    let show_next = move |_| {
        visited.set_value(marks::next_erased(&store.shown(), input.get(), visited.get_value()));
        store.reveal(visited.get_value());
    };
    view! {
        <p class="legend" class:stale=move || store.stale.get() role="status">
            <Show when=move || resources.get() != 0>
                <button
                    class="legend-erased"
                    title="Go to the next one"
                    disabled=move || erased.get() == 0
                    on:click=show_next
                >
                    {move || format!("{} erased", wording::count(erased.get(), "field"))}
                    <Icon glyph=Glyph::Chevron />
                </button>
            </Show>
            <Show when=move || for_updates.get() != 0>
                <span class="legend-updates">{move || for_updates.get()} " ignored for updates only"</span>
            </Show>
        </p>
    }
}
