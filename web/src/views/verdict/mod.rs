//! "Is it in sync?": Argo CD's verdict, and the differences behind it.

mod answer;
mod app_cure;
mod assumptions;
mod detail;
mod diagnosis;
mod difference;
mod errors;

use leptos::prelude::*;

use self::answer::Answer;
use self::assumptions::Assumptions;
use self::detail::{Detail, ListBadges};
use self::errors::ErrorList;
use super::focus::{Focused, ResourceList};
use crate::components::Tone;
use crate::logic::verdict;
use crate::state::use_store;
use crate::workbench::{Arrangement, ComparedEditors, PasteHelp, Results, Tab, Workbench};

/// The view.
#[component]
pub fn VerdictView() -> impl IntoView {
    let store = use_store();
    let focused = Focused::provide(store, verdict::listed);

    let lacks_desired = Memo::new(move |_| store.work.read().scenario.desired.trim().is_empty());
    let errors = Memo::new(move |_| store.shown().errors.len());
    let has_no_resource = Memo::new(move |_| focused.index.get().is_none());
    let has_only_errors = Signal::derive(move || errors.get() != 0 && has_no_resource.get());
    view! {
        <Workbench arrangement=Arrangement::ResultsBeside editors=ComparedEditors>
            <Results answer=move || view! { <Answer lacks_desired /> }>
                <Tab
                    slot
                    label="Errors"
                    count=Signal::derive(move || (errors.get(), Tone::Fail))
                    hidden=Signal::derive(move || errors.get() == 0)
                >
                    <ErrorList />
                </Tab>
                <Tab slot label="Differences" hidden=has_only_errors>
                    <Show when=move || !lacks_desired.get() || !has_no_resource.get() fallback=PasteHelp>
                        <div class="comparison" class:stale=move || store.stale.get()>
                            <ResourceList badges=|index| view! { <ListBadges index /> }.into_any() />
                            <div class="comparison-main">
                                <For each=move || focused.index.get() key=|index| *index let:index>
                                    <Detail index />
                                    <Assumptions index />
                                </For>
                            </div>
                        </div>
                    </Show>
                </Tab>
            </Results>
        </Workbench>
    }
}
