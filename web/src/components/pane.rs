//! The card around an editor.

use driftlens_model::{Input, Severity};
use leptos::prelude::*;

use super::proposal::proposal;
use super::{FileButton, Icon, fix_button, prose};
use crate::logic::wording;
use crate::state::{Store, files};

/// A titled card that takes files for one input, and says what its text was read as.
#[component]
pub fn Pane(
    #[prop(into)] input: Signal<Input>,
    title: &'static str,
    /// Controls for the title bar.
    #[prop(optional, into)]
    tools: ViewFn,
    /// What stands at the end of the status line.
    #[prop(optional, into)]
    legend: ViewFn,
    children: Children,
) -> impl IntoView {
    let store = Store::get();
    let dragging = RwSignal::new(false);
    let proposed = move || store.proposed.get().filter(|proposed| proposed.proposal.place.input == input.get());
    let source = move || match store.can_edit(input.get()) {
        _ if store.is_embed() => None,
        true => Some(view! { <FileButton input label="Open file" class="button quiet small terse" /> }.into_any()),
        false => {
            Some(view! { <span class="locked terse">{Icon::Lock.view()} <span>"Read-only"</span></span> }.into_any())
        }
    };
    let on_drop = move |event| {
        dragging.set(false);
        files::open_dropped(store, input.get_untracked(), &event);
    };
    view! {
        <section
            class="card pane"
            class:dragging=dragging
            aria-label=title
            on:dragover=move |event| dragging.set(files::carries_files(&event))
            on:dragleave=move |_| dragging.set(false)
            on:drop=on_drop
        >
            <div class="card-head">
                <h2>{title}</h2>
                <div class="actions">{tools.run()} {source}</div>
            </div>
            {children()}
            {move || proposed().map(|proposed| proposal(store, proposed).into_any())}
            <WorstFinding input />
            <div class="pane-status"><Reading input /> {legend.run()}</div>
            <p class="drop-hint">"Drop to open"</p>
        </section>
    }
}

#[component]
fn Reading(input: Signal<Input>) -> impl IntoView {
    let store = Store::get();
    let reading = move || wording::reading(&store.latest(), input.get());
    view! { <p class="reading">{move || reading().map(|reading| prose(&reading))}</p> }
}

/// The input's most serious finding, since the list may be below the edge of the window.
#[component]
fn WorstFinding(input: Signal<Input>) -> impl IntoView {
    let store = Store::get();
    move || {
        let (report, input) = (store.latest(), input.get());
        let mut serious = report.findings.iter().filter(|finding| finding.severity != Severity::Note);
        let (finding, place) =
            serious.find_map(|finding| Some((finding, finding.place.filter(|place| place.input == input)?)))?;
        Some(view! {
            <div class=format!("worst {}", finding.severity.word())>
                <button class="worst-text" on:click=move |_| store.reveal(Some(place))>
                    {Icon::of(finding.severity).view()}
                    <span><b>"Line " {place.line} ": "</b> {prose(&finding.message)}</span>
                </button>
                {fix_button(store, finding, true)}
            </div>
        })
    }
}
