//! The editors of a view that compares Git with the cluster.

use driftlens_model::Input;
use driftlens_model::embed::Panel;
use leptos::prelude::*;

use super::paste_help::paste_help;
use super::{Editor, Icon, Pane, RulesPane};
use crate::state::Store;

const DESIRED_HINT: &str = "Paste the manifests as Git holds them, after Helm or Kustomize has rendered them.";
const LIVE_HINT: &str = "Paste the output of: kubectl get KIND NAME -o yaml --show-managed-fields";
const CRDS_HINT: &str =
    "Paste the output of: kubectl get crd NAME -o yaml. It gives a custom kind its list keys and defaults.";

/// Rules, desired and live side by side. Below them, when asked for, where to get them and the editor for CRDs.
pub fn inputs() -> AnyView {
    let store = Store::get();
    let manifests = store.shows(Panel::Manifest);
    view! {
        <div class="panes inputs">
            {store.shows(Panel::Rules).then(|| RulesPane().into_any())}
            {manifests.then(|| pane(Input::Desired, "Desired, in Git", DESIRED_HINT))}
            {manifests.then(|| pane(Input::Live, "Live, in the cluster", LIVE_HINT))}
        </div>
        {manifests.then(|| extras(store))}
    }
    .into_any()
}

fn pane(input: Input, title: &'static str, hint: &'static str) -> AnyView {
    view! { <Pane input title><Editor input hint /></Pane> }.into_any()
}

fn extras(store: Store) -> AnyView {
    let (help, crds) = (RwSignal::new(false), RwSignal::new(false));
    let has_crds = Memo::new(move |_| !store.work.read().scenario.crds.is_empty());
    Effect::new(move || {
        if store.revealing.get().is_some_and(|reveal| reveal.place.input == Input::Crds) && !crds.get_untracked() {
            crds.set(true);
        }
    });
    let lacks_desired = Memo::new(move |_| store.work.read().scenario.desired.trim().is_empty());
    Effect::new(move || help.set(lacks_desired.get() && store.can_edit(Input::Live) && !store.is_embed()));
    let crds_label = Signal::derive(move || if has_crds.get() { "CRDs in use" } else { "Add CRDs" });
    view! {
        <div class="input-extras">
            {store.can_edit(Input::Live).then(|| disclosure("Where do I get these?".into(), help))}
            {move || (store.can_edit(Input::Crds) || has_crds.get()).then(|| disclosure(crds_label, crds))}
        </div>
        {move || help.get().then(|| view! { <div class="card">{paste_help()}</div> }.into_any())}
        {move || crds.get().then(crds_pane)}
    }
    .into_any()
}

fn crds_pane() -> AnyView {
    view! { <div class="panes inputs">{pane(Input::Crds, "CRDs, in the cluster", CRDS_HINT)}</div> }.into_any()
}

fn disclosure(label: Signal<&'static str>, open: RwSignal<bool>) -> AnyView {
    view! {
        <button
            class="button quiet small disclosure"
            aria-expanded=move || open.get().to_string()
            on:click=move |_| open.set(!open.get_untracked())
        >
            {move || label.get()}
            {Icon::Chevron.view()}
        </button>
    }
    .into_any()
}
