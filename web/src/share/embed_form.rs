//! What the Embed dialog offers.

use std::sync::Arc;

use driftlens_model::embed::{Options, Panel, Theme};

use crate::components::{Icon, copy_button, prose, text_to_copy, warning};
use crate::dom::prelude::*;
use crate::glue;
use crate::logic::outgoing::{self, Outgoing};
use crate::logic::snippet::{self, Format};
use crate::state::Store;
use crate::views::View;

/// The format, the options, and the snippet that they give.
pub fn form(outgoing: Signal<Arc<Outgoing>>) -> Html {
    let view = Store::get().view;
    let (format, options) = (RwSignal::new(Format::Iframe), RwSignal::new(Options::default()));
    let snippet =
        Memo::new(move |_| format.get().write(&glue::address(), &outgoing.read(), &view.read(), &options.read()));
    let preview =
        move || options.read().url(&glue::address(), &outgoing::link(&outgoing.read().scenario, &view.read()));
    let choice = move |other: Format| {
        let pressed = move || (format.get() == other).to_string();
        html! { <button aria-pressed=pressed on:click=move |_| format.set(other)>{other.label()}</button> }
    };
    let text = move || match snippet.get() {
        Ok(text) => text_to_copy("Snippet", 6, text),
        Err(error) => warning(&error.to_string()),
    };
    html! {
        <div class="segments" role="group" aria-label="Format">{Format::ALL.map(choice)}</div>
        <p class="hint">{move || prose(&format.get().about(&glue::address()))}</p>
        <div class="embed-options" hidden=move || format.get() == Format::Markdown>{controls(options)}</div>
        {text}
        <div class="button-row">
            {copy_button("the snippet", "primary", move || snippet.get().unwrap_or_default())}
            <a class="button quiet" href=move || preview().ok() target="_blank" rel="noopener">
                "Preview"
                {Icon::External.view()}
            </a>
        </div>
    }
}

fn controls(options: RwSignal<Options>) -> Html {
    let has_table = View::named(&Store::get().view.read_untracked()) == View::Erased;
    let panel = move |panel: Panel| {
        let label = if panel == Panel::Table && !has_table { "results" } else { panel.name() };
        html! {
            <label class="panel">
                <input
                    type="checkbox"
                    prop:checked=move || options.read().shows(panel)
                    disabled=move || options.read().panels == [panel]
                    on:change=move |_| snippet::toggle(&mut options.write(), panel)
                />
                {label}
            </label>
        }
    };
    let set_read_only = move |event| options.write().read_only = event_target_checked(&event);
    let set_theme = move |event| {
        let name = event_target_value(&event);
        options.write().theme = Theme::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or_default();
    };
    html! {
        <div role="group" aria-label="Panels"><b>"Show"</b> {Panel::ALL.map(panel)}</div>
        <div>
            <label>
                <b>"Theme"</b>
                <select on:change=set_theme>{Theme::ALL.map(|theme| html! { <option>{theme.name()}</option> })}</select>
            </label>
            <label>
                <input type="checkbox" on:change=set_read_only />
                "Read-only"
            </label>
        </div>
    }
}
