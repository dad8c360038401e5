//! "Is it in sync?": Argo CD's verdict, and the differences behind it.

mod answer;
mod assumptions;
mod detail;
mod difference;

use leptos::prelude::*;

use self::answer::Answer;
use self::assumptions::Assumptions;
use self::detail::{Detail, ListBadges};
use super::focus::{Focused, ResourceList};
use crate::logic::verdict;
use crate::state::use_store;
use crate::workbench::{Arrangement, DesiredAndLive, PasteHelp, Results, Tab, Workbench};

/// The view.
#[component]
pub fn VerdictView() -> impl IntoView {
    let store = use_store();
    let focused = Focused::provide(store, verdict::listed);

    let lacks_desired = Memo::new(move |_| store.work.read().scenario.desired.trim().is_empty());
    view! {
        <Workbench arrangement=Arrangement::ResultsBeside editors=DesiredAndLive>
            <Results answer=move || view! { <Answer lacks_desired /> }>
                <Tab slot label="Differences">
                    <Show when=move || !lacks_desired.get() fallback=PasteHelp>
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
