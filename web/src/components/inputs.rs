//! The editors of a view that compares Git with the cluster.

use driftlens_model::Input;
use driftlens_model::embed::Panel;

use super::paste_help::paste_help;
use super::{Icon, editor, plain_pane, rules_pane};
use crate::dom::prelude::*;
use crate::state::Store;

const DESIRED_HINT: &str = "Paste the manifests as Git holds them, after Helm or Kustomize has rendered them.";
const LIVE_HINT: &str = "Paste the output of: kubectl get KIND NAME -o yaml --show-managed-fields";
const CRDS_HINT: &str =
    "Paste the output of: kubectl get crd NAME -o yaml. It gives a custom kind its list keys and defaults.";

/// Rules, desired and live side by side. Below them, when asked for, where to get them and the editor for CRDs.
pub fn inputs() -> Html {
    let store = Store::get();
    let manifests = store.shows(Panel::Manifest);
    html! {
        <div class="panes inputs">
            {store.shows(Panel::Rules).then(|| rules_pane("Ignore rules"))}
            {manifests.then(|| pane(Input::Desired, "Desired, in Git", DESIRED_HINT))}
            {manifests.then(|| pane(Input::Live, "Live, in the cluster", LIVE_HINT))}
        </div>
        {manifests.then(|| extras(store))}
    }
}

fn pane(input: Input, title: &'static str, hint: &'static str) -> Html {
    plain_pane(input, title, editor(input, hint))
}

fn extras(store: Store) -> Html {
    let (help, crds) = (RwSignal::new(false), RwSignal::new(false));
    let has_crds = Memo::new(move |_| !store.work.read().scenario.crds.is_empty());
    effect(move || {
        if store.revealing.get().is_some_and(|reveal| reveal.place.input == Input::Crds) && !crds.get_untracked() {
            crds.set(true);
        }
    });
    let lacks_desired = Memo::new(move |_| store.work.read().scenario.desired.trim().is_empty());
    effect(move || help.set(lacks_desired.get() && store.can_edit(Input::Live) && !store.is_embed()));
    let crds_label = move || if has_crds.get() { "CRDs in use" } else { "Add CRDs" };
    html! {
        <div class="input-extras">
            {(store.can_edit(Input::Live) && !store.is_embed())
                .then(|| disclosure("Where do I get these?".into_html(), help))}
            {move || (store.can_edit(Input::Crds) || has_crds.get()).then(|| disclosure(crds_label.into_html(), crds))}
        </div>
        {move || help.get().then(|| html! { <div class="card">{paste_help()}</div> })}
        {move || crds.get().then(crds_pane)}
    }
}

fn crds_pane() -> Html {
    html! { <div class="panes inputs">{pane(Input::Crds, "CRDs, in the cluster", CRDS_HINT)}</div> }
}

fn disclosure(label: Html, open: RwSignal<bool>) -> Html {
    html! {
        <button
            class="button quiet small disclosure"
            aria-expanded=move || open.get().to_string()
            on:click=move |_| open.set(!open.get_untracked())
        >
            {label}
            {Icon::Chevron.view()}
        </button>
    }
}
