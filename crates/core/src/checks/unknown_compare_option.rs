//! An option in a `compare-options` annotation is misspelt, or in a place where it does nothing.
//!
//! Argo CD matches options exactly and ignores all others in silence. `ServerSideDiff` and `IncludeMutationWebhook`
//! work on an Application only. `IgnoreExtraneous` works on any resource, and takes no value.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: Application
//!   metadata:
//!     annotations: {argocd.argoproj.io/compare-options: serverSideDiff=true}
//! ```

use driftlens_manifest::Node;

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, warning},
    read::annotations::{self, COMPARE_OPTIONS},
    support::words::{code, nearest},
    sync::options::KNOWN,
};

pub(super) const SCOPE: Scope = Scope::Application;

const OF_ANY_RESOURCE: &str = "IgnoreExtraneous";
const OF_APPLICATIONS: [&str; 2] = ["ServerSideDiff", "IncludeMutationWebhook"];

fn check_option(option: &str, node: &Node, is_on_application: bool) -> Option<FindingBuilder> {
    let (name, value) = option.split_once('=').unwrap_or((option, ""));
    let is_switch = OF_APPLICATIONS.contains(&name) && matches!(value, "true" | "false");
    if option == OF_ANY_RESOURCE || option.contains("{{") || (is_switch && is_on_application) {
        return None;
    }
    if is_switch {
        let message = format!("{} does nothing on a resource. It belongs on the Application.", code(option));
        return Some(warning(node.value_place(), message));
    }
    let is_off = value.trim().eq_ignore_ascii_case("false");
    let meant = match nearest(name.trim(), OF_APPLICATIONS.into_iter().chain([OF_ANY_RESOURCE])) {
        Some(OF_ANY_RESOURCE) if is_off => None,
        Some(OF_ANY_RESOURCE) => Some(OF_ANY_RESOURCE.to_owned()),
        Some(switch) if is_on_application => Some(format!("{switch}={}", !is_off)),
        _ => None,
    };
    let start = format!("Argo CD has no compare option {}, and ignores it in silence.", code(option));
    let Some(meant) = meant else {
        let advice = if KNOWN.iter().any(|known| known.text == option) { " It is a sync option." } else { "" };
        return Some(warning(node.value_place(), format!("{start}{advice}")));
    };
    let respelt = node.set_text(&node.value().text().replacen(option, &meant, 1));
    Some(warning(node.value_place(), format!("{start} Write `{meant}`.")).fix(format!("Write `{meant}`"), [respelt]))
}

fn check_metadata(metadata: Option<Node>, is_on_application: bool, findings: &mut Findings) {
    let Some(metadata) = metadata else { return };
    let Some(node) = metadata.find(&["annotations", COMPARE_OPTIONS]) else { return };
    let options = annotations::values(metadata.value(), COMPARE_OPTIONS);
    findings.extend(options.filter_map(|option| check_option(option, &node, is_on_application)));
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    check_metadata(context.app.settings.application.metadata.clone(), true, findings);
    for manifest in context.app.resources.iter().filter_map(|resource| resource.desired.as_ref()) {
        check_metadata(manifest.node.get("metadata"), manifest.identity.kind == "Application", findings);
    }
}
