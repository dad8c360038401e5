//! A step's goal as a checklist.

use driftlens_model::Expectation;
use leptos::prelude::*;

use crate::components::{Glyph, Icon, Prose};

/// Each part of the goal, and whether the work meets it.
#[component]
pub fn Goal(checks: Vec<Expectation>) -> impl IntoView {
    let score = format!("{} of {}", checks.iter().filter(|check| check.met).count(), checks.len());
    view! {
        <div class="goal">
            <h3>"Goal" <span class="pill">{score}</span></h3>
            <ul>{checks.into_iter().map(|check| view! { <Check check /> }).collect_view()}</ul>
        </div>
    }
}

#[component]
fn Check(check: Expectation) -> impl IntoView {
    let Expectation { description, met, instead } = check;
    view! {
        <li class:met=met>
            <Icon glyph=if met { Glyph::Check } else { Glyph::Pending } />
            <p>
                <span class="spoken">{if met { "Met: " } else { "Not met: " }}</span>
                <Prose text=description />
                {instead.map(|instead| view! { <span class="hint"><Prose text=format!("So far, {instead}") /></span> })}
            </p>
        </li>
    }
}
