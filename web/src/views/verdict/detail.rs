//! One resource: its status, its differences by their cause, and its diff.

use driftlens_model::{Comparison, ResourceRole, SyncStatus};
use leptos::prelude::*;

use super::diagnosis::DiagnosisItem;
use super::difference::DifferenceList;
use crate::components::{Caveat, Glyph, Paragraph, Pill, SideBySide, StatusBadge, Tone};
use crate::logic::{names, verdict};
use crate::state::use_store;

/// The resource at an index.
#[component]
pub fn Detail(index: usize) -> impl IntoView {
    let store = use_store();
    let comparison = Memo::new(move |_| store.shown().resources.get(index)?.comparison.clone());
    let name = Memo::new(move |_| {
        let report = store.shown();
        report.resources.get(index).map(|resource| names::of_resource(&report, resource))
    });
    let causes = Memo::new(move |_| comparison.read().as_ref().map_or(0, |it| it.diagnoses.len()));
    let differences = Memo::new(move |_| comparison.read().as_ref().map(verdict::undiagnosed).unwrap_or_default());
    // Of a resource that only printed text names, the strategy is not known.
    let is_pasted = Memo::new(move |_| store.shown().resources.get(index).is_some_and(|it| it.desired.is_some()));
    let without_rules = move || {
        let Comparison { status, status_without_rules, .. } = comparison.get()?;
        // With one resource, the answer above says the same.
        let is_news = status_without_rules != status && store.shown().resources.len() > 1;
        if is_news { status_without_rules } else { None }
    };
    view! {
        <section class="resource-detail" aria-label="Differences">
            <div class="detail-head">
                <h3>{move || name.get()}</h3>
                <Badges index />
                {move || without_rules().map(|status| view! { <WithoutRules status /> })}
            </div>
            {move || comparison.get().and_then(note).map(|text| view! { <Paragraph class="card-note" text /> })}
            <For each=move || 0..causes.get() key=|at| *at let:at>
                <DiagnosisItem resource=index at comparison />
            </For>
            <DifferenceList differences />
            {move || comparison.get().map(|comparison| view! { <Diff comparison /> })}
            <Show when=move || is_pasted.get()>
                {move || comparison.get().map(|comparison| view! { <StrategyNotes comparison /> })}
            </Show>
        </section>
    }
}

fn note(comparison: Comparison) -> Option<String> {
    if comparison.note.is_none() && comparison.status == Some(SyncStatus::Synced) && comparison.differences.is_empty() {
        return Some("A sync would change nothing that Argo CD compares.".to_owned());
    }
    comparison.note
}

/// The status that Argo CD's built-in rules alone give.
#[component]
pub fn WithoutRules(status: SyncStatus) -> impl IntoView {
    view! { <p class="without-rules">"Without your rules " <StatusBadge status /></p> }
}

/// A resource's status, and its standing unless that is the usual one or in doubt.
#[component]
fn Badges(index: usize) -> impl IntoView {
    let store = use_store();
    let facts =
        Memo::new(move |_| store.shown().resources.get(index)?.comparison.as_ref().map(|it| (it.status, it.standing)));
    move || {
        let (status, standing) = facts.get()?;
        let names_standing = standing != ResourceRole::Compared && status != Some(SyncStatus::Unknown);
        Some(view! {
            {status.map(|status| view! { <StatusBadge status /> })}
            {names_standing.then(|| view! { <Pill text=standing.word() /> })}
        })
    }
}

/// What the list says about a resource: its first cause, what the rules hide of it, and its [`Badges`].
#[component]
pub fn ListBadges(index: usize) -> impl IntoView {
    let store = use_store();
    let hidden = Memo::new(move |_| {
        let report = store.shown();
        let differences = verdict::differences(report.resources.get(index)?);
        match differences.iter().filter(|difference| !difference.hidden_by.is_empty()).count() {
            0 => None,
            _ if differences.iter().any(verdict::is_hidden_drift) => {
                Some(("critical change hidden".into(), Tone::Fail))
            }
            count => Some((format!("{count} hidden"), Tone::Plain)),
        }
    });
    let cause = Memo::new(move |_| {
        let report = store.shown();
        report.resources.get(index)?.comparison.as_ref()?.diagnoses.first().map(|diagnosis| diagnosis.cause.label())
    });
    view! {
        {move || cause.get().map(|label| view! { <span class="listed-cause">{label}</span> " " })}
        {move || hidden.get().map(|(text, tone)| view! { <Pill text tone /> })}
        <Badges index />
    }
}

#[component]
fn Diff(comparison: Comparison) -> impl IntoView {
    let rows = comparison.rows.filter(|rows| rows.iter().any(|row| row.changed))?;
    let right = if comparison.standing == ResourceRole::Compared { "With Git applied" } else { "In Git" };
    Some(view! { <SideBySide rows differences=comparison.differences left="Live" right /> })
}

/// Names the strategy, and each other one that would give another verdict.
#[component]
fn StrategyNotes(comparison: Comparison) -> impl IntoView {
    if comparison.standing != ResourceRole::Compared {
        return None;
    }
    let chosen = format!("Compared by the {}. {}", comparison.strategy.name(), comparison.strategy_because);
    let dissenters = comparison.alternatives.into_iter().filter(|other| Some(other.status) != comparison.status);
    let dissent = dissenters.map(|other| {
        let text = format!("The {} would say {}. {}", other.strategy.name(), other.status, other.how);
        view! { <Caveat glyph=Glyph::Bulb text /> }
    });
    Some(view! { <div class="strategy"><Caveat glyph=Glyph::Note text=chosen /> {dissent.collect_view()}</div> })
}
