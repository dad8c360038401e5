//! The ways in which work leaves the page. Each first offers to replace what looks secret.

mod embed_form;
mod report_copy;
mod secrets;
mod share_form;

use std::sync::Arc;

use leptos::task::spawn_local;

pub use self::report_copy::report_copy;
use crate::components::{Icon, dialog};
use crate::dom::prelude::*;
use crate::glue;
use crate::logic::outgoing::Outgoing;
use crate::state::{Notice, Store, sharing};

/// A dialog's content, for the work in the form that the user chose.
type Form = fn(Signal<Arc<Outgoing>>) -> Html;

/// Share and Embed. The single file has no address that another page could embed.
pub fn share_buttons() -> Html {
    html! {
        {(!glue::is_single_file()).then(|| opener("Embed", Icon::Code, "button quiet terse", embed_form::form))}
        {opener("Share", Icon::Link, "button primary", share_form::form)}
    }
}

fn opener(title: &'static str, icon: Icon, class: &'static str, form: Form) -> Html {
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
    effect(move || {
        store.screen.track();
        prepared.set(None);
    });
    let draw = move |choice| {
        let (offer, outgoing) = secrets::offer(choice);
        dialog(title, Box::new(move || prepared.set(None)), html! { {offer} {form(outgoing)} })
    };
    html! {
        <button class=class aria-haspopup="dialog" aria-busy=move || waiting.get().to_string() on:click=open>
            {icon.view()}
            <span>{title}</span>
        </button>
        {move || prepared.get().map(draw)}
    }
}
