//! A diff in two columns. Where there is no room for two, the old line stands above the new one.

use driftlens_model::{DiffRow, Difference, Piece};
use leptos::prelude::*;

use super::Icon;
use crate::logic::wording;

/// The most rows that are drawn.
const MAX_ROWS: usize = 1500;

/// Draws `rows` under two column titles. A row's `difference` is an index into `differences`, which may be empty.
pub fn side_by_side(rows: &[DiffRow], differences: &[Difference], left: &str, right: &str) -> AnyView {
    let (mut drawn, mut previous) = (Vec::new(), None);
    for row in rows.iter().take(MAX_ROWS) {
        let hidden = row.difference.and_then(|index| differences.get(index)).filter(|it| !it.hidden_by.is_empty());
        drawn.extend(hidden.filter(|_| row.difference != previous).map(hidden_label));
        drawn.push(match row.skipped {
            0 => lines(row, hidden.is_some()),
            skipped => gap(wording::count(skipped, "unchanged line")),
        });
        previous = row.difference;
    }
    if rows.len() > MAX_ROWS {
        drawn.push(gap(format!("{} not drawn", wording::count(rows.len() - MAX_ROWS, "more row"))));
    }
    view! {
        <div class="sides" role="group" aria-label=format!("{left} against {right}") tabindex="0">
            <div class="sides-row sides-titles">
                <div><span class="sign">"−"</span> {left.to_owned()}</div>
                <div><span class="sign">"+"</span> {right.to_owned()}</div>
            </div>
            {drawn}
        </div>
    }
    .into_any()
}

fn hidden_label(difference: &Difference) -> AnyView {
    let rules = wording::rules(&difference.hidden_by);
    let (class, icon, text) = match difference.critical {
        true => ("sides-label critical", Icon::Warning, format!("Critical, and hidden by {rules}")),
        false => ("sides-label", Icon::Note, format!("Hidden by {rules}")),
    };
    view! { <div class=class>{icon.view()} {text}</div> }.into_any()
}

fn gap(text: String) -> AnyView {
    view! { <div class="sides-gap">"⋯ " {text}</div> }.into_any()
}

fn lines(row: &DiffRow, hidden: bool) -> AnyView {
    let (class, signs) = match (row.changed, hidden) {
        (false, _) => ("sides-row same", ["", ""]),
        (true, false) => ("sides-row changed", ["−", "+"]),
        (true, true) => ("sides-row dimmed", ["−", "+"]),
    };
    view! { <div class=class>{line(&row.left, "old", signs[0])} {line(&row.right, "new", signs[1])}</div> }.into_any()
}

fn line(pieces: &[Piece], class: &'static str, sign: &'static str) -> AnyView {
    let (class, sign) = if pieces.is_empty() { ("none", "") } else { (class, sign) };
    let piece = |Piece { text, emphasized }: &Piece| match emphasized {
        true => view! { <mark>{text.clone()}</mark> }.into_any(),
        false => text.clone().into_any(),
    };
    let pieces: Vec<_> = pieces.iter().map(piece).collect();
    view! { <div class=class><span class="sign">{sign}</span> <span>{pieces}</span></div> }.into_any()
}
