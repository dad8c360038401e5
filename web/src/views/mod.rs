//! One module for each question that the page answers about a scenario.
//!
//! A view is a variant of [`ViewName`] and a folder here. Embeds and lessons show it too, so it asks the store what it
//! `shows` and what it `can_edit`.

mod application_picker;
mod applications;
mod audit;
mod cure_card;
mod erased;
mod focus;
mod sync;
mod upgrade;
mod verdict;

use leptos::prelude::*;

use self::application_picker::ApplicationPicker;
use self::applications::ApplicationsView;
pub use self::audit::{AuditScreen, FolderButton};
use self::erased::ErasedView;
use self::sync::SyncView;
pub use self::upgrade::UpgradeButton;
use self::verdict::VerdictView;
use crate::components::{PasteBoxButton, VersionPill};
use crate::logic::view_name::ViewName;
use crate::state::use_store;

/// The view that is open.
#[component]
pub fn CurrentView() -> impl IntoView {
    let store = use_store();
    view! { <For each=move || [store.view.get()] key=|name| *name children=|name| view! { <NamedView name /> } /> }
}

#[component]
fn NamedView(name: ViewName) -> impl IntoView {
    let store = use_store();
    let is_waiting = move || {
        let lacks_parts = name != ViewName::Verdict && store.results.read().is_partial;
        lacks_parts || (store.busy.get() && store.stage.read().is_some())
    };
    let workbench = match name {
        ViewName::Erased => view! { <ErasedView /> }.into_any(),
        ViewName::Verdict => view! { <VerdictView /> }.into_any(),
        ViewName::Sync => view! { <SyncView /> }.into_any(),
        ViewName::Applications => view! { <ApplicationsView /> }.into_any(),
    };
    view! {
        <div class="view" class:waiting=is_waiting aria-busy=move || store.busy.get().to_string()>
            <div class="intro">
                <Show when=move || !store.is_embed() && !store.is_in_lesson()>
                    <Title name />
                    <VersionPill />
                    <Lead name />
                </Show>
                <Show when=move || name != ViewName::Applications>
                    <ApplicationPicker />
                </Show>
                <PasteBoxButton class="button small paste-anything" />
            </div>
            {workbench}
        </div>
    }
}

/// The name that the user gave the scenario, else its title, else the view's question.
#[component]
fn Title(name: ViewName) -> impl IntoView {
    let store = use_store();
    let title = Memo::new(move |_| {
        let slot = store.slot.read();
        let recent = store.recent.read();
        let work = store.work.read();
        let saved = recent.iter().find(|recent| slot.scenario_id() == Some(&recent.id));
        let candidates = [saved.map_or("", |saved| &saved.name), &work.scenario.title];
        candidates.into_iter().find(|text| !text.is_empty()).unwrap_or(name.question()).to_owned()
    });
    view! { <h2 title=move || title.get()>{move || title.get()}</h2> }
}

/// Tells a newcomer what they see and what to do.
#[component]
fn Lead(name: ViewName) -> impl IntoView {
    let lead = match name {
        ViewName::Erased => view! {
            "Argo CD leaves " <del>"struck-through lines"</del>
            " out of its diff. Edit a rule, or click a line to ignore it."
        }
        .into_any(),
        ViewName::Verdict => {
            "Compares Git with the cluster as Argo CD does, and names the cause and a cure.".into_any()
        }
        ViewName::Sync => {
            "An ignore rule quiets the diff, but a sync still writes the field. See it before it runs.".into_any()
        }
        ViewName::Applications => {
            "Runs the generators, the template and its patch. The Application you choose drives the other views."
                .into_any()
        }
    };
    view! { <p class="lead">{lead}</p> }
}
