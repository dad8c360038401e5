//! The panes inside another page. web/styles/embed.css decides which editors stand side by side.

use driftlens_model::embed::Panel;
use driftlens_model::{Input, Scenario};
use leptos::prelude::*;

use crate::logic::embed_view;
use crate::logic::view_name::ViewName;
use crate::state::use_store;

/// The editors above the results. There are tabs for several views, and for editors that lack the room.
#[component]
pub fn EmbeddedPanes(rules: AnyView, editors: AnyView, results: AnyView) -> impl IntoView {
    let store = use_store();
    let view = store.view.get_untracked();
    let tabs = editors_of(view, &store.scenario(), store.has_output_in_task());
    let editor = RwSignal::new(tabs[usize::from(view.compares())].0);
    Effect::new(move || {
        if let Some(reveal) = store.revealing.get() {
            editor.set(reveal.place.input);
        }
    });
    let editor_tab = move |&(input, label): &(Input, &'static str)| {
        view! {
            <button aria-pressed=move || (editor.get() == input).to_string() on:click=move |_| editor.set(input)>
                {label}
            </button>
        }
    };
    let views = embed_view::chosen_views(&store.embed_options());
    let has_one_view = views.len() < 2;
    let view_tab = move |other: ViewName| {
        view! {
            <button aria-pressed=(other == view).to_string() on:click=move |_| store.switch_view(other)>
                {other.label()}
            </button>
        }
    };
    view! {
        <div
            class="embedded"
            class:compact=store.is_compact()
            class:hides-desired=!store.shows(Panel::Desired)
            class:hides-live=!store.shows(Panel::Live)
            data-editor=move || editor.get().key()
        >
            <div class="segments" role="group" aria-label="Views" hidden=has_one_view>
                {views.into_iter().map(view_tab).collect_view()}
            </div>
            <div class="segments editor-tabs" role="group" aria-label="Editors">
                {tabs.iter().map(editor_tab).collect_view()}
            </div>
            <div class="panes">{rules} {editors}</div>
            {results}
        </div>
    }
}

/// A view's second editor counts as live's, whatever it holds.
fn editors_of(view: ViewName, scenario: &Scenario, has_output_in_task: bool) -> Vec<(Input, &'static str)> {
    let mut editors = vec![(Input::Rules, "Rules")];
    if !view.compares() {
        editors.push((Input::Live, if view == ViewName::Applications { "Repository" } else { "Manifest" }));
        return editors;
    }
    if scenario.output.is_empty() || !scenario.desired.is_empty() || !scenario.live.is_empty() {
        editors.extend([(Input::Desired, "Desired"), (Input::Live, "Live")]);
    }
    if !scenario.output.is_empty() && !has_output_in_task {
        editors.push((Input::Output, "Output"));
    }
    editors
}
