//! Where desired, live and the rules come from, with a terminal and without one.

use leptos::prelude::*;

use crate::components::{CopyButton, Paragraph};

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
    view! {
        <div class="paste-help">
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

#[component]
fn Sources(sources: [Source; 3]) -> impl IntoView {
    let item = |(editor, text): Source| view! { <li><b>{editor}</b> <Paragraph text /></li> };
    view! { <ul>{sources.into_iter().map(item).collect_view()}</ul> }
}
