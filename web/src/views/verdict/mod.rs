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
use crate::state::{Store, use_store};
use crate::workbench::{Arrangement, ComparedEditors, PasteHelp, Results, Tab, Workbench};

/// The view.
#[component]
pub fn VerdictView() -> impl IntoView {
    let store = use_store();
    let focused = Focused::provide(store, verdict::listed);

    let lacks_desired = Memo::new(move |_| store.work.read().scenario.desired.trim().is_empty());
    let is_cured = output_is_from_before(store);
    // A learner cannot print the app anew, as that error advises.
    let errors =
        Memo::new(move |_| if is_cured.get() && store.is_in_lesson() { 0 } else { store.shown().errors.len() });
    let suggested = Signal::derive(move || is_cured.get().then_some("Differences"));
    let has_no_resource = Memo::new(move |_| focused.index.get().is_none());
    let has_only_errors = Signal::derive(move || errors.get() != 0 && has_no_resource.get());
    view! {
        <Workbench arrangement=Arrangement::ResultsBeside editors=ComparedEditors>
            <Results answer=move || view! { <Answer lacks_desired /> } suggested>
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

/// Whether the printed output agreed with the manifests until they were edited, as by a cure.
fn output_is_from_before(store: Store) -> Memo<bool> {
    let agreed_in = Memo::new(move |before: Option<&Option<u32>>| {
        let report = store.shown();
        let agrees = !report.resources.is_empty() && !verdict::only_output_disagrees(&report);
        if agrees { Some(store.generation.get()) } else { before.copied().flatten() }
    });
    Memo::new(move |_| {
        let has_agreed = agreed_in.get() == Some(store.generation.get()) || store.has_output_in_task();
        has_agreed && verdict::only_output_disagrees(&store.shown())
    })
}
