//! Live has one resource twice, and the copies differ.
//!
//! The one with the higher `resourceVersion` counts. If that does not tell them apart, the resource's status is Unknown.
//! Equal copies, as `kubectl get` prints for overlapping queries, are one resource and get no finding.
//!
//! ```yaml
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {mode: fast}}
//! live: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web, resourceVersion: "7"}, data: {mode: slow}}
//!   ---
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web, resourceVersion: "12"}, data: {mode: fast}}
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, note, warning},
    unknown::UnknownReason,
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for resource in &context.app.resources {
        let Some(other) = &resource.other_live else { continue };
        let place = other.node.key_place();
        let twice = format!("Live has {} twice, and the copies differ", resource.identity);
        findings.push(if resource.doubt == Some(UnknownReason::LiveCopiesDiffer) {
            warning(place, format!("{twice}. Nothing shows which is newer: keep one.")).failing_check()
        } else {
            note(place, format!("{twice}. This one is left out."))
        });
    }
}
