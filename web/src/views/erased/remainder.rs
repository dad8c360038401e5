//! What is left of each resource, as a unified diff.

use driftlens_model::{DiffLine, Input, LineChange, Report};
use leptos::prelude::*;

use crate::components::ShowMore;
use crate::logic::marks::sides;
use crate::logic::names;
use crate::state::use_store;

/// How many lines show at first.
const PAGE: usize = 500;

/// The diffs of one input's resources, one below the other.
#[component]
pub fn Remainder(input: Memo<Input>) -> impl IntoView {
    let store = use_store();
    let limit = RwSignal::new(PAGE);
    let total = Memo::new(move |_| {
        sides(&store.shown(), input.get()).filter_map(|(_, side)| side.remainder.as_ref()).map(Vec::len).sum::<usize>()
    });
    let is_missing =
        move || !store.busy.get() && sides(&store.shown(), input.get()).all(|(_, side)| side.remainder.is_none());
    view! {
        <div
            class="remainder"
            class:stale=move || store.stale.get()
            role="region"
            aria-label="What is left"
            tabindex="0"
        >
            {move || diffs(&store.shown(), input.get(), limit.get())}
            <Show when=is_missing>
                <p class="empty">"This needs a manifest and rules that can be read."</p>
            </Show>
            <ShowMore left=Signal::derive(move || total.get().saturating_sub(limit.get())) limit />
        </div>
    }
}

/// As many diffs as there is `room` for, in lines.
fn diffs(report: &Report, input: Input, mut room: usize) -> Vec<AnyView> {
    let mut diffs = Vec::new();
    for (resource, side) in sides(report, input) {
        if room == 0 {
            break;
        }
        let Some(lines) = &side.remainder else { continue };
        let lines = lines[..lines.len().min(room)].to_vec();
        room -= lines.len().max(1);
        let name = names::of_resource(report, resource);
        diffs.push(view! { <Diff name is_whole=side.erased.is_empty() lines /> }.into_any());
    }
    diffs
}

#[component]
fn Diff(name: String, is_whole: bool, lines: Vec<DiffLine>) -> impl IntoView {
    view! {
        <h3>{name} {is_whole.then(|| view! { <span>"nothing is erased"</span> })}</h3>
        <DiffLines lines />
    }
}

/// The lines of a unified diff.
#[component]
pub fn DiffLines(lines: Vec<DiffLine>) -> impl IntoView {
    let line = |DiffLine { change, text }| {
        let (class, sign) = match change {
            LineChange::Same => ("diff-line", " "),
            LineChange::Removed => ("diff-line removed", "-"),
            LineChange::Added => ("diff-line added", "+"),
            LineChange::Skipped => ("diff-line skipped", "⋯"),
        };
        view! { <div class=class><span>{sign}</span> {text}</div> }
    };
    lines.into_iter().map(line).collect_view()
}
