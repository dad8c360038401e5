//! Git has a resource of a kind that Argo CD does not look at, so it is never applied or compared.
//!
//! A stock installation excludes Endpoints, EndpointSlice and other kinds that controllers make. That is assumed until
//! `resource.exclusions` or the whole of argocd-cm is pasted.
//!
//! ```yaml
//! desired: |
//!   {apiVersion: v1, kind: Endpoints, metadata: {name: database}}
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::{Exclusion, Exclusions},
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let exclusions = Exclusions::new(&context.app.settings);
    for resource in context.app.resources.iter().filter(|resource| resource.desired.is_some()) {
        let why = match exclusions.of(&resource.identity) {
            None => continue,
            Some(Exclusion::Always) => "No setting makes Argo CD look at this kind.",
            Some(Exclusion::Stock) => {
                "The `resource.exclusions` of a stock installation list this kind. If yours do not, add your argocd-cm."
            }
            Some(Exclusion::Listed) => "`resource.exclusions` lists this kind.",
            Some(Exclusion::NotIncluded) => "`resource.inclusions` does not list this kind.",
        };
        let message =
            format!("Argo CD never applies {}, and shows an `ExcludedResourceWarning`. {why}", resource.identity);
        findings.push(warning(resource.place(), message));
    }
}
