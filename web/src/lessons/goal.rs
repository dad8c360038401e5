//! A step's goal as a checklist.

use driftlens_model::Expectation;
use driftlens_model::course::Verdict;
use leptos::prelude::*;

use crate::components::{Icon, prose};

/// Each part of the goal, and whether the work meets it. Once all are met, they make room for what comes next.
pub fn goal(verdict: ReadSignal<Option<Verdict>>) -> impl IntoView {
    let open = Memo::new(move |_| verdict.get().filter(|verdict| !verdict.passed).map(|verdict| verdict.checks));
    move || {
        let checks = open.get()?;
        let score = format!("{} of {}", checks.iter().filter(|check| check.met).count(), checks.len());
        Some(view! {
            <div class="goal">
                <h3>"Goal" <span class="pill">{score}</span></h3>
                <ul>{checks.into_iter().map(check).collect_view()}</ul>
            </div>
        })
    }
}

fn check(Expectation { description, met, instead }: Expectation) -> impl IntoView {
    let (icon, word) = if met { (Icon::Check, "Met: ") } else { (Icon::Pending, "Not met: ") };
    let instead = instead.map(|instead| view! { <span class="hint">{prose(&format!("So far, {instead}"))}</span> });
    view! {
        <li class:met=met>
            {icon.view()}
            <p><span class="spoken">{word}</span> {prose(&description)} {instead}</p>
        </li>
    }
}
