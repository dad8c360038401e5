//! The generated Applications, to choose one from.

use driftlens_model::GeneratedApplication;
use leptos::prelude::*;

use crate::components::{Listing, paged_list, prose};
use crate::logic::applications::{destination, listed, patch_gist, title};
use crate::state::{Store, generating};

/// The list, in the generators' order.
pub fn list(store: Store) -> AnyView {
    paged_list(Listing {
        title: "Applications",
        search_label: "Find an Application",
        find: Callback::new(move |search: String| listed(&store.shown().applications, &search)),
        item: Callback::new(move |index| store.shown().applications.get(index).map(|it| item(store, it))),
    })
}

fn item(store: Store, application: &GeneratedApplication) -> AnyView {
    let name = application.name.clone();
    let patch = patch_gist(application).map(|gist| {
        view! { <span class="application-patch"><span class="pill">"patched"</span> " " {prose(&gist)}</span> }
            .into_any()
    });
    view! {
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
    .into_any()
}
