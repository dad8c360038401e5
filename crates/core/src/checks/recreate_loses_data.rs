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

use driftlens_model::{Action, ApplyMethod, Severity};

use super::{Context, Draft};
use crate::sync::known_options::FORCE;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::RecreateLosesData;

const LOSSES: [(&str, &str); 6] = [
    ("PersistentVolumeClaim", "Its volume is released, and with the usual reclaim policy its data is deleted."),
    ("PersistentVolume", "Its claim loses the volume."),
    ("StatefulSet", "All its pods stop at once, and its claims go too if its retention policy says `Delete`."),
    ("Secret", "Whatever a controller wrote into it is lost."),
    ("ConfigMap", "Whatever a controller wrote into it is lost."),
    ("Service", "It gets a new cluster IP, and a new load balancer if it has one."),
];

pub(super) fn check(context: &mut Context<'_>) {
    for (subject, written) in context.writes() {
        let is_recreated = written.action == Action::Recreate
            || (written.way.method == ApplyMethod::Replace && subject.ever_has_option(FORCE));
        let known = LOSSES.iter().find(|(kind, _)| *kind == subject.identity.kind).map(|(_, loss)| *loss);
        let custom = (!subject.kind.is_built_in())
            .then_some("Its operator may delete all that it made for it, volumes included.");
        if let Some(loss) = known.or(custom).filter(|_| is_recreated) {
            let message = format!("`Force=true` makes a sync delete {} and create it anew. {loss}", subject.identity);
            context.findings.push(Draft::new(CODE, Severity::Warning, subject.desired_place(), message));
        }
    }
}
