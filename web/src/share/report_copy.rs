//! A button that copies a part of the report.

use driftlens_model::Report;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::secrets;
use crate::components::{Dialog, Icon, copy_button};
use crate::state::{Notice, Store, clipboard, sharing};

/// Copies at once, unless the text has a value that looks secret. Then it asks.
#[component]
pub fn ReportCopy(format: &'static str, write: fn(&Report) -> String) -> impl IntoView {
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
    let dialog = move |choice| {
        let (offer, text) = secrets::offer(choice);
        view! {
            <Dialog title="This may hold a secret" on_close=Callback::new(move |()| asking.set(None))>
                {offer}
                <div class="button-row">{copy_button(format, "primary", move || text.get())}</div>
            </Dialog>
        }
    };
    let label = format!("Copy as {format}");
    view! {
        <button class="button quiet small" aria-label=label.clone() title=label on:click=copy>
            {Icon::Copy.view()}
            {format}
        </button>
        {move || asking.get().map(dialog)}
    }
}
