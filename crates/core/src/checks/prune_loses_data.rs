//! Automated sync prunes a resource that holds data, and asks nobody.
//!
//! That is a claim, a Namespace, a volume whose reclaim policy is `Delete`, or a StatefulSet that deletes its claims.
//!
//! ```yaml
//! rules: |
//!   {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {syncPolicy: {automated: {prune: true}}}}
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: shop}}
//! live: |
//!   apiVersion: v1
//!   kind: PersistentVolumeClaim
//!   metadata:
//!     name: data
//!     namespace: shop
//!     annotations: {argocd.argoproj.io/tracking-id: "shop:/PersistentVolumeClaim:shop/data"}
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::annotations::SYNC_OPTIONS,
    sync::data_loss,
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for resource in context.sync.pruned_with_data(context.app) {
        let message = format!(
            "Git does not have {}, so automated sync prunes it. {} To keep it, put it back into Git, or annotate it in the cluster with `{SYNC_OPTIONS}: Prune=false`.",
            resource.identity,
            data_loss::of_deleting(resource).unwrap_or_default()
        );
        findings.push(warning(resource.place(), message));
    }
}
