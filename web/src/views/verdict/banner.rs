//! The app's status, with the rules and without them.

use driftlens_model::{AppStatus, Difference, Report, SyncStatus};

use super::Focused;
use super::difference::values;
use super::invitation::invitation;
use crate::components::{Icon, headline, status_badge};
use crate::dom::prelude::*;
use crate::logic::verdict::{self, Focus};
use crate::logic::wording;
use crate::state::Store;

/// The verdict, or what to paste to get one.
pub fn banner(store: Store, focus: Focused) -> Html {
    let lacks_desired = Memo::new(move |_| store.work.read().scenario.desired.trim().is_empty());
    let content = move || {
        if lacks_desired.get() {
            return untrack(|| invitation(store));
        }
        let report = store.shown();
        match &report.app {
            Some(app) => html! { {status(&report, app)} {drift(store, focus, &report)} },
            None if store.busy.get() => headline("", Icon::Pending, "Comparing…", &[], None),
            None => headline("", Icon::Pending, "No verdict yet", &["Desired has no manifest that can be read."], None),
        }
    };
    html! { <section class="card verdict" class:stale=store.stale aria-label="Verdict">{content}</section> }
}

fn status(report: &Report, app: &AppStatus) -> Html {
    let (tone, icon) = match app.status {
        SyncStatus::Synced => ("large pass", Icon::Check),
        SyncStatus::OutOfSync => ("large warning", Icon::Warning),
        SyncStatus::Unknown => ("large", Icon::Pending),
    };
    let without = without_rules(app.status_without_rules);
    headline(tone, icon, &app.status.to_string(), &[&verdict::explanation(report, app)], Some(without))
}

/// The status that Argo CD's built-in rules alone give.
pub fn without_rules(status: SyncStatus) -> Html {
    html! { <p class="without-rules">"Without your rules " {status_badge(status)}</p> }
}

fn drift(store: Store, focus: Focused, report: &Report) -> Option<Html> {
    let (index, first): (_, &Difference) = verdict::hidden_drift(report).next()?;
    let (title, which) = match verdict::hidden_drift(report).count() {
        1 => (format!("A critical change is hidden by {}", wording::rules(&first.hidden_by)), "In"),
        count => (format!("{count} critical changes are hidden by rules"), "The first is in"),
    };
    let place = first.live_place.or(first.desired_place);
    let show = move |_| {
        focus.set(Focus::on(&store.shown(), index));
        store.reveal(place);
    };
    let resource = report.resources.get(index)?;
    let strip = html! {
        <div class="drift">
            {Icon::Warning.view()}
            <div>
                <p role="status">
                    <b>{format!("{title}. ")}</b>
                    {format!("{which} {resource}: ")}
                    <code>{&first.field}</code>
                </p>
                {values(first)}
            </div>
            <button class="button small" on:click=show>"Show the line"</button>
        </div>
    };
    Some(strip)
}
