//! A step's goal as a checklist.

use driftlens_model::Expectation;
use driftlens_model::course::Verdict;

use crate::components::{Icon, prose};
use crate::dom::prelude::*;

/// Each part of the goal, and whether the work meets it. Once all are met, they make room for what comes next.
pub fn goal(verdict: ReadSignal<Option<Verdict>>) -> Html {
    let open = Memo::new(move |_| verdict.get().filter(|verdict| !verdict.passed).map(|verdict| verdict.checks));
    let draw = move || {
        let checks = open.get()?;
        let score = format!("{} of {}", checks.iter().filter(|check| check.met).count(), checks.len());
        Some(html! {
        <div class="goal">
            <h3>"Goal" <span class="pill">{score}</span></h3>
            <ul>{checks.into_iter().map(check).collect::<Html>()}</ul>
        </div>})
    };
    draw.into_html()
}

fn check(Expectation { description, met, instead }: Expectation) -> Html {
    let (icon, word) = if met { (Icon::Check, "Met: ") } else { (Icon::Pending, "Not met: ") };
    let instead = instead.map(|instead| html! { <span class="hint">{prose(&format!("So far, {instead}"))}</span> });
    html! {
        <li class:met=met>
            {icon.view()}
            <p><span class="spoken">{word}</span> {prose(&description)} {instead}</p>
        </li>
    }
}
