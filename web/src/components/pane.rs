//! The card around an editor.

use driftlens_model::{Input, Severity};

use super::proposal::proposal;
use super::{Icon, file_button, fix_button, prose};
use crate::dom::prelude::*;
use crate::logic::wording;
use crate::state::{Store, files};

/// What a [`pane`] has besides its editor.
#[derive(Default)]
pub struct Trimmings {
    /// Controls for the title bar.
    pub tools: Html,
    /// What stands at the end of the status line.
    pub legend: Html,
}

/// A titled card that takes files for one input, and says what its text was read as.
pub fn pane(input: Memo<Input>, title: &'static str, Trimmings { tools, legend }: Trimmings, body: Html) -> Html {
    let store = Store::get();
    let dragging = RwSignal::new(false);
    let proposed = move || store.proposed.get().filter(|proposed| proposed.proposal.place.input == input.get());
    let source = move || match store.can_edit(input.get()) {
        _ if store.is_embed() => Html::default(),
        true => file_button(input.get(), "Open file", "button quiet small terse"),
        false => html! { <span class="locked terse">{Icon::Lock.view()} <span>"Read-only"</span></span> },
    };
    let on_drop = move |event| {
        dragging.set(false);
        files::open_dropped(store, input.get(), &event);
    };
    let reading = move || wording::reading(&store.latest(), input.get()).map(|reading| prose(&reading));
    html! {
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
                <div class="actions">{tools} {source}</div>
            </div>
            {body}
            {move || proposed().map(|proposed| proposal(store, proposed))}
            {move || worst_finding(store, input.get())}
            <div class="pane-status"><p class="reading">{reading}</p> {legend}</div>
            <p class="drop-hint">"Drop to open"</p>
        </section>
    }
}

/// A [`pane`] that always has the same input.
pub fn plain_pane(input: Input, title: &'static str, body: Html) -> Html {
    pane(Memo::new(move |_| input), title, Trimmings::default(), body)
}

/// The input's most serious finding, since the list may be below the edge of the window.
fn worst_finding(store: Store, input: Input) -> Option<Html> {
    let report = store.latest();
    let mut serious = report.findings.iter().filter(|finding| finding.severity != Severity::Note);
    let (finding, place) =
        serious.find_map(|finding| Some((finding, finding.place.filter(|place| place.input == input)?)))?;
    Some(html! {
        <div class=format!("worst {}", finding.severity.word())>
            <button class="worst-text" on:click=move |_| store.reveal(Some(place))>
                {Icon::of(finding.severity).view()}
                <span><b>"Line " {place.line} ": "</b> {prose(&finding.message)}</span>
            </button>
            {fix_button(store, finding, true)}
        </div>
    })
}
