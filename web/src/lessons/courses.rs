//! The list of courses.

use driftlens_model::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::course_card::course_card;
use crate::components::{FileButton, TextForm};
use crate::glue;
use crate::state::{Store, courses};

/// Every course, and the ways to add one.
#[component]
pub fn Courses(
    /// The id of the course to put first.
    first: String,
) -> impl IntoView {
    let store = Store::get();
    let cards = move || {
        let mut listed = store.library.read().listed();
        listed.sort_by_key(|loaded| loaded.course.id != first);
        listed.into_iter().map(|loaded| course_card(store, loaded)).collect_view()
    };
    view! {
        <div class="courses">
            <div class="courses-intro">
                <h2>"Lessons"</h2>
                <p>"Short tasks in the real playground, checked as you type. Your own work stays as it is."</p>
            </div>
            {cards}
            {(!store.is_embed()).then(OwnCourse)}
        </div>
    }
}

#[component]
fn OwnCourse() -> impl IntoView {
    let (store, error) = (Store::get(), RwSignal::new(None));
    let on_submit = Callback::new(move |url| {
        spawn_local(async move {
            error.try_set(courses::open_url(store, url).await.err());
        });
    });
    let by_address = (!glue::is_single_file()).then(|| {
        let placeholder = "Or its address on this site";
        view! { <TextForm label="Address of a course" placeholder button="Load" error on_submit /> }
    });
    view! {
        <section class="own-course" aria-label="Your own course">
            <div>
                <h3>"Running a workshop?"</h3>
                <p class="hint">"A course is one YAML file. Open your own, or the one that your trainer gave you."</p>
            </div>
            <FileButton input=Input::Live label="Open a course" class="button" />
            {by_address}
        </section>
    }
}
