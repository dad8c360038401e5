//! The app's status, with the rules and without them, or what to paste to get one.

use driftlens_model::{Input, SyncStatus};
use leptos::prelude::*;

use super::app_cure::{AppCureButton, AppCureDialog};
use super::detail::WithoutRules;
use super::difference::Values;
use crate::components::{Glyph, Headline, Icon, Invitation, PasteBoxButton};
use crate::logic::output_summary::OutputSummary;
use crate::logic::view_name::ViewName;
use crate::logic::{names, verdict, wording};
use crate::state::use_store;
use crate::views::focus::Focused;

const WHAT_TO_PASTE: &str =
    "With the manifest from Git under Desired and the cluster’s under Live, you get Synced or OutOfSync, and why.";

const ONLY_TEXT: &str = "Without desired and live, no cure can be verified.";

/// The strip above the differences.
#[component]
pub fn Answer(lacks_desired: Memo<bool>) -> impl IntoView {
    let store = use_store();
    let shows_app_cure = RwSignal::new(false);
    view! {
        <section class="card answer verdict" class:stale=move || store.stale.get() aria-label="Verdict">
            <Show when=move || !lacks_desired.get() fallback=WithoutDesired>
                <Status shows_app_cure />
                <HiddenDrift />
            </Show>
        </section>
        <AppCureDialog is_open=shows_app_cure />
    }
}

#[component]
fn WithoutDesired() -> impl IntoView {
    let store = use_store();
    let has_output = Memo::new(move |_| !store.work.read().scenario.output.trim().is_empty());
    view! { <Show when=move || has_output.get() fallback=PasteDesired><FromOutput /></Show> }
}

/// What printed text shows by itself.
#[component]
fn FromOutput() -> impl IntoView {
    let store = use_store();
    let summary = Memo::new(move |_| {
        let report = store.shown();
        let has_answer = !report.argocd_version.is_empty();
        has_answer.then(|| OutputSummary::new(&report))
    });
    move || match summary.get() {
        Some(OutputSummary { title, sentence, severity }) => view! {
            <Headline tone=severity title sentences=vec![format!("{sentence} {ONLY_TEXT}")]>
                <div class="headline-actions"><PasteBoxButton label="Add desired and live" class="button small" /></div>
            </Headline>
        }
        .into_any(),
        None => view! { <Headline title="Reading the text…" /> }.into_any(),
    }
}

#[component]
fn PasteDesired() -> impl IntoView {
    let store = use_store();
    let has_last_applied =
        move || store.shown().resources.iter().flat_map(|resource| &resource.live).any(|live| live.has_last_applied);
    view! {
        <Invitation of=ViewName::Verdict title="Paste what Git holds" sentence=WHAT_TO_PASTE>
            <Show when=move || store.can_edit(Input::Desired) && has_last_applied()>
                <button class="button primary" on:click=move |_| store.use_last_applied_as_desired()>
                    "Use last-applied as desired"
                </button>
            </Show>
        </Invitation>
    }
}

#[component]
fn Status(shows_app_cure: RwSignal<bool>) -> impl IntoView {
    let store = use_store();
    let has_cause = Memo::new(move |_| verdict::count_out_of_sync(&store.shown()) != 0);
    let status = Memo::new(move |_| {
        let report = store.shown();
        let app = report.app.as_ref()?;
        Some((app.status, app.status_without_rules, verdict::explanation(&report, app)))
    });
    move || match status.get() {
        Some((status, without_rules, explanation)) => view! {
            <Headline class="large" tone=status title=status.to_string() sentences=vec![explanation]>
                <WithoutRules status=without_rules />
                <Show when=move || has_cause.get() && status != SyncStatus::Synced>
                    <div class="headline-actions"><AppCureButton is_open=shows_app_cure /></div>
                </Show>
            </Headline>
        }
        .into_any(),
        None if store.busy.get() => view! { <Headline title="Comparing…" /> }.into_any(),
        None => {
            let sentences = vec!["Desired has no manifest that can be read.".to_owned()];
            view! { <Headline title="No verdict yet" sentences /> }.into_any()
        }
    }
}

/// A critical change that a rule hides is worse than any status.
#[component]
fn HiddenDrift() -> impl IntoView {
    let store = use_store();
    let focused: Focused = expect_context();
    let drift = Memo::new(move |_| {
        let report = store.shown();
        let (index, first) = verdict::hidden_drift(&report).next()?;
        let name = names::of_resource(&report, &report.resources[index]);
        Some((index, name, first.clone(), verdict::hidden_drift(&report).count()))
    });
    move || {
        let (index, name, difference, count) = drift.get()?;
        let title = match count {
            1 => format!("A critical change is hidden by {}. ", wording::rules(&difference.hidden_by)),
            _ => format!("{count} critical changes are hidden by rules. "),
        };
        let whereabouts = format!("{} {name}: ", if count == 1 { "In" } else { "The first is in" });
        let place = difference.live_place.or(difference.desired_place);
        let show = move |_| {
            focused.choose(index);
            store.reveal(place);
        };
        Some(view! {
            <div class="drift">
                <Icon glyph=Glyph::Warning />
                <div>
                    <p role="status"><b>{title}</b> {whereabouts} <code>{difference.field}</code></p>
                    <Values live=difference.live predicted=difference.predicted />
                </div>
                <button class="button small" on:click=show>"Show the line"</button>
            </div>
        })
    }
}
