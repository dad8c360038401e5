//! What is left of each resource, as a unified diff.

use driftlens_model::{DiffLine, Input, LineChange};
use leptos::prelude::*;

use crate::logic::marks::sides;
use crate::state::Store;

/// How many lines show at first, and how many more with each click.
const PAGE: usize = 500;

/// The diffs of one input's resources, one below the other.
#[component]
pub fn Remainder(input: Memo<Input>) -> impl IntoView {
    let store = Store::get();
    let limit = RwSignal::new(PAGE);
    let diffs = move || {
        let report = store.shown();
        let (mut room, mut hidden, mut diffs) = (limit.get(), 0, Vec::new());
        for (resource, side) in sides(&report, input.get()) {
            let Some(lines) = &side.remainder else { continue };
            let shown = &lines[..lines.len().min(room)];
            hidden += lines.len() - shown.len();
            if room != 0 {
                let note = side.erased.is_empty().then(|| view! { <span>"nothing is erased"</span> });
                diffs.push(view! { <h3>{resource.to_string()} {note}</h3> {shown.iter().map(line).collect_view()} });
            }
            room -= shown.len();
        }
        let empty = (diffs.is_empty() && !store.busy.get())
            .then(|| view! { <p class="empty">"This needs a manifest and rules that can be read."</p> });
        let more = (hidden != 0).then(|| {
            let label = format!("Show more ({hidden} lines left)");
            view! { <button class="link more" on:click=move |_| *limit.write() += PAGE>{label}</button> }
        });
        (diffs, empty, more)
    };
    view! {
        <div class="remainder" class:stale=store.stale role="region" aria-label="What is left" tabindex="0">
            {diffs}
        </div>
    }
}

fn line(line: &DiffLine) -> impl IntoView + use<> {
    let (class, sign) = match line.change {
        LineChange::Same => ("diff-line", " "),
        LineChange::Removed => ("diff-line removed", "-"),
        LineChange::Added => ("diff-line added", "+"),
        LineChange::Skipped => ("diff-line skipped", "⋯"),
    };
    view! { <div class=class><span>{sign}</span> {line.text.clone()}</div> }
}
