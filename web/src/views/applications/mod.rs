//! "What does the ApplicationSet make?": the generated Applications, and the one in use.

mod detail;
mod list;
mod repository;

use driftlens_model::embed::Panel;
use leptos::prelude::*;

use self::detail::ApplicationInUse;
use self::list::ApplicationList;
use self::repository::RepositoryPane;
use crate::components::Invitation;
use crate::logic::applications::why_none;
use crate::logic::view_name::ViewName;
use crate::state::use_store;
use crate::workbench::{Arrangement, Results, Tab, Workbench};

/// The view.
#[component]
pub fn ApplicationsView() -> impl IntoView {
    let store = use_store();
    let editors = move || store.shows(Panel::Rules).then(|| view! { <RepositoryPane /> });
    view! {
        <Workbench arrangement=Arrangement::TallRules rules_title="ApplicationSet and rules" editors>
            <Results>
                <Tab slot label="Applications">
                    <Show when=move || !store.shown().applications.is_empty() fallback=NoApplications>
                        <div class="comparison applications" class:stale=move || store.stale.get()>
                            <ApplicationList />
                            <ApplicationInUse />
                        </div>
                    </Show>
                </Tab>
            </Results>
        </Workbench>
    }
}

/// Says why there are none, and offers examples.
#[component]
fn NoApplications() -> impl IntoView {
    let store = use_store();
    let reason = Memo::new(move |_| {
        // Before the engine's first answer nothing is known.
        let is_answered = !store.shown().argocd_version.is_empty();
        is_answered.then(|| why_none(&store.work.read().scenario.rules))
    });
    let invitation = |(title, sentence)| view! { <Invitation of=ViewName::Applications title sentence /> };
    view! { <section aria-label="Applications">{move || reason.get().map(invitation)}</section> }
}
