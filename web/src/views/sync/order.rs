//! The picture of phases and waves.

use driftlens_model::{Action, Phase, PlanStep, Report, Severity, StepKind};

use super::parts::{PAGE, card, list, paragraph, pill};
use crate::components::show_more;
use crate::dom::prelude::*;
use crate::logic::sync::waves;
use crate::state::Store;

/// The order of the manifests as they are written.
pub fn order(store: Store) -> Html {
    let limit = RwSignal::new(PAGE);
    let body = move || {
        let report = store.shown();
        report.plan.as_ref().map(|plan| picture(store, &report, &plan.steps, limit)).into_html()
    };
    card("Order", "By phase, wave, kind and name. A wave starts when the one before it is healthy.", Box::new(body))
}

/// Phases side by side, each with its waves. A wave shows as many steps as the limit says.
pub fn picture(store: Store, report: &Report, steps: &[PlanStep], limit: RwSignal<usize>) -> Html {
    let mut phases = Vec::new();
    for (phase, steps) in waves::phases(steps) {
        let ((name, when), mut columns) = (waves::about(phase), Vec::new());
        let last = steps.last().map(|step| step.wave);
        for (wave, steps) in waves::waves(steps) {
            let items = steps.iter().take(limit.get()).map(|it| step(store, report, it)).collect();
            let is_loose = Some(wave) != last && waves::is_unawaited(steps);
            let column = html! {
                <h4>{format!("Wave {wave}")}</h4>
                {list("sync-steps", items)}
                {show_more(steps.len(), limit)}
                {is_loose.then(|| paragraph("hint", "No health check: the next wave does not wait."))}
            };
            columns.push(column);
        }
        let class = if phase == Phase::SyncFail { "on-failure" } else { "" };
        let heading = html! { <h3 class=class>{name} " " <span class="hint">{when}</span></h3> };
        phases.push(vec![heading, list("sync-waves", columns)].into_html());
    }
    list("sync-phases", phases)
}

fn step(store: Store, report: &Report, step: &PlanStep) -> Html {
    let resource = step.resource.and_then(|index| report.resources.get(index));
    let place = resource.and_then(|it| it.desired.as_ref().or(it.live.as_ref())).map(|side| side.place);
    let is_refused = resource.and_then(|it| it.sync.as_ref()).is_some_and(|sync| sync.write.action == Action::Fail);
    let class = match step.does {
        StepKind::Hook => "sync-step hook",
        StepKind::Prune => "sync-step prune",
        StepKind::Apply | StepKind::CreateNamespace => "sync-step",
    };
    html! {
        <button class=class disabled=place.is_none() on:click=move |_| store.reveal(place)>
            <span><span class="hint">{&step.kind}</span> " " <b>{&step.name}</b> " "</span>
            {waves::tag(step).map(|tag| pill(None, tag.into()))}
            {is_refused.then(|| pill(Some(Severity::Error), Action::Fail.word().into()))}
        </button>
        {step.note.as_deref().map(|note| paragraph("hint", note))}
    }
}
