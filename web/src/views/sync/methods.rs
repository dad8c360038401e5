//! The three methods, each with and without RespectIgnoreDifferences.

use driftlens_model::{ApplyMethod, Severity, SyncResult, SyncStatus, Write};

use super::parts::{icon, severity};
use crate::dom::prelude::*;
use crate::logic::sync::ways::{self, Way};

/// A table of what each way does. Choosing a cell previews it.
pub fn methods(sync: &SyncResult, shown: Way, preview: RwSignal<Option<Way>>) -> Html {
    let own = ways::of(&sync.write);
    let row = |method: ApplyMethod| {
        let cells = [false, true].map(|respects| {
            let write = sync.variants.iter().find(|write| ways::of(write) == (method, respects));
            html! { <td>{write.map(|write| cell(write, own, shown, preview))}</td> }
        });
        html! { <tr><th scope="row">{method.name()}</th> {Vec::from(cells)}</tr> }
    };
    html! {
        <table class="sync-methods" aria-label="What each method does">
            <thead>
                <tr>
                    <th scope="col">"Preview"</th>
                    <th scope="col">"By default"</th>
                    <th scope="col">"With Respect" <wbr /> "Ignore" <wbr /> "Differences"</th>
                </tr>
            </thead>
            <tbody>{Vec::from(ApplyMethod::ALL.map(row))}</tbody>
        </table>
    }
}

fn cell(write: &Write, own: Way, shown: Way, preview: RwSignal<Option<Way>>) -> Html {
    let way = ways::of(write);
    let overwrites = write.changes.iter().any(|change| !change.hidden_by.is_empty());
    let severity = severity(write.action).or(overwrites.then_some(Severity::Warning));
    let class = if write.next_status == Some(SyncStatus::OutOfSync) { "sync-next unclean" } else { "sync-next" };
    html! {
        <button aria-pressed=(way == shown).to_string() on:click=move |_| preview.set(Some(way))>
            <span class="spoken">{format!("{}: ", ways::name(way))}</span>
            <b class=severity.map_or("", |severity| severity.word())>
                {severity.map(|_| icon(severity))} {ways::effect(write)}
            </b>
            <span class=class>{write.next_status.map(|status| format!(" next diff: {status}"))}</span>
            {(way == own).then(|| html! { <span class="sync-own">" in use"</span> })}
        </button>
    }
}
