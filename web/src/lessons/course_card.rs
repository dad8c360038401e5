//! A course in the list.

use std::sync::Arc;

use super::text::text;
use crate::components::{Icon, dialog};
use crate::dom::prelude::*;
use crate::glue;
use crate::logic::library::{Loaded, Origin};
use crate::logic::wording;
use crate::state::{Store, courses, learning};

/// What the course is about, its steps, and how far the learner has come.
pub fn course_card(store: Store, loaded: Arc<Loaded>) -> Html {
    let (course, held) = (&loaded.course, StoredValue::new(loaded.clone()));
    let (total, passed) =
        (course.steps.len(), Memo::new(move |_| store.progress.read().passed(&held.read_value().course)));
    let minutes = course.minutes.map(|minutes| format!(" · about {minutes} minutes"));
    let start = move || {
        let loaded = held.get_value();
        let next = store.progress.read().next(&loaded.course);
        let label = match (passed.get(), next) {
            (0, _) => "Start",
            (_, Some(_)) => "Continue",
            (_, None) => "Review",
        };
        let href = loaded.href(next.or(loaded.course.steps.first()));
        html! { <a class="button primary" href=href>{label} {Icon::Next.view()}</a> }
    };
    let steps = (0..total).map(|index| {
        html! { <li>{step_link(store, loaded.clone(), index, None)}</li> }
    });
    html! {
        <section class="card course" aria-label=&course.title>
            <div class="course-about">
                <p class="hint">{wording::count(total, "step")} {minutes}</p>
                <h3>{&course.title}</h3>
                {text(&course.summary)}
                <div class="course-progress">
                    {start}
                    <progress aria-label="Steps passed" max=total value=passed></progress>
                    <span class="hint">{passed} " of " {total} " passed"</span>
                </div>
                <div class="course-tools">{tools(store, held)}</div>
            </div>
            <ol class="course-steps">{steps.collect::<Html>()}</ol>
        </section>
    }
}

/// A step's number, or its tick, as a link. Beside the step on show, which is `current`, the title is only spoken.
pub fn step_link(store: Store, loaded: Arc<Loaded>, index: usize, current: Option<usize>) -> Html {
    let step = &loaded.course.steps[index];
    let (href, title) = (loaded.href(Some(step)), step.title.clone());
    let passed = Memo::new(move |_| store.progress.read().has_passed(&loaded.course, &loaded.course.steps[index]));
    let mark = move || match passed.get() {
        true => html! { {Icon::Check.view()} <span class="spoken">"Passed: "</span> },
        false => (index + 1).into_html(),
    };
    html! {
        <a href=href title=current.map(|_| title.clone()) aria-current={(current == Some(index)).then_some("step")}>
            <span class="step-mark" class:passed=passed>{mark}</span>
            <span class:spoken=current.is_some()>{&title}</span>
        </a>
    }
}

fn tools(store: Store, loaded: StoredValue<Arc<Loaded>>) -> Html {
    let asking = RwSignal::new(false);
    let tool = |label: &'static str, action: Box<dyn Fn()>| {
        html! { <button class="link" on:click=move |_| action()>{label}</button> }
    };
    let start_over = move |_| {
        asking.set(false);
        learning::start_over(store, loaded.get_value());
    };
    let is_own = loaded.read_value().file.origin != Origin::BuiltIn;
    let offline = Box::new(move || courses::download_offline(store, Some(loaded.get_value())));
    let remove = Box::new(move || courses::remove(store, &loaded.get_value().course.id));
    let confirm = move || {
        let question = html! {
            <p>"This deletes your answers and your progress in it, and cannot be undone."</p>
            <div class="button-row">
                <button class="button" on:click=move |_| learning::export(store, loaded.get_value())>
                    "Export my answers first"
                </button>
                <button class="button danger" on:click=start_over>"Delete and start over"</button>
            </div>
        };
        dialog("Start this course over?", Box::new(move || asking.set(false)), question)
    };
    html! {
        {tool("Export my answers", Box::new(move || learning::export(store, loaded.get_value())))}
        {tool("Start over", Box::new(move || asking.set(true)))}
        {(is_own && glue::offers_offline()).then(|| tool("Download with Driftlens", offline))}
        {loaded.read_value().is_added().then(|| tool("Remove", remove))}
        {when(move || asking.get(), confirm)}
    }
}
