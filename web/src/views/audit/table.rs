//! One row for each rule as it is written.

use std::sync::Arc;

use driftlens_model::audit::{AuditReport, RuleRow, Verdict};
use leptos::prelude::*;

use super::places::{OnOpen, Places, breaking_at_slashes, tone_of};
use crate::components::{Glyph, Icon, Paragraph, Pill, ShowMore, Tone};
use crate::logic::audit::{self, Column};
use crate::logic::wording;
use crate::state::use_store;

/// The first `limit` rules, in the order that the user has chosen.
#[component]
pub fn RuleTable(report: Arc<AuditReport>, limit: RwSignal<usize>, on_open: OnOpen) -> impl IntoView {
    let order = use_store().audit.order;
    let total = report.rules.len();
    let rows = move || {
        let indices = order.get().of(&report.rules).into_iter().take(limit.get());
        indices.map(|index| row_view(&report.rules[index], on_open)).collect_view()
    };
    let heading = move |column: Column| {
        let direction = move || {
            let order = order.get();
            (order.column == column).then_some(if order.is_descending { "descending" } else { "ascending" })
        };
        view! {
            <th scope="col" aria-sort=direction>
                <button on:click=move |_| order.set(order.get().after_click(column))>
                    {column.label()} <Icon glyph=Glyph::Chevron />
                </button>
            </th>
        }
    };
    view! {
        <section class="card audit-rules" aria-label="Rules" hidden=total == 0>
            <table>
                <thead><tr>{Column::ALL.into_iter().map(heading).collect_view()}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
            <ShowMore left=Signal::derive(move || total.saturating_sub(limit.get())) limit />
        </section>
    }
}

fn row_view(row: &RuleRow, on_open: OnOpen) -> AnyView {
    let tone = match tone_of(row.level()) {
        Tone::Plain if row.verdict == Verdict::Ok => Tone::Pass,
        tone => tone,
    };
    let worst = row.places.iter().min_by_key(|place| place.level).map(|place| (place.file.clone(), place.line));
    let open = move |_| {
        if let Some(target) = worst.clone() {
            on_open.run(target);
        }
    };
    let text = if row.text.is_empty() { "\"\"".to_owned() } else { wording::without_middle(&row.text) };
    let selector = breaking_at_slashes(&row.selector.to_string());
    view! {
        <tr>
            <td><Pill text=row.verdict.to_string() tone /></td>
            <td>
                <button class="link" title="Open in the playground" on:click=open>
                    <code>{text}</code>
                </button>
                <Paragraph class="hint" text=row.message.clone() />
            </td>
            <td>{selector} <p class="hint">{audit::traits(row)}</p></td>
            <td>{wording::count(row.apps.len(), "app")} <p class="hint">{wording::list(row.apps.clone())}</p></td>
            <td><Places places=row.places.clone() on_open=Some(on_open) /></td>
        </tr>
    }
    .into_any()
}
