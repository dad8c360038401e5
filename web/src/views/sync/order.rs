//! The picture of phases and waves.

use driftlens_model::{Action, Phase, PlanStep, StepKind};
use leptos::prelude::*;

use crate::components::{Paragraph, Pill, ShowMore, Tone};
use crate::logic::names;
use crate::logic::sync::waves;
use crate::state::use_store;

/// How many steps of a wave show at first.
const PAGE: usize = 24;

/// The order of the manifests as they are written.
#[component]
pub fn Order() -> impl IntoView {
    let store = use_store();
    let steps = Memo::new(move |_| store.shown().plan.as_ref().map(|plan| plan.steps.clone()).unwrap_or_default());
    view! {
        <section class="sync-body" aria-label="Order">
            <p class="hint">"By phase, wave, kind and name. A wave starts when the one before it is healthy."</p>
            <Phases steps />
        </section>
    }
}

/// The phases in their order, each with its waves.
#[component]
pub fn Phases(steps: Memo<Vec<PlanStep>>) -> impl IntoView {
    let limit = RwSignal::new(PAGE);
    let phase = move |(phase, steps): (Phase, &[PlanStep])| {
        let (name, when) = waves::about(phase);
        let last_wave = steps.last().map(|step| step.wave);
        let wave = |(wave, steps): (i64, &[PlanStep])| {
            let is_unawaited = Some(wave) != last_wave && waves::is_unawaited(steps);
            let shown = steps[..steps.len().min(limit.get())].to_vec();
            let left = steps.len() - shown.len();
            view! { <Wave wave shown left is_unawaited limit /> }
        };
        view! {
            <li class:on-failure=phase == Phase::SyncFail>
                <h3>{name} " " <span class="hint">{when}</span></h3>
                <ul class="sync-waves">{waves::waves(steps).map(wave).collect_view()}</ul>
            </li>
        }
    };
    view! { <ul class="sync-phases">{move || waves::phases(&steps.get()).map(phase).collect_view()}</ul> }
}

#[component]
fn Wave(wave: i64, shown: Vec<PlanStep>, left: usize, is_unawaited: bool, limit: RwSignal<usize>) -> impl IntoView {
    view! {
        <li>
            <h4>{format!("Wave {wave}")}</h4>
            <ul class="sync-steps">{shown.into_iter().map(|step| view! { <Step step /> }).collect_view()}</ul>
            <ShowMore left limit />
            {is_unawaited.then(|| view! { <p class="hint">"No health check: the next wave does not wait."</p> })}
        </li>
    }
}

#[component]
fn Step(step: PlanStep) -> impl IntoView {
    let store = use_store();
    let PlanStep { kind, does, note, resource: index, stays, .. } = step.clone();
    let tag = waves::tag(&step);
    let name = Memo::new(move |_| names::of_step(&store.shown(), &step));
    let place = move || {
        let report = store.shown();
        let resource = report.resources.get(index?)?;
        Some(resource.desired.as_ref().or(resource.live.as_ref())?.place)
    };
    let is_refused = move || {
        let report = store.shown();
        let sync = index.and_then(|index| report.resources.get(index)?.sync.as_ref());
        sync.is_some_and(|sync| sync.write.action == Action::Fail)
    };
    view! {
        <li>
            <button
                class="sync-step"
                class:hook=does == StepKind::Hook
                class:prune=does == StepKind::Prune && !stays
                disabled=index.is_none()
                on:click=move |_| store.reveal(place())
            >
                <span><span class="hint">{kind}</span> " " <b>{move || name.get()}</b> " "</span>
                {tag.map(|text| view! { <Pill text /> })}
                <Show when=is_refused><Pill text=Action::Fail.word() tone=Tone::Fail /></Show>
            </button>
            {note.map(|text| view! { <Paragraph class="hint" text /> })}
        </li>
    }
}
