//! The ways in which work leaves the page. Each first offers to replace what looks secret.

mod embed_form;
mod lesson_step;
mod report_copy;
mod secrets;
mod share_form;

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use self::embed_form::EmbedForm;
pub use self::report_copy::ReportCopy;
use self::secrets::SecretsChoice;
use self::share_form::ShareForm;
use crate::components::Dialog;
use crate::logic::outgoing::Outgoing;
use crate::state::{Shareable, use_store};

/// Which dialog is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// A link, a file or the result.
    Share,
    /// A snippet for another page.
    Embed,
}

/// Opens as soon as the work is ready to leave.
#[component]
pub fn SharingDialog(sharing: Sharing, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let store = use_store();
    let prepared = RwSignal::new(None);
    spawn_local(async move {
        match store.prepare_sharing().await {
            Ok(shareable) => _ = prepared.try_set(Some(shareable)),
            Err(error) => {
                store.notify_error(error);
                on_close.try_run(());
            }
        }
    });
    move || prepared.get().map(|shareable| view! { <PreparedDialog sharing shareable on_close /> })
}

#[component]
fn PreparedDialog(sharing: Sharing, shareable: Shareable<Arc<Outgoing>>, on_close: Callback<()>) -> impl IntoView {
    let Shareable { plain, redacted, found } = shareable;
    let replace = RwSignal::new(true);
    let outgoing = Signal::derive(move || if replace.get() { redacted.clone() } else { plain.clone() });
    view! {
        <Dialog title=if sharing == Sharing::Share { "Share" } else { "Embed" } on_close>
            {found.map(|found| view! { <SecretsChoice found replace /> })}
            {match sharing {
                Sharing::Share => view! { <ShareForm outgoing /> }.into_any(),
                Sharing::Embed => view! { <EmbedForm outgoing /> }.into_any(),
            }}
        </Dialog>
    }
}
