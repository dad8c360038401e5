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
use driftlens_model::Severity;

use super::{Context, Draft};
use crate::{
    sync::order::{self, WAVE},
    words::code,
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::WaveUnreadable;

const TEMPLATES: [&[&str]; 2] = [&["spec", "template"], &["spec", "jobTemplate", "spec", "template"]];

fn own_wave(node: &Node, root: &Node) -> Option<Draft> {
    let quoted = |text: &str| [node.source().edit(node.value_span(), &format!("\"{text}\""))];
    let Some(text) = node.value().as_str() else {
        let message = "An annotation must be a string. With this one unquoted, Argo CD fails to load the whole app.";
        return Some(
            Draft::new(CODE, Severity::Error, node.value_place(), message)
                .fix("Put it in quotes", quoted(&node.value().to_string())),
        );
    };
    let message = format!(
        "{} is not an integer, so Argo CD takes wave {} in silence.",
        code(text),
        order::wave(&root.value()["metadata"])
    );
    let draft =
        Draft::new(CODE, Severity::Warning, node.value_place(), message).fix("Remove the spaces", quoted(text.trim()));
    text.parse::<i64>().is_err().then_some(draft)
}

pub(super) fn check(context: &mut Context<'_>) {
    for root in context.analysis.resources.iter().filter_map(|subject| Some(&subject.desired.as_ref()?.manifest.node)) {
        let annotation = |holder: &Node| holder.find(&["metadata", "annotations", WAVE]);
        match (annotation(root), TEMPLATES.iter().find_map(|keys| annotation(&root.find(keys)?))) {
            (Some(own), _) => context.findings.extend(own_wave(&own, root)),
            (None, Some(misplaced)) => {
                let message = "This wave is on the pod template, where Argo CD does not look, so the resource is in wave 0. Put it into the resource's own `metadata`.";
                context.findings.push(Draft::new(CODE, Severity::Warning, misplaced.key_place(), message));
            }
            (None, None) => {}
        }
    }
}
