//! When a failed sync is tried again.

use super::parts::{fold, paragraph};
use crate::dom::prelude::*;
use crate::logic::sync::retries::{Retry, Timeline};
use crate::state::Store;

const CAVEAT: &str = "`maxDuration` caps one wait, not the total. The attempts’ own time comes on top.";

/// The card. Its gist is the number of retries and their total time.
pub fn retries(store: Store) -> Html {
    let timeline = move || store.shown().plan.as_ref().map(Timeline::new).unwrap_or_default();
    let body = move || {
        let Timeline { because, retries, rest, .. } = timeline();
        let mut parts = vec![paragraph("", &because)];
        if !retries.is_empty() {
            parts.push(table(retries));
            parts.extend(rest.map(|rest| paragraph("", &rest)));
            parts.push(paragraph("hint", CAVEAT));
        }
        parts.into_html()
    };
    fold("Retries", Memo::new(move |_| timeline().gist), matters, Box::new(body))
}

fn matters(store: Store) -> bool {
    store
        .shown()
        .findings
        .iter()
        .any(|finding| matches!(finding.code.as_str(), "retried-until-defined" | "retry-policy"))
}

fn table(retries: Vec<Retry>) -> Html {
    let percent = |thousandths: u32| format!("{}.{}%", thousandths / 10, thousandths % 10);
    let row = |(index, Retry { wait, documented, after, span: (start, end) }): (usize, Retry)| {
        html! {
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
    let headings = ["Retry", "Real wait", "In the docs", "Since the first failure"];
    html! {
        <table class="sync-retries">
            <thead><tr>{Vec::from(headings.map(|heading| html! { <th scope="col">{heading}</th> }))}</tr></thead>
            <tbody>{retries.into_iter().enumerate().map(row).collect::<Html>()}</tbody>
        </table>
    }
}
