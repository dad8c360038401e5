//! The answer in a sentence, or what to paste to get one.

use crate::components::{Icon, headline, invitation};
use crate::dom::prelude::*;
use crate::logic::sync::summary::Summary;
use crate::state::Store;

const EXAMPLE: &str = "overwritten-replicas";
const FIRST_SYNC: &str = "Live holds no resource, so this is taken for a first sync.";
const WHAT_TO_PASTE: &str = "Put the output of `helm template` or `kustomize build` under Desired. With the cluster’s \
    copy under Live, you also see which fields a sync overwrites.";

/// The strip above the editors.
pub fn answer(store: Store) -> Html {
    let summary = Memo::new(move |_| Summary::new(&store.shown()));
    let has_desired = Memo::new(move |_| !store.work.read().scenario.desired.trim().is_empty());
    let content = move || match summary.get().filter(|_| has_desired.get()) {
        Some(Summary { severity, headline: title, surprises, is_first }) => {
            let sentences: Vec<_> =
                surprises.iter().map(String::as_str).chain(is_first.then_some(FIRST_SYNC)).collect();
            let (tone, icon) = severity.map_or(("pass", Icon::Check), |severity| (severity.word(), Icon::of(severity)));
            headline(tone, icon, &title, &sentences, None)
        }
        None if has_desired.get() => {
            let waiting =
                if store.busy.get() { "Working out the sync…" } else { "There is no answer for this text." };
            headline("", Icon::Pending, waiting, &[], None)
        }
        None => invitation(store, "Paste what Git holds", WHAT_TO_PASTE, Html::default(), EXAMPLE),
    };
    html! { <section class="card" class:stale=store.stale aria-label="Answer">{content}</section> }
}
