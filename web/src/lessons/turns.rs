//! In an embed that has no room for both, the task and the editors take turns.

use driftlens_model::course::Verdict;
use leptos::prelude::*;

use crate::components::{Pill, Tone};

/// A tab for each, and the score, which stays in sight under both.
#[component]
pub fn Turns(shows_task: RwSignal<bool>, verdict: ReadSignal<Option<Verdict>>) -> impl IntoView {
    let tab = move |label: &'static str, is_task: bool| {
        view! {
            <button aria-pressed=move || (shows_task.get() == is_task).to_string() on:click=move |_| shows_task.set(is_task)>
                {label}
            </button>
        }
    };
    let score = |Verdict { passed, checks, .. }| {
        if passed {
            return view! { <Pill text="Goal met" tone=Tone::Pass /> };
        }
        let met = checks.iter().filter(|check| check.met).count();
        view! { <Pill text=format!("Goal: {met} of {}", checks.len()) /> }
    };
    view! {
        <div class="turns">
            <div class="segments" role="group" aria-label="Lesson">{tab("Task", true)} {tab("Solve it", false)}</div>
            <div role="status">{move || verdict.get().map(score)}</div>
        </div>
    }
}
