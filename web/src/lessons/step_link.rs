//! The way to one step of a course.

use std::sync::Arc;

use leptos::prelude::*;

use crate::components::{Glyph, Icon};
use crate::logic::library::LoadedCourse;
use crate::state::use_store;

/// A course's steps, as the items of a list. Beside the step on show, which is `current`, titles are only spoken.
#[component]
pub fn StepLinks(loaded: Arc<LoadedCourse>, #[prop(optional)] current: Option<usize>) -> impl IntoView {
    (0..loaded.course.steps.len())
        .map(|index| view! { <StepLink loaded=loaded.clone() index current /> })
        .collect_view()
}

#[component]
fn StepLink(loaded: Arc<LoadedCourse>, index: usize, current: Option<usize>) -> impl IntoView {
    let store = use_store();
    let step = &loaded.course.steps[index];
    let href = loaded.href(Some(step));
    let title = step.title.clone();
    let tooltip = current.map(|_| title.clone());
    let is_passed = Memo::new(move |_| store.progress.read().has_passed(&loaded.course, &loaded.course.steps[index]));
    view! {
        <li>
            <a href=href title=tooltip aria-current=(current == Some(index)).then_some("step")>
                <span class="step-mark" class:passed=move || is_passed.get()>
                    <Show when=move || is_passed.get() fallback=move || index + 1>
                        <Icon glyph=Glyph::Check />
                        <span class="spoken">"Passed: "</span>
                    </Show>
                </span>
                <span class:spoken=current.is_some()>{title}</span>
            </a>
        </li>
    }
}
