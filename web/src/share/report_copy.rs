//! A button that copies a part of the report.

use driftlens_model::Report;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::secrets::SecretsChoice;
use crate::components::{CopyButton, Dialog, Glyph, Icon};
use crate::state::{Shareable, use_store};

/// Copies at once, unless the text has a value that looks secret. Then it asks.
#[component]
pub fn ReportCopy(format: &'static str, write: fn(&Report) -> String) -> impl IntoView {
    let store = use_store();
    let asking = RwSignal::new(None);
    let copy = move |_| {
        spawn_local(async move {
            match store.write_report(write).await {
                Ok(text) if text.plain == text.redacted => store.copy(&format!("as {format}"), text.plain),
                Ok(text) => _ = asking.try_set(Some(text)),
                Err(error) => store.notify_error(error),
            }
        });
    };
    let question = move |Shareable { plain, redacted, found }: Shareable<String>| {
        let replace = RwSignal::new(true);
        let text = Signal::derive(move || if replace.get() { redacted.clone() } else { plain.clone() });
        view! {
            <Dialog title="This may hold a secret" on_close=move |()| asking.set(None)>
                <SecretsChoice found=found.unwrap_or_default() replace />
                <div class="button-row"><CopyButton what=format class="primary" text /></div>
            </Dialog>
        }
    };
    view! {
        <button
            class="button quiet small"
            aria-label=format!("Copy as {format}")
            title=format!("Copy as {format}")
            on:click=copy
        >
            <Icon glyph=Glyph::Copy />
            {format}
        </button>
        {move || asking.get().map(question)}
    }
}
