//! When a failed sync is tried again.

use leptos::prelude::*;

use super::fold::Fold;
use crate::components::Paragraph;
use crate::logic::sync::retries::{self, Retry, Timeline};
use crate::state::use_store;

const CAVEAT: &str = "`maxDuration` caps one wait, not the total. The attempts’ own time comes on top.";

/// The section. Its gist is the number of retries and their total time.
#[component]
pub fn Retries() -> impl IntoView {
    let store = use_store();
    let timeline = Memo::new(move |_| store.shown().plan.as_ref().map(Timeline::new).unwrap_or_default());
    let gist = Memo::new(move |_| timeline.read().gist.clone());
    let matters = Memo::new(move |_| retries::matter(&store.shown()));
    let body = move || {
        let Timeline { because, retries, rest, .. } = timeline.get();
        let has_retries = !retries.is_empty();
        view! {
            <Paragraph text=because />
            {has_retries.then(|| view! { <RetryTable retries /> })}
            {rest.map(|text| view! { <Paragraph text /> })}
            {has_retries.then(|| view! { <Paragraph class="hint" text=CAVEAT /> })}
        }
    };
    view! { <Fold title="Retries" gist matters>{body}</Fold> }
}

#[component]
fn RetryTable(retries: Vec<Retry>) -> impl IntoView {
    let percent = |thousandths: u32| format!("{}.{}%", thousandths / 10, thousandths % 10);
    let row = |(index, Retry { wait, documented, after, span: (start, end) }): (usize, Retry)| {
        view! {
            <tr>
                <th scope="row">{index + 1}</th>
                <td><b>{wait}</b></td>
                <td class="hint">{documented}</td>
                <td class="sync-elapsed">
                    <span>{after}</span>
                    <svg aria-hidden="true">
                        <line x1=percent(start) x2=percent(end) y1="50%" y2="50%" />
                        <circle cx=percent(end) cy="50%" r="5" />
                    </svg>
                </td>
            </tr>
        }
    };
    view! {
        <table class="sync-retries">
            <thead>
                <tr>
                    <th scope="col">"Retry"</th>
                    <th scope="col">"Real wait"</th>
                    <th scope="col">"In the docs"</th>
                    <th scope="col">"Since the first failure"</th>
                </tr>
            </thead>
            <tbody>{retries.into_iter().enumerate().map(row).collect_view()}</tbody>
        </table>
    }
}
