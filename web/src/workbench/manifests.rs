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

const OUTPUT_HINT: &str = "Paste the text of argocd app diff or kubectl diff, or an error of a sync.";

const SIDES: SplitSpec = SplitSpec::new("desired-beside-live", "Width of desired", Direction::Across, 47);
const PRINTED: SplitSpec = SplitSpec::new("manifests-over-output", "Height of the manifests", Direction::Down, 60);
const STACKED: SplitSpec = SplitSpec::new("desired-over-live", "Height of desired", Direction::Down, 50);
const OVER_NOTHING: SplitSpec = SplitSpec::new("desired-over-no-live", "Height of desired", Direction::Down, 80);
const CLUSTER: SplitSpec = SplitSpec::new("live-over-crds", "Height of live", Direction::Down, 55);

/// Desired and live, and printed output once there is some. Output alone has all the room.
#[component]
pub fn ComparedEditors() -> impl IntoView {
    let store = use_store();
    let has = move |input| !store.work.read().scenario.text(input).is_empty();
    let asks_for_manifests = RwSignal::new(false);
    // An editor that the user has emptied stays.
    let shows_output =
        Memo::new(move |before| before == Some(&true) || (has(Input::Output) && !store.has_output_in_task()));
    let shows_manifests = Memo::new(move |before| {
        let has_manifests = has(Input::Desired) || has(Input::Live) || has(Input::Crds);
        before == Some(&true) || has_manifests || !shows_output.get() || asks_for_manifests.get()
    });
    let legend = move || {
        view! {
            <button
                class="link"
                hidden=move || shows_manifests.get() || !store.can_edit(Input::Desired)
                on:click=move |_| asks_for_manifests.set(true)
            >
                "Show desired and live"
            </button>
        }
    };
    store.shows(Panel::Manifest).then(|| {
        view! {
            <Split spec=PRINTED>
                <Show when=move || shows_manifests.get()><DesiredAndLive /></Show>
                <Show when=move || shows_manifests.get() && shows_output.get()><Divider spec=PRINTED /></Show>
                <Show when=move || shows_output.get()>
                    <InputPane input=Input::Output title="Output, as it was printed" legend>
                        <InputEditor input=Input::Output hint=OUTPUT_HINT />
                    </InputPane>
                </Show>
            </Split>
        }
    })
}

/// The two side by side, and below live the editor for CRDs when it is asked for.
#[component]
fn DesiredAndLive() -> impl IntoView {
    let store = use_store();
    let shows_crds = RwSignal::new(false);
    Effect::new(move || {
        if store.revealing.get().is_some_and(|reveal| reveal.place.input == Input::Crds) {
            shows_crds.set(true);
        }
    });
    let sides = if !store.is_in_lesson() {
        SIDES
    } else if store.scenario().live.is_empty() {
        OVER_NOTHING
    } else {
        STACKED
    };
    view! {
        <Split spec=sides>
            <InputPane input=Input::Desired title="Desired, in Git" legend=HelpButton>
                <InputEditor input=Input::Desired hint=DESIRED_HINT />
            </InputPane>
            <Divider spec=sides />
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
}

#[component]
fn HelpButton() -> impl IntoView {
    let store = use_store();
    let is_open = RwSignal::new(false);
    // The box for pastes takes this dialog's place.
    Effect::new(move || {
        if store.intake.read().is_open {
            is_open.set(false);
        }
    });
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
