//! A step's hints and its solution.

use std::sync::Arc;

use super::text::text;
use crate::components::Icon;
use crate::dom::prelude::*;
use crate::logic::library::Loaded;
use crate::state::{Store, learning};

/// The hints, one more with each click, and the button that fills in the solution.
pub fn help(store: Store, loaded: Arc<Loaded>, index: usize) -> Html {
    let (hints, shown) = (loaded.course.steps[index].hints.clone(), RwSignal::new(0));
    let total = hints.len();
    let hints = hints.iter().enumerate().map(|(number, hint)| {
        html! { <li hidden={move || number >= shown.get()}>{Icon::Bulb.view()} {text(hint)}</li> }
    });
    let label = move || match shown.get() {
        0 => "Show a hint",
        some if some < total => "Another hint",
        _ => "Hide the hints",
    };
    let on_hint = move |_| shown.update(|shown| *shown = (*shown + 1) % (total + 1));
    let on_solution = move |_| learning::show_solution(store, loaded.clone(), index);
    html! {
        <ul class="hints" aria-live="polite">{hints.collect::<Html>()}</ul>
        <div class="button-row">
            <button class="button" hidden={total == 0} on:click=on_hint>{Icon::Bulb.view()} {label}</button>
            <button class="button quiet" hidden=store.is_read_only() on:click=on_solution>"Show the solution"</button>
        </div>
    }
}
