//! The manifest editor, and the switch to what is left of it.

use driftlens_model::Input;

use super::remainder::remainder;
use crate::components::{Icon, Trimmings, editor, pane};
use crate::dom::prelude::*;
use crate::logic::{marks, wording};
use crate::state::Store;

const HINT: &str = "Paste or drop manifests, as YAML or JSON: kubectl get deployment NAME -o yaml";

/// The live manifests. A scenario file can bring other inputs, which then get a button each.
pub fn manifest_pane() -> Html {
    let store = Store::get();
    let chosen = RwSignal::new(None);
    let inputs = Memo::new(move |_| {
        let scenario = store.work.read().scenario.clone();
        let in_use = |input: &Input| !scenario.text(*input).is_empty() || chosen.get() == Some(*input);
        let inputs: Vec<_> = [Input::Live, Input::Desired, Input::Crds].into_iter().filter(in_use).collect();
        if inputs.is_empty() { vec![Input::Live] } else { inputs }
    });
    let input = Memo::new(move |_| chosen.get().or(inputs.read().first().copied()).unwrap_or(Input::Live));
    let shows_remainder = Memo::new(move |_| store.parts.read().remainder);
    effect(move || {
        if let Some(place) =
            store.revealing.get().map(|reveal| reveal.place).filter(|place| place.input != Input::Rules)
        {
            if place.input != input.get_untracked() {
                chosen.set(Some(place.input));
            }
            if shows_remainder.get_untracked() {
                store.parts.write().remainder = false;
            }
        }
    });

    let choice = move |other: Input| {
        let name = if other == Input::Live { "Live" } else { wording::input_name(other) };
        let pressed = move || (input.get() == other).to_string();
        html! { <button aria-pressed=pressed on:click=move |_| chosen.set(Some(other))>{name}</button> }
    };
    let choices = move || {
        html! {
            <div class="segments" role="group" aria-label="Input">
                {move || inputs.get().into_iter().map(choice).collect::<Html>()}
            </div>
        }
    };
    let tools = html! {
        {when(move || *inputs.read() != [Input::Live], choices)}
        <button
            class="switch"
            role="switch"
            aria-checked=move || shows_remainder.get().to_string()
            on:click=move |_| store.parts.update(|parts| parts.remainder = !parts.remainder)
        >
            "Show what is left"
        </button>
    };
    let body = html! {
        <div class="pane-body" hidden=shows_remainder>{anew(input, |input| editor(input, HINT))}</div>
        {when(move || shows_remainder.get(), move || remainder(input))}
    };
    pane(input, "Manifest", Trimmings { tools, legend: legend(input) }, body)
}

fn legend(input: Memo<Input>) -> Html {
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
            html! { <span class="legend-updates">{updates} " ignored for updates only"</span> }
        });
        html! {
            <button class="legend-erased" title="Go to the next one" disabled={erased == 0} on:click=show_next>
                {wording::count(erased, "field")} " erased" {Icon::Chevron.view()}
            </button>
            {updates}
        }
    };
    html! { <p class="legend" class:stale=store.stale role="status">{move || counts.get().map(legend)}</p> }
}
