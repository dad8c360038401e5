//! The card around an editor or the results.

use driftlens_model::{Finding, Input, Severity};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::proposal::ProposalPanel;
use crate::components::{FileButton, FixButton, Glyph, Icon, Prose};
use crate::logic::wording;
use crate::state::{carries_files, use_store};

/// A card that can be given the whole workbench.
#[component]
pub fn Pane(
    /// Tells it from the view's other panes.
    name: &'static str,
    title: &'static str,
    /// What stands in the title's place.
    #[prop(optional_no_strip)]
    heading: Option<AnyView>,
    /// Controls for the title bar.
    #[prop(optional, into)]
    tools: ViewFn,
    /// The input that takes the files that are dropped here.
    #[prop(optional, into)]
    drop_into: Option<Signal<Input>>,
    children: Children,
) -> impl IntoView {
    let store = use_store();
    let is_maximised = Memo::new(move |_| store.maximised.get() == Some(name));
    let is_dragged_over = RwSignal::new(false);
    let on_key = move |event: KeyboardEvent| {
        // Escape closes what is open inside the pane first.
        if event.key() == "Escape" && !event.default_prevented() {
            store.maximise(None);
        }
    };
    let on_drop = move |event| {
        is_dragged_over.set(false);
        if let Some(input) = drop_into {
            store.open_dropped(input.get(), &event);
        }
    };

    view! {
        <section
            class="card pane"
            class:maximised=move || is_maximised.get()
            class:dragging=move || is_dragged_over.get()
            aria-label=title
            on:keydown=on_key
            on:dragover=move |event| is_dragged_over.set(carries_files(&event))
            on:dragleave=move |_| is_dragged_over.set(false)
            on:drop=on_drop
        >
            <div class="card-head">
                {heading.unwrap_or_else(|| view! { <h2>{title}</h2> }.into_any())}
                <div class="actions">
                    {tools.run()}
                    <MaximiseButton name title is_maximised />
                </div>
            </div>
            {children()}
            <p class="drop-hint">"Drop to open"</p>
        </section>
    }
}

#[component]
fn MaximiseButton(name: &'static str, title: &'static str, is_maximised: Memo<bool>) -> impl IntoView {
    let store = use_store();
    let action = move || if is_maximised.get() { "Restore" } else { "Maximise" };
    let glyph = move || if is_maximised.get() { Glyph::Restore } else { Glyph::Maximise };
    view! {
        <button
            class="button quiet small square"
            hidden=store.is_embed()
            aria-label=move || format!("{} {title}", action())
            title=action
            on:click=move |_| store.maximise(if is_maximised.get() { None } else { Some(name) })
        >
            {move || view! { <Icon glyph=glyph() /> }}
        </button>
    }
}

/// A [`Pane`] that takes files for one input, and says what its text was read as.
#[component]
pub fn InputPane(
    #[prop(into)] input: Signal<Input>,
    title: &'static str,
    #[prop(optional, into)] tools: ViewFn,
    /// What stands at the end of the status line.
    #[prop(optional, into)]
    legend: ViewFn,
    children: Children,
) -> impl IntoView {
    let store = use_store();
    let proposal = Memo::new(move |_| store.proposal.get().filter(|open| open.proposal.place.input == input.get()));
    let reading = Memo::new(move |_| wording::reading(&store.latest(), input.get()).unwrap_or_default());
    let tools = move || {
        view! {
            {tools.run()}
            <Show when=move || !store.is_embed()>
                <Show when=move || store.can_edit(input.get()) fallback=ReadOnlyLabel>
                    <FileButton input label="Open file" class="button quiet small terse" />
                </Show>
            </Show>
        }
    };
    view! {
        <Pane name=input.get_untracked().key() title tools drop_into=input>
            <Show when=move || store.misplaced.get() == Some(input.get())>
                <div class="offer" role="status">
                    <Icon glyph=Glyph::Note />
                    <p>"This text holds what belongs in another editor."</p>
                    <button class="button small" on:click=move |_| store.sort_input(input.get())>"Sort it"</button>
                </div>
            </Show>
            {children()}
            {move || proposal.get().map(|open| view! { <ProposalPanel open /> })}
            <WorstFinding input />
            <div class="pane-status">
                <p class="reading">{move || view! { <Prose text=reading.get() /> }}</p>
                {legend.run()}
            </div>
        </Pane>
    }
}

#[component]
fn ReadOnlyLabel() -> impl IntoView {
    view! { <span class="locked terse" title="Read-only"><Icon glyph=Glyph::Lock /> <span>"Read-only"</span></span> }
}

/// The input's most serious finding, since the list may be behind its tab.
#[component]
fn WorstFinding(input: Signal<Input>) -> impl IntoView {
    let store = use_store();
    let worst = Memo::new(move |_| {
        // A newcomer's first sight is not a warning about text that they did not write. The tab counts it.
        let least = if store.work.read().is_untouched_example() { Severity::Error } else { Severity::Warning };
        let is_serious_here = |finding: &&Finding| {
            finding.severity <= least && finding.place.is_some_and(|place| place.input == input.get())
        };
        store.latest().findings.iter().find(is_serious_here).cloned()
    });
    move || {
        let finding = worst.get()?;
        let place = finding.place?;
        let text = finding.message.clone();
        let severity = finding.severity;
        Some(view! {
            <div class=format!("worst {}", severity.word())>
                <button class="worst-text" title=text.replace('`', "") on:click=move |_| store.reveal(Some(place))>
                    <Icon glyph=Glyph::of(severity) />
                    <span><b>{format!("Line {}: ", place.line)}</b> <Prose text=text.clone() /></span>
                </button>
                <FixButton finding brief=true />
            </div>
        })
    }
}
