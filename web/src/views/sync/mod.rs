//! "What would a sync do?": the answer, one resource before and after, and the sync as a whole.

mod answer;
mod before_after;
mod default_waves;
mod fold;
mod methods;
mod options;
mod order;
mod retries;
mod size;

use leptos::prelude::*;

use self::answer::Answer;
use self::before_after::{BeforeAfter, Fate};
use self::default_waves::DefaultWavesFold;
use self::options::SyncOptions;
use self::order::Order;
use self::retries::Retries;
use super::focus::{Focused, ResourceList};
use crate::components::Tone;
use crate::logic::sync::{resources, retries::matter as retries_matter, waves};
use crate::state::use_store;
use crate::workbench::{Arrangement, ComparedEditors, PasteHelp, Results, Tab, Workbench};

const ORDER: &str = "Order";

/// The view.
#[component]
pub fn SyncView() -> impl IntoView {
    let store = use_store();
    let focused = Focused::provide(store, resources::listed);

    let lacks_desired = Memo::new(move |_| store.work.read().scenario.desired.trim().is_empty());
    let options_set = Signal::derive(move || {
        let report = store.shown();
        (report.plan.iter().flat_map(|plan| &plan.options).filter(|option| option.is_set).count(), Tone::Plain)
    });
    // It is worked out once for each text that is opened or pasted, so that typing does not change the tab.
    let suggested = Memo::new(move |_| {
        store.generation.track();
        let has_profile = store.scenario().sync_waves.is_some();
        untrack(|| has_profile || waves::leads(&store.shown()) || retries_matter(&store.shown())).then_some(ORDER)
    });
    view! {
        <Workbench arrangement=Arrangement::ResultsBeside editors=ComparedEditors>
            <Results answer=move || view! { <Answer lacks_desired /> } suggested>
                <Tab slot label="Changes">
                    <Show when=move || !lacks_desired.get() fallback=PasteHelp>
                        <div class="comparison" class:stale=move || store.stale.get()>
                            <ResourceList badges=|index| view! { <Fate index /> }.into_any() />
                            // Keyed by generation too, so that a preview ends when other manifests are pasted.
                            <For
                                each=move || focused.index.get().map(|index| (index, store.generation.get()))
                                key=|key| *key
                                children=|(index, _)| view! { <BeforeAfter index /> }
                            />
                            <p class="card-note" hidden=move || focused.index.get().is_some() || store.busy.get()>
                                "This sync writes no resource."
                            </p>
                        </div>
                    </Show>
                </Tab>
                <Tab slot label=ORDER hidden=lacks_desired>
                    <div class:stale=move || store.stale.get()>
                        <Order />
                        <DefaultWavesFold />
                        <Retries />
                    </div>
                </Tab>
                <Tab slot label="Options" count=options_set hidden=lacks_desired><SyncOptions /></Tab>
            </Results>
        </Workbench>
    }
}
