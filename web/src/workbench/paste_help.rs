//! Where desired, live and the rules come from, with a terminal and without one.

use driftlens_model::intake::collect_command;
use leptos::prelude::*;

use crate::components::{CopyButton, Paragraph, PasteBoxButton};
use crate::state::use_store;

const KUBECTL: &str = "kubectl get deployment NAME -n NAMESPACE -o yaml --show-managed-fields";

/// An editor, and where its text comes from.
type Source = (&'static str, &'static str);

const WITH_A_TERMINAL: [Source; 3] = [
    ("Rules", "The Application, and argocd-cm for the global rules."),
    ("Desired", "The files in Git, or the output of `argocd app manifests APP`."),
    ("Live", "The output of this command, for any kind:"),
];
const WITH_THE_WEB_UI: [Source; 3] = [
    ("Rules", "Open the Application’s Details and copy its Manifest tab."),
    ("Desired", "Click the resource and copy its Desired Manifest tab."),
    ("Live", "Click the resource, untick “Hide Managed Fields” and copy its Live Manifest."),
];

/// What to paste into each editor.
#[component]
pub fn PasteHelp() -> impl IntoView {
    let store = use_store();
    view! {
        <div class="paste-help">
            <Show when=move || store.offers_paste_box()>
                <CollectCommand>
                    <PasteBoxButton label="Paste what it prints" class="button small" />
                </CollectCommand>
            </Show>
            <div>
                <h3>"With a terminal"</h3>
                <Sources sources=WITH_A_TERMINAL />
                <div class="command">
                    <code>{KUBECTL}</code>
                    <CopyButton what="the kubectl command" class="small" text=KUBECTL.to_owned() />
                </div>
            </div>
            <div>
                <h3>"With only Argo CD’s web UI"</h3>
                <Sources sources=WITH_THE_WEB_UI />
            </div>
        </div>
    }
}

/// The one line that prints all that is needed about an app. The children follow it.
#[component]
pub fn CollectCommand(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    let app = RwSignal::new(String::new());
    let command = Signal::derive(move || collect_command(app.read().trim()));
    view! {
        <div class="collect">
            <div class="collect-head">
                <h3>"One line collects all that is needed"</h3>
                <input
                    type="text"
                    aria-label="The app’s name"
                    placeholder="The app’s name"
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    bind:value=app
                />
            </div>
            <div class="command">
                <code>{move || command.get()}</code>
                <CopyButton what="the line that collects all" class="small" text=command />
            </div>
            {children.map(|children| children())}
        </div>
    }
}

#[component]
fn Sources(sources: [Source; 3]) -> impl IntoView {
    let item = |(editor, text): Source| view! { <li><b>{editor}</b> <Paragraph text /></li> };
    view! { <ul>{sources.into_iter().map(item).collect_view()}</ul> }
}
