//! A diff in two columns. Where there is no room for two, the old line stands above the new one.

use driftlens_model::{DiffRow, Difference, Piece};
use leptos::prelude::*;

use super::{Glyph, Icon};
use crate::logic::wording;

/// The most rows that are drawn.
const MAX_ROWS: usize = 1500;

/// Draws `rows` under two column titles.
#[component]
pub fn SideBySide(
    rows: Vec<DiffRow>,
    /// What a row's `difference` is an index into.
    #[prop(optional)]
    differences: Vec<Difference>,
    left: &'static str,
    right: &'static str,
) -> impl IntoView {
    let not_drawn = rows.len().saturating_sub(MAX_ROWS);
    let mut drawn = Vec::new();
    let mut previous = None;
    for row in rows.into_iter().take(MAX_ROWS) {
        let difference = row.difference.and_then(|index| differences.get(index));
        let hidden = difference.filter(|difference| !difference.hidden_by.is_empty());
        if let Some(difference) = hidden
            && row.difference != previous
        {
            drawn.push(view! { <HiddenLabel difference=difference.clone() /> }.into_any());
        }
        previous = row.difference;
        drawn.push(match row.skipped {
            0 => view! { <Row row is_hidden=hidden.is_some() /> }.into_any(),
            skipped => view! { <Gap text=wording::count(skipped, "unchanged line") /> }.into_any(),
        });
    }
    if not_drawn != 0 {
        drawn.push(view! { <Gap text=format!("{} not drawn", wording::count(not_drawn, "more row")) /> }.into_any());
    }
    view! {
        <div class="sides" role="group" aria-label=format!("{left} against {right}")>
            <div class="sides-row sides-titles">
                <div><span class="sign">"−"</span> {left}</div>
                <div><span class="sign">"+"</span> {right}</div>
            </div>
            {drawn}
        </div>
    }
}

#[component]
fn HiddenLabel(difference: Difference) -> impl IntoView {
    let rules = wording::rules(&difference.hidden_by);
    let is_critical = difference.critical;
    view! {
        <div class="sides-label" class:critical=is_critical>
            <Icon glyph=if is_critical { Glyph::Warning } else { Glyph::Note } />
            {if is_critical { format!("Critical, and hidden by {rules}") } else { format!("Hidden by {rules}") }}
        </div>
    }
}

#[component]
fn Gap(text: String) -> impl IntoView {
    view! { <div class="sides-gap">"⋯ " {text}</div> }
}

#[component]
fn Row(row: DiffRow, is_hidden: bool) -> impl IntoView {
    let class = if !row.changed {
        "sides-row same"
    } else if is_hidden {
        "sides-row dimmed"
    } else {
        "sides-row changed"
    };
    view! {
        <div class=class>
            <Line pieces=row.left class="old" sign=if row.changed { "−" } else { "" } />
            <Line pieces=row.right class="new" sign=if row.changed { "+" } else { "" } />
        </div>
    }
}

#[component]
fn Line(pieces: Vec<Piece>, class: &'static str, sign: &'static str) -> impl IntoView {
    let is_missing = pieces.is_empty();
    let piece = |Piece { text, emphasized }| {
        if emphasized { view! { <mark>{text}</mark> }.into_any() } else { text.into_any() }
    };
    view! {
        <div class=if is_missing { "none" } else { class }>
            <span class="sign">{if is_missing { "" } else { sign }}</span>
            <span>{pieces.into_iter().map(piece).collect_view()}</span>
        </div>
    }
}
