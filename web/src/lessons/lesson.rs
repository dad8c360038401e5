//! One step of a course.

use std::sync::Arc;

use super::course_card::step_link;
use super::goal::goal;
use super::help::help;
use super::text::text;
use crate::components::Icon;
use crate::dom::prelude::*;
use crate::logic::library::Loaded;
use crate::state::{Store, learning};
use crate::views::current_view;

/// The task and its goal, beside the view in which it is solved.
pub fn lesson(loaded: Arc<Loaded>, index: usize) -> Html {
    let store = Store::get();
    let (course, step) = (&loaded.course, &loaded.course.steps[index]);
    let verdict = learning::judge(store, loaded.clone(), index);
    let passed = Memo::new(move |_| verdict.read().as_ref().is_some_and(|verdict| verdict.passed));
    let heading = NodeRef::new();
    // The link that led here is gone, and the keyboard would start again from the top of the page.
    effect(move || {
        if let Some(heading) = heading.get::<web_sys::HtmlElement>().filter(|_| !store.is_embed()) {
            let _ = heading.focus();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    let steps =
        (0..course.steps.len()).map(|other| html! { <li>{step_link(store, loaded.clone(), other, Some(index))}</li> });
    let success = {
        let loaded = loaded.clone();
        move || passed.get().then(|| success(store, loaded.clone(), index))
    };
    html! {
        <div class="lesson">
            <section class="card task" aria-label="Task">
                <nav class="task-head" aria-label="Steps">
                    <a class="back" href=loaded.href(None)>{Icon::Back.view()} {&course.title}</a>
                    <ol>{steps.collect::<Html>()}</ol>
                </nav>
                <div class="task-text">
                    <p class="hint">{format!("Step {} of {}", index + 1, course.steps.len())}</p>
                    <h2 tabindex="-1" node_ref=heading>{&step.title}</h2>
                    {text(&step.task)}
                </div>
                <div class="task-state">
                    {goal(verdict)}
                    <div role="status">{success}</div>
                    <div class="help" hidden=passed>{help(store, loaded.clone(), index)}</div>
                </div>
            </section>
            {current_view(false)}
        </div>
    }
}

fn success(store: Store, loaded: Arc<Loaded>, index: usize) -> Html {
    let (course, takeaway) = (&loaded.course, text(&loaded.course.steps[index].takeaway));
    let skipped = store.progress.read_untracked().next(course);
    let (title, label, next) = match (course.steps.get(index + 1), skipped) {
        (_, None) if index + 1 == course.steps.len() => ("Course complete", "All lessons", None),
        (None, skipped) => ("Goal met", "Go to a step you skipped", skipped),
        (next, _) => ("Goal met", "Next step", next),
    };
    let onward = html! { <a class="button primary" href=loaded.href(next)>{label} {Icon::Next.view()}</a> };
    let export = next.is_none().then(|| {
        let loaded = loaded.clone();
        let export = move |_| learning::export(store, loaded.clone());
        html! { <button class="button" on:click=export>"Export my answers"</button> }
    });
    html! {
        <div class="success">
            <h3>{Icon::Check.view()} {title}</h3>
            {takeaway}
            <div class="button-row">{onward} {export}</div>
        </div>
    }
}
