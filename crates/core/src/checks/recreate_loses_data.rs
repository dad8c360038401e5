//! `Replace=true` with `Force=true` deletes and recreates a resource that holds data, on every sync.
//!
//! CustomResourceDefinitions and Namespaces are safe from that: Argo CD updates those in place. A hook of any kind is
//! deleted before it is made again, unless its delete policy says otherwise.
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
    read::annotations::DeletePolicy,
    sync::{
        data_loss, hooks,
        options::{self, FORCE},
    },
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
        if hooks::is_deleted(resource)
            && let Some(loss) = data_loss::of_deleting(resource)
        {
            let is_first = hooks::has_policy(resource, DeletePolicy::BeforeCreation);
            let when = if is_first { "before it makes it again" } else { "once the sync has succeeded" };
            let message = format!(
                "{} is a hook, so every sync deletes it {when}. {loss} To have it early and keep it, make it an ordinary resource in an earlier wave.",
                resource.identity
            );
            findings.push(warning(resource.place(), message));
            continue;
        }
        let is_recreated = written.action == Action::Recreate
            || (written.options().method == ApplyMethod::Replace
                && options::is_asked_of(resource, FORCE, context.app.settings.installation.release));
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
