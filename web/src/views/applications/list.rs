//! The generated Applications, to choose one from.

use std::rc::Rc;

use driftlens_model::GeneratedApplication;

use crate::components::{Listing, long_list, prose};
use crate::dom::prelude::*;
use crate::logic::applications::{destination, listed, patch_gist, title};
use crate::state::{Store, generating};

/// The list, in the generators' order.
pub fn list(store: Store) -> Html {
    long_list(Listing {
        title: "Applications",
        search_label: "Find an Application",
        find: Box::new(move |search| listed(&store.shown().applications, search)),
        item: Rc::new(move |index| store.shown().applications.get(index).map(|it| item(store, it))),
    })
}

fn item(store: Store, application: &GeneratedApplication) -> Html {
    let name = application.name.clone();
    let patch = patch_gist(application).map(|gist| {
        html! { <span class="application-patch"><span class="pill">"patched"</span> " " {prose(&gist)}</span> }
    });
    html! {
        <li>
            <button
                aria-current=application.is_in_use.then_some("true")
                disabled=store.is_read_only()
                on:click=move |_| generating::choose(store, name.clone())
            >
                <span class="resource-name">{title(&application.name)}</span>
                <span class="application-destination">{destination(application)}</span>
                {patch}
            </button>
        </li>
    }
}
