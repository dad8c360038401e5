//! A course in the list.

use std::sync::Arc;

use leptos::prelude::*;

use super::step_link::StepLinks;
use super::text::LessonText;
use crate::components::{Dialog, Glyph, Icon};
use crate::glue;
use crate::logic::library::{LoadedCourse, Origin};
use crate::logic::wording;
use crate::state::use_store;

/// What the course is about, its steps, and how far the learner has come.
#[component]
pub fn CourseCard(loaded: Arc<LoadedCourse>) -> impl IntoView {
    let title = loaded.course.title.clone();
    let summary = loaded.course.summary.clone();
    let steps = wording::count(loaded.course.steps.len(), "step");
    let minutes = loaded.course.minutes.map(|minutes| format!(" · about {minutes} minutes"));
    let loaded = StoredValue::new(loaded);
    view! {
        <section class="card course" aria-label=title.clone()>
            <div class="course-about">
                <p class="hint">{steps} {minutes}</p>
                <h3>{title.clone()}</h3>
                <LessonText blocks=summary />
                <CourseProgress loaded />
                <CourseTools loaded />
            </div>
            <ol class="course-steps"><StepLinks loaded=loaded.get_value() /></ol>
        </section>
    }
}

#[component]
fn CourseProgress(loaded: StoredValue<Arc<LoadedCourse>>) -> impl IntoView {
    let store = use_store();
    let total = loaded.read_value().course.steps.len();
    let passed = Memo::new(move |_| store.progress.read().passed(&loaded.read_value().course));
    let label = move || match passed.get() {
        0 => "Start",
        some if some < total => "Continue",
        _ => "Review",
    };
    let href = move || {
        let loaded = loaded.get_value();
        loaded.href(store.progress.read().next(&loaded.course).or(loaded.course.steps.first()))
    };
    view! {
        <div class="course-progress">
            <a class="button primary" href=href>{label} <Icon glyph=Glyph::Next /></a>
            <progress aria-label="Steps passed" max=total value=move || passed.get()></progress>
            <span class="hint">{move || format!("{} of {total} passed", passed.get())}</span>
        </div>
    }
}

#[component]
fn CourseTools(loaded: StoredValue<Arc<LoadedCourse>>) -> impl IntoView {
    let store = use_store();
    let is_asking = RwSignal::new(false);
    let is_printing = RwSignal::new(false);
    let handout = move |solutions| move |_| store.download_handout(loaded.get_value(), solutions);
    let export = move |_| store.export_answers(loaded.get_value());
    let start_over = move |_| {
        is_asking.set(false);
        store.start_course_over(loaded.get_value());
    };
    view! {
        <div class="course-tools">
            <button class="link" on:click=export>"Export my answers"</button>
            <button class="link" on:click=move |_| is_asking.set(true)>"Start over"</button>
            <button class="link" on:click=move |_| store.present(loaded.get_value(), 0)>"Present"</button>
            <button class="link" on:click=move |_| is_printing.set(true)>"Handout"</button>
            <Show when=move || loaded.read_value().file.origin != Origin::BuiltIn && glue::offers_offline()>
                <button class="link" on:click=move |_| store.download_offline(Some(loaded.get_value()))>
                    "Download with Driftlens"
                </button>
            </Show>
            <Show when=move || loaded.read_value().is_added()>
                <button class="link" on:click=move |_| store.remove_course(&loaded.get_value().course.id)>
                    "Remove"
                </button>
            </Show>
            <Show when=move || is_printing.get()>
                <Dialog title="Download a handout" on_close=move |()| is_printing.set(false)>
                    <p>"One HTML page with a step on each sheet. Open it, and print it or save it as a PDF."</p>
                    <div class="button-row">
                        <button class="button primary" on:click=handout(false)>"Without solutions"</button>
                        <button class="button" on:click=handout(true)>"With solutions"</button>
                    </div>
                </Dialog>
            </Show>
            <Show when=move || is_asking.get()>
                <Dialog title="Start this course over?" on_close=move |()| is_asking.set(false)>
                    <p>"This deletes your answers and your progress in it, and cannot be undone."</p>
                    <div class="button-row">
                        <button class="button" on:click=export>"Export my answers first"</button>
                        <button class="button danger" on:click=start_over>"Delete and start over"</button>
                    </div>
                </Dialog>
            </Show>
        </div>
    }
}
