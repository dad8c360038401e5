//! What the Embed dialog offers.

use std::sync::Arc;

use driftlens_model::embed::{Options, Panel, Theme};
use leptos::prelude::*;

use crate::components::{Caveat, CopyButton, Glyph, Icon, Paragraph, TextToCopy};
use crate::glue;
use crate::logic::embed_view;
use crate::logic::outgoing::{self, Outgoing};
use crate::logic::snippet::Format;
use crate::state::use_store;

/// The format, the options, and the snippet that they give.
#[component]
pub fn EmbedForm(outgoing: Signal<Arc<Outgoing>>) -> impl IntoView {
    let view = use_store().view.get_untracked();
    let format = RwSignal::new(Format::Iframe);
    let options = RwSignal::new(Options::default());
    let snippet = Memo::new(move |_| format.get().write(&glue::address(), &outgoing.get(), view, &options.read()));
    let text = Signal::derive(move || snippet.get().unwrap_or_default());
    let preview = move || options.read().url(&glue::address(), &outgoing::link(&outgoing.get().scenario, view)).ok();
    let choice = move |other: Format| {
        view! {
            <button aria-pressed=move || (format.get() == other).to_string() on:click=move |_| format.set(other)>
                {other.label()}
            </button>
        }
    };
    view! {
        <div class="segments" role="group" aria-label="Format">
            {Format::ALL.into_iter().map(choice).collect_view()}
        </div>
        {move || view! { <Paragraph class="hint" text=format.get().about(&glue::address()) /> }}
        <div class="embed-options" hidden=move || format.get() == Format::Markdown>
            <div role="group" aria-label="Panels">
                <b>"Show"</b>
                {embed_view::panels_of(view).iter().map(|&panel| view! { <PanelChoice panel options /> }).collect_view()}
            </div>
            <Looks options />
        </div>
        <Show when=move || snippet.read().is_ok()>
            <TextToCopy label="Snippet" rows=6 text />
        </Show>
        {move || snippet.get().err().map(|error| view! { <Caveat text=error.to_string() alert=true /> })}
        <div class="button-row">
            <CopyButton what="the snippet" class="primary" text />
            <a class="button quiet" href=preview target="_blank" rel="noopener">
                "Preview" <Icon glyph=Glyph::External />
            </a>
        </div>
    }
}

#[component]
fn PanelChoice(panel: Panel, options: RwSignal<Options>) -> impl IntoView {
    let view = use_store().view.get_untracked();
    view! {
        <label class="panel">
            <input
                type="checkbox"
                prop:checked=move || options.read().shows(panel)
                disabled=move || options.read().panels == [panel]
                on:change=move |_| embed_view::toggle(&mut options.write(), view, panel)
            />
            {panel.name()}
        </label>
    }
}

#[component]
fn Looks(options: RwSignal<Options>) -> impl IntoView {
    let set_theme = move |event| {
        let name = event_target_value(&event);
        options.write().theme = Theme::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or_default();
    };
    let themes = Theme::ALL.into_iter().map(|theme| view! { <option>{theme.name()}</option> });
    view! {
        <div>
            <label><b>"Theme"</b> <select on:change=set_theme>{themes.collect_view()}</select></label>
            <label>
                <input
                    type="checkbox"
                    on:change=move |event| options.write().read_only = event_target_checked(&event)
                />
                "Read-only"
            </label>
        </div>
    }
}
