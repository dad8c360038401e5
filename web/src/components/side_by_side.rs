//! A diff in two columns. Where there is no room for two, the old line stands above the new one.

use driftlens_model::{DiffRow, Difference, Piece};

use super::Icon;
use crate::dom::prelude::*;
use crate::logic::wording;

/// The most rows that are drawn.
const MAX_ROWS: usize = 1500;

/// Draws `rows` under two column titles. A row's `difference` is an index into `differences`, which may be empty.
pub fn side_by_side(rows: &[DiffRow], differences: &[Difference], left: &str, right: &str) -> Html {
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
    html! {
        <div class="sides" role="group" aria-label=format!("{left} against {right}") tabindex="0">
            <div class="sides-row sides-titles">
                <div><span class="sign">"−"</span> {left}</div>
                <div><span class="sign">"+"</span> {right}</div>
            </div>
            {drawn}
        </div>
    }
}

fn hidden_label(difference: &Difference) -> Html {
    let rules = wording::rules(&difference.hidden_by);
    let (class, icon, text) = match difference.critical {
        true => ("sides-label critical", Icon::Warning, format!("Critical, and hidden by {rules}")),
        false => ("sides-label", Icon::Note, format!("Hidden by {rules}")),
    };
    html! { <div class=class>{icon.view()} {text}</div> }
}

fn gap(text: String) -> Html {
    html! { <div class="sides-gap">"⋯ " {text}</div> }
}

fn lines(row: &DiffRow, hidden: bool) -> Html {
    let (class, signs) = match (row.changed, hidden) {
        (false, _) => ("sides-row same", ["", ""]),
        (true, false) => ("sides-row changed", ["−", "+"]),
        (true, true) => ("sides-row dimmed", ["−", "+"]),
    };
    html! { <div class=class>{line(&row.left, "old", signs[0])} {line(&row.right, "new", signs[1])}</div> }
}

fn line(pieces: &[Piece], class: &'static str, sign: &'static str) -> Html {
    let (class, sign) = if pieces.is_empty() { ("none", "") } else { (class, sign) };
    let piece = |Piece { text, emphasized }: &Piece| match emphasized {
        true => html! { <mark>{text}</mark> },
        false => text.into_html(),
    };
    let pieces: Vec<_> = pieces.iter().map(piece).collect();
    html! { <div class=class><span class="sign">{sign}</span> <span>{pieces}</span></div> }
}
