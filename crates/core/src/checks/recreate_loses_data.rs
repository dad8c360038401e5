//! `Replace=true` with `Force=true` deletes and recreates a resource that holds data, on every sync.
//!
//! CustomResourceDefinitions and Namespaces are safe: Argo CD updates those in place.
//!
//! ```yaml
//! desired: |
//!   apiVersion: v1
//!   kind: PersistentVolumeClaim
//!   metadata:
//!     name: data
//!     annotations: {argocd.argoproj.io/sync-options: "Replace=true,Force=true"}
//! ```

use driftlens_model::{Action, ApplyMethod};

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    sync::options,
    sync::options::FORCE,
};

pub(super) const SCOPE: Scope = Scope::Sync;

const LOSSES: [(&str, &str); 6] = [
    ("PersistentVolumeClaim", "Its volume is released, and with the usual reclaim policy its data is deleted."),
    ("PersistentVolume", "Its claim loses the volume."),
    ("StatefulSet", "All its pods stop at once, and its claims go too if its retention policy says `Delete`."),
    ("Secret", "Whatever a controller wrote into it is lost."),
    ("ConfigMap", "Whatever a controller wrote into it is lost."),
    ("Service", "It gets a new cluster IP, and a new load balancer if it has one."),
];

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for (compared, written) in context.writes() {
        let resource = &*compared.resource;
        let is_recreated = written.action == Action::Recreate
            || (written.options().method == ApplyMethod::Replace && options::on_either_side(resource, FORCE));
        let loss = match LOSSES.iter().find(|(kind, _)| *kind == resource.identity.kind) {
            Some((_, loss)) => loss,
            None if resource.kind.schema.is_built_in() => continue,
            None => "Its operator may delete all that it made for it, volumes included.",
        };
        if is_recreated {
            let message = format!("`Force=true` makes a sync delete {} and create it anew. {loss}", resource.identity);
            findings.push(warning(resource.place(), message));
        }
    }
}
