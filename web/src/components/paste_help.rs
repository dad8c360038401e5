//! Where desired, live and the rules come from, with a terminal and without one.

use super::{copy_button, prose};
use crate::dom::prelude::*;

const KUBECTL: &str = "kubectl get deployment NAME -n NAMESPACE -o yaml --show-managed-fields";

const WITH_A_TERMINAL: [(&str, &str); 3] = [
    ("Rules", "The Application, and argocd-cm for the global rules."),
    ("Desired", "The files in Git, or the output of `argocd app manifests APP`."),
    ("Live", "The output of this command, for any kind:"),
];
const WITH_THE_WEB_UI: [(&str, &str); 3] = [
    ("Rules", "Open the Application’s Details and copy its Manifest tab."),
    ("Desired", "Click the resource and copy its Desired Manifest tab."),
    ("Live", "Click the resource, untick “Hide Managed Fields” and copy its Live Manifest."),
];

/// What to paste into each editor.
pub fn paste_help() -> Html {
    html! {
        <div class="paste-help">
            <div>
                <h3>"With a terminal"</h3>
                {sources(&WITH_A_TERMINAL)}
                <div class="command">
                    <code>{KUBECTL}</code>
                    {copy_button("the kubectl command", "small", || KUBECTL.to_owned())}
                </div>
            </div>
            <div><h3>"With only Argo CD’s web UI"</h3> {sources(&WITH_THE_WEB_UI)}</div>
        </div>
    }
}

fn sources(sources: &[(&'static str, &str)]) -> Html {
    let item = |(input, how): &(&'static str, &str)| html! { <li><b>{*input}</b> <p>{prose(how)}</p></li> };
    html! { <ul>{sources.iter().map(item).collect::<Html>()}</ul> }
}
