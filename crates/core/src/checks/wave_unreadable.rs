//! A sync wave is not an integer in quotes, or stands where Argo CD does not look.
//!
//! An unquoted number is an error for the whole app. A string that is no integer counts as wave 0. On a pod template,
//! the annotation does nothing.
//!
//! ```yaml
//! desired: |
//!   apiVersion: v1
//!   kind: ConfigMap
//!   metadata:
//!     name: web
//!     annotations: {argocd.argoproj.io/sync-wave: 5}
//! ```

use driftlens_manifest::Node;

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, error, warning},
    support::words::code,
    sync::order,
    sync::order::WAVE,
};

pub(super) const SCOPE: Scope = Scope::Sync;

const TEMPLATES: [&[&str]; 2] = [&["spec", "template"], &["spec", "jobTemplate", "spec", "template"]];

fn own_wave(node: &Node, root: &Node) -> Option<FindingBuilder> {
    let quoted = |text: &str| [node.source().edit(node.value_span(), &format!("\"{text}\""))];
    let Some(text) = node.value().as_str() else {
        let message = "An annotation must be a string. With this one unquoted, Argo CD fails to load the whole app.";
        return Some(error(node.value_place(), message).fix("Put it in quotes", quoted(&node.value().to_string())));
    };
    if text.parse::<i64>().is_ok() {
        return None;
    }
    let wave = order::wave(&root.value()["metadata"]);
    let message = format!("{} is not an integer, so Argo CD takes wave {wave} in silence.", code(text));
    Some(warning(node.value_place(), message).fix("Remove the spaces", quoted(text.trim())))
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let wave_of = |holder: &Node| holder.find(&["metadata", "annotations", WAVE]);
    for root in context.app.resources.iter().filter_map(|resource| Some(&resource.desired.as_ref()?.node)) {
        if let Some(own) = wave_of(root) {
            findings.extend(own_wave(&own, root));
        } else if let Some(misplaced) = TEMPLATES.iter().find_map(|keys| wave_of(&root.find(keys)?)) {
            let message = "This wave is on the pod template, where Argo CD does not look, so the resource is in wave 0. Put it into the resource's own `metadata`.";
            findings.push(warning(misplaced.key_place(), message));
        }
    }
}
