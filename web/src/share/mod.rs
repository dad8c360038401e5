//! The ways in which work leaves the page. Each first offers to replace what looks secret.

mod embed_form;
mod report_copy;
mod secrets;
mod share_form;

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

pub use self::report_copy::ReportCopy;
use crate::components::{Dialog, Icon};
use crate::glue;
use crate::logic::outgoing::Outgoing;
use crate::state::{Notice, Store, sharing};

/// A dialog's content, for the work in the form that the user chose.
type Form = fn(Signal<Arc<Outgoing>>) -> AnyView;

/// Share and Embed. The single file has no address that another page could embed.
#[component]
pub fn ShareButtons() -> impl IntoView {
    view! {
        {(!glue::is_single_file()).then(|| opener("Embed", Icon::Code, "button quiet terse", embed_form::form))}
        {opener("Share", Icon::Link, "button primary", share_form::form)}
    }
}

fn opener(title: &'static str, icon: Icon, class: &'static str, form: Form) -> AnyView {
    let (store, prepared, waiting) = (Store::get(), RwSignal::new(None), RwSignal::new(false));
    let open = move |_| {
        waiting.set(true);
        spawn_local(async move {
            match sharing::prepare(store).await {
                Ok(choice) => drop(prepared.try_set(Some(choice))),
                Err(why) => store.notify(Notice::Failed(why)),
            }
            waiting.try_set(false);
        });
    };
    // Opening a code, or going back, leaves the work that the dialog is about.
    Effect::watch(move || store.screen.track(), move |_, _, _| prepared.set(None), false);
    let dialog = move |choice| {
        let (offer, outgoing) = secrets::offer(choice);
        view! { <Dialog title on_close=Callback::new(move |()| prepared.set(None))>{offer} {form(outgoing)}</Dialog> }
    };
    view! {
        <button class=class aria-haspopup="dialog" aria-busy=move || waiting.get().to_string() on:click=open>
            {icon.view()}
            <span>{title}</span>
        </button>
        {move || prepared.get().map(dialog)}
    }
    .into_any()
}
