//! What an audit reports besides its rules.

use std::sync::Arc;

use driftlens_model::audit::{AuditPlace, AuditReport, Level};
use leptos::prelude::*;

use super::places::{OnOpen, Places, tone_of};
use crate::components::{Paragraph, Pill, ShowMore};
use crate::logic::wording;

const FIRST_ITEMS: usize = 10;

#[derive(Clone)]
struct Item {
    label: String,
    level: Level,
    text: String,
    places: Vec<AuditPlace>,
}

/// The other findings, the skipped files and the `compare-options` annotations.
#[component]
pub fn OtherResults(report: Arc<AuditReport>, on_open: OnOpen) -> impl IntoView {
    view! {
        <List title="Other findings" items=findings(&report) on_open=Some(on_open) />
        <List title="Skipped files" items=skipped(&report) on_open=None />
        <List title="compare-options annotations" items=compare_options(&report) on_open=None />
    }
}

fn findings(report: &AuditReport) -> Vec<Item> {
    let items = report.findings.iter().map(|finding| {
        let apps = wording::list(finding.apps.clone()).map(|apps| format!(" In {apps}.")).unwrap_or_default();
        let text = format!("{}{apps}", finding.message);
        Item { label: finding.code.clone(), level: finding.level(), text, places: finding.places.clone() }
    });
    items.collect()
}

/// Files with one reason stand together, so that a thousand templates do not hide one unreadable folder.
fn skipped(report: &AuditReport) -> Vec<Item> {
    let mut files = Vec::from_iter(&report.skipped);
    files.sort_unstable_by_key(|file| (file.level, &file.reason, &file.file));
    let groups = files.chunk_by(|left, right| left.level == right.level && left.reason == right.reason);
    let items = groups.map(|group| {
        let level = group[0].level;
        let places = group.iter().map(|it| AuditPlace {
            file: it.file.clone(),
            line: it.line,
            column: 1,
            level,
            accepted: None,
        });
        let label = if group[0].has_unchecked_rules { "unchecked-rules" } else { "skipped" };
        Item { label: label.to_owned(), level, text: group[0].reason.clone(), places: places.collect() }
    });
    items.collect()
}

fn compare_options(report: &AuditReport) -> Vec<Item> {
    let items = report.compare_options.iter().map(|option| Item {
        label: wording::count(option.places.len(), "place"),
        level: Level::Allow,
        text: format!("`{}`", option.text),
        places: option.places.clone(),
    });
    items.collect()
}

#[component]
fn List(title: &'static str, items: Vec<Item>, on_open: Option<OnOpen>) -> impl IntoView {
    let limit = RwSignal::new(FIRST_ITEMS);
    let total = items.len();
    let item = move |Item { label, level, text, places }| {
        view! {
            <li>
                <div><Pill text=label tone=tone_of(level) /></div>
                <Paragraph text />
                <div><Places places on_open /></div>
            </li>
        }
    };
    view! {
        <section class="card audit-list" aria-label=title hidden=total == 0>
            <div class="card-head"><h2>{title}</h2></div>
            <ul>{move || items.iter().take(limit.get()).cloned().map(item).collect_view()}</ul>
            <ShowMore left=Signal::derive(move || total.saturating_sub(limit.get())) limit factor=5 />
        </section>
    }
}
