//! The manifest editor, and the switch to what is left of it.

use driftlens_model::Input;
use leptos::prelude::*;

use super::remainder::Remainder;
use crate::components::{Editor, Icon, Pane};
use crate::logic::{marks, wording};
use crate::state::Store;

const HINT: &str = "Paste or drop manifests, as YAML or JSON: kubectl get deployment NAME -o yaml";

/// The live manifests. A scenario file can bring other inputs, which then get a button each.
#[component]
pub fn ManifestPane() -> impl IntoView {
    let store = Store::get();
    let chosen = RwSignal::new(None);
    let inputs = Memo::new(move |_| {
        let scenario = store.work.read().scenario.clone();
        let in_use = |input: &Input| !scenario.text(*input).is_empty() || chosen.get() == Some(*input);
        let inputs: Vec<_> = [Input::Live, Input::Desired, Input::Crds].into_iter().filter(in_use).collect();
        if inputs.is_empty() { vec![Input::Live] } else { inputs }
    });
    let input = Memo::new(move |_| chosen.get().or(inputs.read().first().copied()).unwrap_or(Input::Live));
    let remainder = Memo::new(move |_| store.parts.read().remainder);
    Effect::new(move || {
        if let Some(place) =
            store.revealing.get().map(|reveal| reveal.place).filter(|place| place.input != Input::Rules)
        {
            if place.input != input.get_untracked() {
                chosen.set(Some(place.input));
            }
            if remainder.get_untracked() {
                store.parts.write().remainder = false;
            }
        }
    });

    let choice = move |other: Input| {
        let name = if other == Input::Live { "Live" } else { wording::input_name(other) };
        let pressed = move || (input.get() == other).to_string();
        view! { <button aria-pressed=pressed on:click=move |_| chosen.set(Some(other))>{name}</button> }
    };
    let tools = move || {
        view! {
            <Show when=move || *inputs.read() != [Input::Live]>
                <div class="segments" role="group" aria-label="Input">
                    {move || inputs.get().into_iter().map(choice).collect_view()}
                </div>
            </Show>
            <button
                class="switch"
                role="switch"
                aria-checked=move || remainder.get().to_string()
                on:click=move |_| store.parts.update(|parts| parts.remainder = !parts.remainder)
            >
                "Show what is left"
            </button>
        }
    };
    // Keyed, so that each input gets an editor of its own.
    view! {
        <Pane input title="Manifest" tools legend=move || view! { <Legend input /> }>
            <div class="pane-body" hidden=remainder>
                <For each=move || [input.get()] key=|input| *input let:input><Editor input hint=HINT /></For>
            </div>
            <Show when=move || remainder.get()><Remainder input /></Show>
        </Pane>
    }
}

#[component]
fn Legend(input: Memo<Input>) -> impl IntoView {
    let store = Store::get();
    let counts = Memo::new(move |_| {
        marks::sides(&store.shown(), input.get()).fold(None, |sums, (_, side)| {
            let (erased, updates) = sums.unwrap_or((0, 0));
            Some((erased + side.erased.len(), updates + marks::updates_only(side).count()))
        })
    });
    let visited = StoredValue::new(None);
    let show_next = move |_| {
        visited.set_value(marks::next_erased(&store.shown(), input.get(), visited.get_value()));
        store.reveal(visited.get_value());
    };
    let legend = move |(erased, updates): (usize, usize)| {
        let updates = (updates != 0).then(|| {
            view! { <span class="legend-updates">{updates} " ignored for updates only"</span> }
        });
        view! {
            <button class="legend-erased" title="Go to the next one" disabled={erased == 0} on:click=show_next>
                {wording::count(erased, "field")} " erased" {Icon::Chevron.view()}
            </button>
            {updates}
        }
    };
    view! { <p class="legend" class:stale=store.stale role="status">{move || counts.get().map(legend)}</p> }
}
