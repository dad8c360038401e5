//! The answer in a sentence, or what to paste to get one.

use driftlens_model::Input;

use super::parts::{button, icon, paragraph};
use crate::components::Icon;
use crate::dom::prelude::*;
use crate::logic::examples;
use crate::logic::sync::summary::Summary;
use crate::state::{Store, navigation};

const EXAMPLE: &str = "overwritten-replicas";
const FIRST_SYNC: &str = "Live holds no resource, so this is taken for a first sync.";
const WHAT_TO_PASTE: &str = "Put the output of `helm template` or `kustomize build` under Desired. With the cluster’s \
    copy under Live, you also see which fields a sync overwrites.";

/// The strip above the editors.
pub fn answer(store: Store) -> Html {
    let summary = Memo::new(move |_| Summary::new(&store.shown()));
    let has_desired = Memo::new(move |_| !store.work.read().scenario.desired.trim().is_empty());
    let content = move || match summary.get().filter(|_| has_desired.get()) {
        Some(Summary { severity, headline, mut surprises, is_first }) => {
            surprises.extend(is_first.then(|| FIRST_SYNC.to_owned()));
            strip(severity.map_or("pass", |severity| severity.word()), icon(severity), &headline, &surprises, None)
        }
        None if has_desired.get() => {
            let waiting =
                if store.busy.get() { "Working out the sync…" } else { "There is no answer for this text." };
            strip("", Icon::Pending.view(), waiting, &[], None)
        }
        None => {
            let headline = "Paste what Git holds to see a sync before it runs.";
            strip("", Icon::Bulb.view(), headline, &[WHAT_TO_PASTE.to_owned()], example_button(store))
        }
    };
    html! { <section class="card" class:stale=store.stale aria-label="Answer">{content}</section> }
}

fn strip(tone: &str, icon: Html, headline: &str, lines: &[String], action: Option<Html>) -> Html {
    html! {
        <div class=format!("sync-answer {tone}")>
            {icon}
            <div role="status">
                {paragraph("sync-headline", headline)}
                {lines.iter().map(|line| paragraph("", line)).collect::<Html>()}
            </div>
            {action}
        </div>
    }
}

fn example_button(store: Store) -> Option<Html> {
    let example = examples::named(EXAMPLE)?;
    let open = move || navigation::open_as_own(store, format!("Opened “{}”.", example.title), example.clone());
    let is_free = Input::ALL.into_iter().all(|input| store.can_edit(input));
    is_free.then(|| button("button primary", "Show an example", Box::new(open)))
}
