//! The list of courses.

use driftlens_model::Input;
use leptos::task::spawn_local;

use super::course_card::course_card;
use crate::components::{TextForm, file_button, text_form};
use crate::dom::prelude::*;
use crate::glue;
use crate::state::{Store, courses};

/// Every course, the one with the id `first` first, and the ways to add one.
pub fn courses(first: String) -> Html {
    let store = Store::get();
    let cards = move || {
        let mut listed = store.library.read().listed();
        let at = listed.iter().position(|loaded| loaded.course.id == first);
        at.inspect(|at| listed.swap(0, *at));
        listed.into_iter().map(|loaded| course_card(store, loaded)).collect::<Html>()
    };
    html! {
        <div class="courses">
            <div class="courses-intro">
                <h2>"Lessons"</h2>
                <p>"Short tasks in the real playground, checked as you type. Your own work stays as it is."</p>
            </div>
            {cards}
            {(!store.is_embed()).then(own_course)}
        </div>
    }
}

fn own_course() -> Html {
    let (store, error) = (Store::get(), RwSignal::new(None));
    let on_submit = Box::new(move |url| {
        spawn_local(async move {
            error.try_set(courses::open_url(store, url).await.err());
        });
    });
    let by_address = (!glue::is_single_file()).then(|| {
        let placeholder = "Or its address on this site";
        text_form(TextForm { label: "Address of a course", placeholder, button: "Load", error, on_submit })
    });
    html! {
        <section class="own-course" aria-label="Your own course">
            <div>
                <h3>"Running a workshop?"</h3>
                <p class="hint">"A course is one YAML file. Open your own, or the one that your trainer gave you."</p>
            </div>
            {file_button(Input::Live, "Open a course", "button")}
            {by_address}
        </section>
    }
}
