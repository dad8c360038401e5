//! One step of a course.

use std::sync::Arc;

use driftlens_model::course::Verdict;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::goal::Goal;
use super::help::Help;
use super::learner_name::LearnerName;
use super::presenter::PresenterBar;
use super::step_link::StepLinks;
use super::text::LessonText;
use super::turns::Turns;
use crate::components::{Caveat, Glyph, Icon};
use crate::logic::library::LoadedCourse;
use crate::state::{Store, use_store};
use crate::views::CurrentView;

/// The task and its goal, beside the view in which it is solved.
#[component]
pub fn Lesson(loaded: Arc<LoadedCourse>, index: usize) -> impl IntoView {
    let back = loaded.href(None);
    let course_title = loaded.course.title.clone();
    let store = use_store();
    let is_presenting = untrack(|| store.is_presenting());
    let verdict = keep_judged(store, loaded.clone(), index);
    let is_passed = Memo::new(move |_| verdict.read().as_ref().is_some_and(|verdict| verdict.passed));
    // Once all parts of the goal are met, they make room for what comes next.
    let open_goal = Memo::new(move |_| verdict.get().filter(|verdict| !verdict.passed));
    let loaded = StoredValue::new(loaded);
    let shows_task = RwSignal::new(true);
    let state = NodeRef::<html::Div>::new();
    if is_presenting {
        scroll_to_when_revealed(store, state, verdict);
    }
    view! {
        <div class="lesson" class:presenting=is_presenting class:concealed=move || store.is_concealing() class:shows-task=shows_task>
            {store.is_compact().then(|| view! { <Turns shows_task verdict /> })}
            <section class="card task" aria-label="Task">
                <nav class="task-head" aria-label="Steps">
                    <a class="back" href=back><Icon glyph=Glyph::Back /> {course_title}</a>
                    <button class="link" hidden=store.is_embed() on:click=move |_| store.present(loaded.get_value(), index)>
                        "Present"
                    </button>
                    <ol><StepLinks loaded=loaded.get_value() current=index /></ol>
                </nav>
                <Task loaded=loaded.get_value() index />
                <div class="task-state" node_ref=state>
                    {move || open_goal.get().map(|verdict| view! { <Goal checks=verdict.checks /> })}
                    <div role="status">
                        <Show when=move || is_passed.get()>
                            <Success loaded=loaded.get_value() index />
                        </Show>
                    </div>
                    <div class="help" hidden=move || is_passed.get()><Help loaded=loaded.get_value() index /></div>
                </div>
            </section>
            <CurrentView />
            {is_presenting.then(|| view! { <PresenterBar loaded index /> })}
        </div>
    }
}

/// In large type the goal starts below the fold, and a presenter may have only a clicker.
fn scroll_to_when_revealed(store: Store, state: NodeRef<html::Div>, verdict: ReadSignal<Option<Verdict>>) {
    let outcome = Memo::new(move |_| verdict.read().as_ref().map(|verdict| verdict.passed));
    Effect::new(move || {
        if outcome.get().is_some()
            && !store.is_concealing()
            && let Some(state) = state.get()
        {
            request_animation_frame(move || state.scroll_into_view());
        }
    });
}

/// The verdict on the work, which follows each change.
fn keep_judged(store: Store, loaded: Arc<LoadedCourse>, index: usize) -> ReadSignal<Option<Verdict>> {
    let (verdict, set_verdict) = signal(None);
    let scene = store.scene.get_untracked();
    Effect::new(move || {
        store.work.track();
        let loaded = loaded.clone();
        spawn_local(async move {
            // The next step's work arrives a moment before this one is taken off the page.
            if store.scene.get_untracked() == scene
                && let Some(verdict) = store.judge(&loaded.course, &loaded.course.steps[index]).await
            {
                set_verdict.try_set(Some(verdict));
            }
        });
    });
    verdict
}

#[component]
fn Task(loaded: Arc<LoadedCourse>, index: usize) -> impl IntoView {
    let store = use_store();
    let step = &loaded.course.steps[index];
    let printed = store.has_output_in_task().then(|| step.start.output.clone());
    let heading = NodeRef::<html::H2>::new();
    // The link that led here is gone, and the keyboard would start again from the top of the page.
    Effect::new(move || {
        if !store.is_embed()
            && let Some(heading) = heading.get()
        {
            let _ = heading.focus();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    view! {
        <div class="task-text">
            <p class="hint">{format!("Step {} of {}", index + 1, loaded.course.steps.len())}</p>
            <h2 tabindex="-1" node_ref=heading>{step.title.clone()}</h2>
            <LessonText blocks=step.task.clone() />
            {printed.map(|text| view! { <div class="lesson-text printed"><pre>{text}</pre></div> })}
            {step.unknown_view().map(|fault| view! { <Caveat text=format!("A fault in this course: {fault}.") /> })}
        </div>
    }
}

#[component]
fn Success(loaded: Arc<LoadedCourse>, index: usize) -> impl IntoView {
    let store = use_store();
    let course = &loaded.course;
    let following = course.steps.get(index + 1);
    let next = following.or(store.progress.read_untracked().next(course));
    let label = if following.is_some() {
        "Next step"
    } else if next.is_some() {
        "Go to a step you skipped"
    } else {
        "All lessons"
    };
    let is_complete = next.is_none();
    let href = loaded.href(next);
    let takeaway = course.steps[index].takeaway.clone();
    view! {
        <div class="success">
            <h3><Icon glyph=Glyph::Check /> {if is_complete { "Course complete" } else { "Goal met" }}</h3>
            <LessonText blocks=takeaway />
            {is_complete.then(LearnerName)}
            <div class="button-row">
                <a class="button primary" href=href>{label} <Icon glyph=Glyph::Next /></a>
                <button class="button" hidden=!is_complete on:click=move |_| store.export_answers(loaded.clone())>
                    "Export my answers"
                </button>
            </div>
        </div>
    }
}
