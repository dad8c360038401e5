//! The upgrade report on a scenario or a folder. It is worked out only while its dialog is open.

use driftlens_model::upgrade::{Unjudged, UpgradeChange, UpgradeCure, UpgradeEffect, UpgradeOutcome, UpgradeSubject};
use driftlens_model::worker::Stage;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::cure_card::{CureCard, button_label};
use crate::components::{Caveat, Dialog, Glyph, Headline, Icon, Paragraph, Pill, Prose, ShowMore, Tone, VersionSelect};
use crate::logic::{releases, wording};
use crate::state::{Store, Upgrade, use_store};

const TITLE: &str = "Check an upgrade";
const APPLIED: &str = "The cure is made here, and Undo takes it back. Make the same change in Git.";
/// How many changes, and how many items of a list, show at first.
const FIRST_SHOWN: usize = 10;

/// Opens the dialog for someone who runs this version.
#[component]
pub fn UpgradeButton(#[prop(into)] version: Signal<String>, class: &'static str) -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <button class=class aria-haspopup="dialog" on:click=move |_| is_open.set(true)>{TITLE}</button>
        <Show when=move || is_open.get()>
            <Dialog title=TITLE on_close=move |()| is_open.set(false)>
                <Question start=releases::upgrade_start(&version.get_untracked()) />
            </Dialog>
        </Show>
    }
}

/// The two releases, and the report for them. It is asked for again after a cure.
#[component]
fn Question(start: String) -> impl IntoView {
    let store = use_store();
    let from = RwSignal::new(start);
    let to = RwSignal::new(releases::newest());
    let answer = RwSignal::new(None);
    let times_asked = StoredValue::new(0_u32);
    Effect::new(move || {
        store.work.track();
        let asking = store.upgrade(from.get(), to.get());
        let turn = times_asked.get_value() + 1;
        times_asked.set_value(turn);
        answer.set(None);
        spawn_local(async move {
            let result = asking.await;
            if times_asked.try_get_value() == Some(turn) {
                answer.set(Some(result));
            }
        });
    });
    let at_opening = store.scenario();
    let is_unchanged = move || store.work.read().scenario == at_opening;
    let progress = move || match store.stage.get() {
        Some(Stage::Documents { done, total }) => format!("Running both releases: {done} of {total} documents…"),
        _ => "Running both releases…".to_owned(),
    };
    let shown = move || match answer.get() {
        None => view! { <p class="hint">{progress}</p> }.into_any(),
        Some(Err(error)) => view! { <Caveat text=error.to_string() alert=true /> }.into_any(),
        Some(Ok(upgrade)) => view! { <Outcome upgrade /> }.into_any(),
    };
    view! {
        <div class="upgrade">
            <div class="button-row">
                <VersionSelect label="From Argo CD" chosen=from on_choose=move |version| from.set(version) />
                <VersionSelect label="to" chosen=to on_choose=move |version| to.set(version) />
            </div>
            <p class="hint" hidden=is_unchanged>{APPLIED}</p>
            {shown}
        </div>
    }
}

#[component]
fn Outcome(upgrade: Upgrade) -> impl IntoView {
    let Upgrade { report, files } = upgrade;
    let tone = match report.outcome {
        UpgradeOutcome::NoWorse => Tone::Pass,
        UpgradeOutcome::Undecided => Tone::Warning,
        UpgradeOutcome::Worse => Tone::Fail,
    };
    let total = report.changes.len();
    let counted = format!("{} from {} to {}.", wording::count(total, "change"), report.from, report.to);
    let limit = RwSignal::new(FIRST_SHOWN);
    let changes = move || {
        report.changes.iter().take(limit.get()).map(|change| change_view(change.clone(), &files)).collect_view()
    };
    let unjudged = report.unjudged.into_iter().map(|Unjudged { application, reason }| match application {
        Some(name) => format!("`{name}`: {reason}"),
        None => reason,
    });
    view! {
        <Headline title=report.outcome.sentence() sentences=vec![counted] tone />
        {changes}
        <ShowMore left=Signal::derive(move || total.saturating_sub(limit.get())) limit />
        <Sentences title="Not judged" sentences=unjudged.collect() />
        <Sentences title="What was assumed" sentences=report.assumptions />
    }
}

fn change_view(change: UpgradeChange, files: &[String]) -> AnyView {
    let UpgradeChange { effect, title, application, subjects, reasons, cures, .. } = change;
    let tone = match effect {
        UpgradeEffect::Worse => Tone::Fail,
        UpgradeEffect::Different => Tone::Plain,
        UpgradeEffect::Better => Tone::Pass,
    };
    let title = match application {
        Some(name) => format!("{title}, in `{name}`"),
        None => title,
    };
    let subjects = subjects.into_iter().map(|subject| subject_sentence(subject, files)).collect();
    let reasons = reasons.into_iter().map(|reason| {
        view! { <Paragraph class="hint" text=format!("Since {}: {}", reason.since, reason.summary) /> }
    });
    let card = |UpgradeCure { cure, timing }| {
        view! { <CureCard button=button_label(&cure) cure apply=Store::apply_upgrade_cure timing=timing.phrase() /> }
    };
    let mut cures = cures.into_iter().map(card);
    let first = cures.next().map(|first| view! { <ol class="cures" aria-label="Recommended cure">{first}</ol> });
    let others = wording::count(cures.len(), "other cure");
    let has_others = cures.len() != 0;
    view! {
        <div class="upgrade-change">
            <h3><Pill text=effect.word() tone /> " " <Prose text=title /></h3>
            <SentenceList sentences=subjects />
            {reasons.collect_view()}
            {first}
            <details class="other-cures" hidden=!has_others>
                <summary><Icon glyph=Glyph::Chevron /> {others}</summary>
                <ol class="cures" aria-label="Other cures">{cures.collect_view()}</ol>
            </details>
        </div>
    }
    .into_any()
}

fn subject_sentence(UpgradeSubject { name, place, detail, fields }: UpgradeSubject, files: &[String]) -> String {
    let mut sentence = name;
    if let Some(place) = place {
        let location = match place.file.and_then(|id| files.get(id.0 as usize)) {
            Some(file) => format!("{file}:{}", place.line),
            None => wording::location(place, false),
        };
        sentence += &format!(" ({location})");
    }
    sentence.push('.');
    for more in fields.into_iter().map(|field| field + ".").chain(detail) {
        sentence += &format!(" {more}");
    }
    sentence
}

#[component]
fn Sentences(title: &'static str, sentences: Vec<String>) -> impl IntoView {
    let is_empty = sentences.is_empty();
    view! { <div class="sentences" hidden=is_empty><h3>{title}</h3> <SentenceList sentences /></div> }
}

#[component]
fn SentenceList(sentences: Vec<String>) -> impl IntoView {
    let limit = RwSignal::new(FIRST_SHOWN);
    let total = sentences.len();
    let item = |text: String| view! { <li><Paragraph text /></li> };
    view! {
        <ul>{move || sentences.iter().take(limit.get()).cloned().map(item).collect_view()}</ul>
        <ShowMore left=Signal::derive(move || total.saturating_sub(limit.get())) limit factor=5 />
    }
}
