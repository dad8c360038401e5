//! The sync fails before it writes anything.
//!
//! A manifest has no namespace, and the destination has none either. Or a resource belongs to another app, and the
//! Application has `FailOnSharedResource=true`.
//!
//! ```yaml
//! rules: |
//!   {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {destination: {name: in-cluster}}}
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, error},
    support::words::code,
    sync::obstacles::{self, Obstacle},
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for (resource, obstacle) in obstacles::all(context.app) {
        let advice = match &obstacle {
            Obstacle::Shared(other) => {
                format!("Take it out of {}, and sync once without `FailOnSharedResource=true`.", code(other))
            }
            Obstacle::NoNamespace => "Give the manifest a `namespace`, or the Application's `destination`.".into(),
        };
        let message =
            format!("The sync fails before it writes anything: {}. {advice}", obstacle.message(context.app, resource));
        findings.push(error(resource.place(), message));
    }
}
