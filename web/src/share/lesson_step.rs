//! "Save as a lesson step": the work is the solution, and the engine writes the goal.

use driftlens_model::Scenario;
use driftlens_model::course::{DraftedStep, StepDraft};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::components::{Caveat, Dialog, Glyph, Icon, Prose};
use crate::state::{Store, use_store};

const NOTHING_TO_DO: &str =
    "The start passes already. Put the task on the page, mark it as the start, solve it, and come back here.";

/// The button, and the dialog that it opens.
#[component]
pub fn LessonStepButton() -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <button class="button copy" aria-label="Save as a lesson step" aria-haspopup="dialog" on:click=move |_| is_open.set(true)>
            <Icon glyph=Glyph::Book />
            "Save…"
        </button>
        <Show when=move || is_open.get()>
            <Dialog title="Save as a lesson step" on_close=move |()| is_open.set(false)>
                <StepForm />
            </Dialog>
        </Show>
    }
}

/// The drafted step, or why there is none. It follows each change to the draft or its start.
fn keep_drafted(store: Store, draft: RwSignal<StepDraft>) -> RwSignal<Option<Result<DraftedStep, Refusal>>> {
    let drafted = RwSignal::new(None);
    Effect::new(move || {
        let asked = StepDraft { start: Scenario::clone(&store.step_start().0), ..draft.get() };
        spawn_local(async move {
            drafted.try_set(Some(store.draft_step(asked).await.map_err(|error| Refusal(error.to_string()))));
        });
    });
    drafted
}

#[derive(Clone)]
struct Refusal(String);

#[component]
fn StepForm() -> impl IntoView {
    let store = use_store();
    let draft = RwSignal::new(store.step_draft());
    let drafted = keep_drafted(store, draft);
    let is_saved = RwSignal::new(false);
    let can_save = move || matches!(&*drafted.read(), Some(Ok(step)) if !step.start.passed && step.solution.passed);
    let save = move |_| {
        let asked = StepDraft { start: Scenario::clone(&store.step_start().0), ..draft.get() };
        is_saved.set(true);
        spawn_local(async move {
            if let Err(refusal) = save_step(store, asked).await {
                is_saved.try_set(false);
                drafted.try_set(Some(Err(refusal)));
            }
        });
    };
    view! {
        <div class="step-form" hidden=move || is_saved.get()>
            <Field label="Course" rows=1 draft field=|draft| &mut draft.course_title />
            <Field label="Title" rows=1 draft field=|draft| &mut draft.title />
            <Field label="Task, in Markdown" rows=3 draft field=|draft| &mut draft.task />
            <Field label="Hint, if you like" rows=1 draft field=|draft| &mut draft.hint />
            <p class="hint">
                {move || format!("The solution is what is on the page. The start is {}. ", store.step_start().1)}
                <button class="link" on:click=move |_| store.mark_step_start()>"Mark the page as the start"</button>
            </p>
            <div class="goal" role="status">{move || drafted.get().map(trial)}</div>
            <div class="button-row">
                <button class="button primary" disabled=move || !can_save() on:click=save>
                    <Icon glyph=Glyph::Download />
                    "Add the step and download the course"
                </button>
            </div>
        </div>
        <p role="status" hidden=move || !is_saved.get()>
            "The step is added, and the course is under Lessons. Save another step with the same course’s title to go on."
        </p>
    }
}

/// It is drafted once more, since the last key may still be on its way.
async fn save_step(store: Store, draft: StepDraft) -> Result<(), Refusal> {
    let drafted = store.draft_step(draft).await.map_err(|error| Refusal(error.to_string()))?;
    store.save_drafted_course(drafted.course_text).await.map_err(|error| Refusal(error.to_string()))
}

#[component]
fn Field(
    label: &'static str,
    rows: u32,
    draft: RwSignal<StepDraft>,
    field: fn(&mut StepDraft) -> &mut String,
) -> impl IntoView {
    let store = use_store();
    let text = field(&mut draft.get_untracked()).clone();
    let on_input = move |event| {
        let typed = event_target_value(&event);
        *field(&mut draft.write()) = if rows == 1 { typed.replace('\n', " ") } else { typed };
        store.keep_step_draft(draft.get_untracked());
    };
    view! { <label>{label} <textarea rows=rows prop:value=text on:input=on_input></textarea></label> }
}

/// Says how the step judges its own start and solution.
fn trial(drafted: Result<DraftedStep, Refusal>) -> AnyView {
    let caveat = |text: String| view! { <Caveat text /> }.into_any();
    let step = match drafted {
        Ok(step) => step,
        Err(Refusal(why)) => return caveat(why),
    };
    if let Some(fault) = step.solution.faults().next() {
        return caveat(format!("The solution fails: {fault}."));
    }
    let Some(fault) = step.start.faults().next() else { return caveat(NOTHING_TO_DO.to_owned()) };
    let goal: Vec<_> = step.solution.checks.into_iter().map(|check| check.description).collect();
    let item = |text: String| view! { <li class="met"><Icon glyph=Glyph::Check /> <p><Prose text /></p></li> };
    let facts = [format!("The start fails: {fault}."), format!("The solution passes: {}.", goal.join(", "))];
    view! { <ul>{facts.into_iter().map(item).collect_view()}</ul> }.into_any()
}
