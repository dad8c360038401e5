//! What is left of each resource, as a unified diff.

use driftlens_model::{DiffLine, Input, LineChange};

use crate::components::show_more;
use crate::dom::prelude::*;
use crate::logic::marks::sides;
use crate::state::Store;

/// How many lines show at first.
const PAGE: usize = 500;

/// The diffs of one input's resources, one below the other.
pub fn remainder(input: Memo<Input>) -> Html {
    let store = Store::get();
    let limit = RwSignal::new(PAGE);
    let diffs = move || {
        let report = store.shown();
        let (mut room, mut total, mut diffs) = (limit.get(), 0, Vec::new());
        for (resource, side) in sides(&report, input.get()) {
            let Some(lines) = &side.remainder else { continue };
            let shown = &lines[..lines.len().min(room)];
            total += lines.len();
            if room != 0 {
                let note = side.erased.is_empty().then(|| html! { <span>"nothing is erased"</span> });
                diffs.push(html! { <h3>{resource.to_string()} {note}</h3> {shown.iter().map(line).collect::<Html>()} });
            }
            room -= shown.len();
        }
        let empty = (diffs.is_empty() && !store.busy.get())
            .then(|| html! { <p class="empty">"This needs a manifest and rules that can be read."</p> });
        html! { {diffs} {empty} {show_more(total, limit)} }
    };
    html! {
        <div class="remainder" class:stale=store.stale role="region" aria-label="What is left" tabindex="0">
            {diffs}
        </div>
    }
}

fn line(line: &DiffLine) -> Html {
    let (class, sign) = match line.change {
        LineChange::Same => ("diff-line", " "),
        LineChange::Removed => ("diff-line removed", "-"),
        LineChange::Added => ("diff-line added", "+"),
        LineChange::Skipped => ("diff-line skipped", "⋯"),
    };
    html! { <div class=class><span>{sign}</span> {&line.text}</div> }
}
