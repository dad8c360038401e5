//! A resource in Git belongs to another Application in the cluster.
//!
//! Argo CD shows a `SharedResourceWarning`. A sync takes the resource over, which turns the other app OutOfSync. With
//! `FailOnSharedResource=true` the sync fails instead.
//!
//! ```yaml
//! rules: |
//!   {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {}}
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: shop}}
//! live: |
//!   apiVersion: v1
//!   kind: ConfigMap
//!   metadata:
//!     name: web
//!     namespace: shop
//!     annotations: {argocd.argoproj.io/tracking-id: "blog:/ConfigMap:shop/web"}
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    support::words::code,
    sync::obstacles::{self, FAIL_ON_SHARED},
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let app = context.app;
    if app.settings.application.has_option(FAIL_ON_SHARED) {
        return;
    }
    for resource in &app.resources {
        let Some(other) = obstacles::shared_with(app, resource) else { continue };
        let message = format!(
            "Argo CD warns: {}. A sync takes it over. If {} still has it in Git, that app turns OutOfSync and takes it back. `{FAIL_ON_SHARED}` makes the sync fail instead.",
            code(obstacles::shared_warning(app, resource, &other)),
            code(&other)
        );
        findings.push(warning(resource.place(), message));
    }
}
