//! The answer in a sentence, or what to paste to get one.

use leptos::prelude::*;

use crate::components::{Headline, Invitation, Tone};
use crate::logic::sync::summary::Summary;
use crate::logic::view_name::ViewName;
use crate::state::use_store;

const FIRST_SYNC: &str = "Live holds no resource, so this is taken for a first sync.";
const WHAT_TO_PASTE: &str = "Put the output of `helm template` or `kustomize build` under Desired. With the cluster’s \
    copy under Live, you also see which fields a sync overwrites.";

/// The strip above the details.
#[component]
pub fn Answer(lacks_desired: Memo<bool>) -> impl IntoView {
    let store = use_store();
    let summary = Memo::new(move |_| Summary::new(&store.shown()));
    let headline = move || match summary.get() {
        Some(Summary { severity, headline, surprises: mut sentences, is_first }) => {
            if is_first {
                sentences.push(FIRST_SYNC.to_owned());
            }
            let tone = if severity.is_none() { Tone::Pass } else { Tone::from(severity) };
            view! { <Headline tone title=headline sentences /> }.into_any()
        }
        None if store.busy.get() => view! { <Headline title="Working out the sync…" /> }.into_any(),
        None => view! { <Headline title="There is no answer for this text." /> }.into_any(),
    };
    let invitation = || view! { <Invitation of=ViewName::Sync title="Paste what Git holds" sentence=WHAT_TO_PASTE /> };
    view! {
        <section class="card answer" class:stale=move || store.stale.get() aria-label="Answer" tabindex="0">
            <Show when=move || !lacks_desired.get() fallback=invitation>{headline}</Show>
        </section>
    }
}
