//! A step's hints and its solution.

use std::sync::Arc;

use leptos::prelude::*;

use super::text::LessonText;
use crate::components::{Glyph, Icon};
use crate::logic::library::LoadedCourse;
use crate::state::use_store;

/// The hints, one more with each click, and the button that fills in the solution.
#[component]
pub fn Help(loaded: Arc<LoadedCourse>, index: usize) -> impl IntoView {
    let store = use_store();
    let hints = StoredValue::new(loaded.course.steps[index].hints.clone());
    let total = hints.read_value().len();
    let shown = RwSignal::new(0);
    let label = move || match shown.get() {
        0 => "Show a hint",
        some if some < total => "Another hint",
        _ => "Hide the hints",
    };
    let next_hint = move |_| shown.set((shown.get() + 1) % (total + 1));
    let show_solution = move |_| store.show_solution(&loaded.course, &loaded.course.steps[index]);
    view! {
        <ul class="hints" aria-live="polite">
            <For each=move || 0..shown.get() key=|number| *number let:number>
                <li><Icon glyph=Glyph::Bulb /> <LessonText blocks=hints.read_value()[number].clone() /></li>
            </For>
        </ul>
        <div class="button-row">
            <button class="button" hidden=total == 0 on:click=next_hint><Icon glyph=Glyph::Bulb /> {label}</button>
            <button class="button quiet" hidden=store.is_read_only() on:click=show_solution>"Show the solution"</button>
        </div>
    }
}
