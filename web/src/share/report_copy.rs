//! A button that copies a part of the report.

use driftlens_model::Report;
use leptos::task::spawn_local;

use super::secrets;
use crate::components::{Icon, copy_button, dialog};
use crate::dom::prelude::*;
use crate::state::{Notice, Store, clipboard, sharing};

/// Copies at once, unless the text has a value that looks secret. Then it asks.
pub fn report_copy(format: &'static str, write: fn(&Report) -> String) -> Html {
    let (store, asking) = (Store::get(), RwSignal::new(None));
    let copy = move |_| {
        let report = store.shown();
        spawn_local(async move {
            match sharing::write(store, &report, write).await {
                Ok(text) if text.plain == text.redacted => clipboard::copy(store, &format!("as {format}"), text.plain),
                Ok(choice) => drop(asking.try_set(Some(choice))),
                Err(why) => store.notify(Notice::Failed(why)),
            }
        });
    };
    let ask = move |choice| {
        let (offer, text) = secrets::offer(choice);
        let content =
            html! { {offer} <div class="button-row">{copy_button(format, "primary", move || text.get())}</div> };
        dialog("This may hold a secret", Box::new(move || asking.set(None)), content)
    };
    let label = format!("Copy as {format}");
    html! {
        <button class="button quiet small" aria-label=&label title=label on:click=copy>
            {Icon::Copy.view()}
            {format}
        </button>
        {move || asking.get().map(ask)}
    }
}
