//! The list of courses.

use std::sync::Arc;

use driftlens_model::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::course_card::CourseCard;
use super::learner_name::LearnerName;
use super::room::Rooms;
use crate::components::{FileButton, TextForm};
use crate::glue;
use crate::state::use_store;

/// Every course, the one with the id `first` first, and the ways to add one.
#[component]
pub fn Courses(first: String) -> impl IntoView {
    let store = use_store();
    let listed = move || {
        let mut listed = store.library.read().listed();
        listed.sort_by_key(|loaded| loaded.course.id != first);
        listed
    };
    view! {
        <div class="courses">
            <div class="courses-intro">
                <h2>"Lessons"</h2>
                <p>"Short tasks in the real playground, checked as you type. Your own work stays as it is."</p>
            </div>
            <Rooms />
            // Not by id: a course that is opened again takes the place of the one with its id.
            <For each=listed key=|loaded| Arc::as_ptr(loaded) as usize let:loaded>
                <CourseCard loaded />
            </For>
            <Show when=move || !store.is_embed()>
                <LearnerName />
                <OwnCourse />
            </Show>
        </div>
    }
}

#[component]
fn OwnCourse() -> impl IntoView {
    let store = use_store();
    let error = RwSignal::new(None);
    let on_submit = move |url| {
        spawn_local(async move {
            let failure = store.open_course_url(url).await.err();
            error.try_set(failure.map(|failure| failure.to_string()));
        });
    };
    view! {
        <section class="own-course" aria-label="Your own course">
            <div>
                <h3>"Running a workshop?"</h3>
                <p class="hint">
                    "A course is one YAML file. Open your own, or the one that your trainer gave you. \
                     Open your learners’ exported answers to see how the room did."
                </p>
            </div>
            <FileButton input=Input::Live label="Open a course" class="button" />
            <Show when=|| !glue::is_single_file()>
                <TextForm
                    label="Address of a course"
                    placeholder="Or its address on this site"
                    button="Load"
                    error
                    on_submit
                />
            </Show>
            <FileButton input=Input::Live label="Open answers" class="button" />
        </section>
    }
}
