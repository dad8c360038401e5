//! The sync options, each with a switch and a line about it.

use driftlens_model::{Input, Report, SyncOption};

use super::parts::{fold, list, paragraph, pill, switch};
use crate::dom::prelude::*;
use crate::logic::wording;
use crate::state::{Store, syncing};

const LEAD: &str = "A switch edits `syncPolicy.syncOptions` in the Application’s text. A resource takes its own \
    options from the annotation `argocd.argoproj.io/sync-options`.";

/// The card. Its gist names the options that are set.
pub fn options(store: Store) -> Html {
    let gist = Memo::new(move |_| {
        let report = store.shown();
        let set: Vec<_> = all(&report).filter(|option| option.is_set).map(|option| option.text.as_str()).collect();
        if set.is_empty() { "None on the Application".to_owned() } else { set.join(" · ") }
    });
    let body = move || {
        let rows = all(&store.shown()).map(|option| row(store, option)).collect();
        vec![paragraph("hint", LEAD), list("sync-options", rows)].into_html()
    };
    fold("Sync options", gist, |_| false, Box::new(body))
}

fn all(report: &Report) -> impl Iterator<Item = &SyncOption> {
    report.plan.iter().flat_map(|plan| &plan.options)
}

fn row(store: Store, option: &SyncOption) -> Html {
    let flip = (option.text.clone(), !option.is_set);
    // One that has no effect on an Application can still be taken off it.
    let control = if option.for_application || option.is_set {
        let flip = move || syncing::flip_options(store, vec![flip.clone()]);
        switch(&option.text, option.is_set, !store.can_edit(Input::Rules), Box::new(flip))
    } else {
        paragraph("sync-unswitched", &option.text)
    };
    let scope = match (option.resources.len(), option.for_application, option.for_resource) {
        (0, true, true) => "Application or resource".to_owned(),
        (0, true, false) => "Application only".to_owned(),
        (0, false, _) => "Resource only".to_owned(),
        (number, ..) => format!("set on {}", wording::count(number, "resource")),
    };
    let scope = if option.resources.is_empty() { paragraph("hint", &scope) } else { pill(None, scope) };
    vec![control, paragraph("", &option.explanation), scope].into_html()
}
