//! The editors of a view that compares Git with the cluster.

use driftlens_model::Input;
use driftlens_model::embed::Panel;
use leptos::prelude::*;

use super::split::{Direction, Divider, Split, SplitSpec};
use super::{InputEditor, InputPane, PasteHelp};
use crate::components::Dialog;
use crate::state::use_store;

const DESIRED_HINT: &str = "Paste the manifests as Git holds them, after Helm or Kustomize has rendered them.";
const LIVE_HINT: &str = "Paste the output of: kubectl get KIND NAME -o yaml --show-managed-fields";
const CRDS_HINT: &str =
    "Paste the output of: kubectl get crd NAME -o yaml. It gives a custom kind its list keys and defaults.";

const SIDES: SplitSpec = SplitSpec::new("desired-beside-live", "Width of desired", Direction::Across, 47);
const CLUSTER: SplitSpec = SplitSpec::new("live-over-crds", "Height of live", Direction::Down, 55);

/// Desired and live side by side, and below live the editor for CRDs when it is asked for.
#[component]
pub fn DesiredAndLive() -> impl IntoView {
    let store = use_store();
    let shows_crds = RwSignal::new(false);
    Effect::new(move || {
        if store.revealing.get().is_some_and(|reveal| reveal.place.input == Input::Crds) {
            shows_crds.set(true);
        }
    });
    store.shows(Panel::Manifest).then(|| {
        view! {
            <Split spec=SIDES>
                <InputPane input=Input::Desired title="Desired, in Git" legend=HelpButton>
                    <InputEditor input=Input::Desired hint=DESIRED_HINT />
                </InputPane>
                <Divider spec=SIDES />
                <Split spec=CLUSTER>
                    <InputPane
                        input=Input::Live
                        title="Live, in the cluster"
                        legend=move || view! { <CrdsButton shows_crds /> }
                    >
                        <InputEditor input=Input::Live hint=LIVE_HINT />
                    </InputPane>
                    <Show when=move || shows_crds.get()>
                        <Divider spec=CLUSTER />
                        <InputPane input=Input::Crds title="CRDs, in the cluster">
                            <InputEditor input=Input::Crds hint=CRDS_HINT />
                        </InputPane>
                    </Show>
                </Split>
            </Split>
        }
    })
}

#[component]
fn HelpButton() -> impl IntoView {
    let store = use_store();
    let is_open = RwSignal::new(false);
    view! {
        <button
            class="link"
            hidden=store.is_embed() || !store.can_edit(Input::Live)
            aria-haspopup="dialog"
            on:click=move |_| is_open.set(true)
        >
            "Where do I get these?"
        </button>
        <Show when=move || is_open.get()>
            <Dialog title="Where do I get these?" on_close=move |()| is_open.set(false)>
                <PasteHelp />
            </Dialog>
        </Show>
    }
}

#[component]
fn CrdsButton(shows_crds: RwSignal<bool>) -> impl IntoView {
    let store = use_store();
    let has_crds = Memo::new(move |_| !store.work.read().scenario.crds.is_empty());
    let toggle = move |_| {
        store.maximise(None);
        shows_crds.set(!shows_crds.get());
    };
    view! {
        <button
            class="link"
            hidden=move || !store.can_edit(Input::Crds) && !has_crds.get()
            aria-expanded=move || shows_crds.get().to_string()
            on:click=toggle
        >
            {move || if has_crds.get() { "CRDs in use" } else { "Add CRDs" }}
        </button>
    }
}
