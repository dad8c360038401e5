//! Two documents give one key of argocd-cm or argocd-cmd-params-cm different values.
//!
//! A cluster has one such ConfigMap, and nothing in the texts says which value ends up in it. Neither is used here, and
//! whatever the key bears on is unknown. Documents that set different keys, or one key alike, are merged.
//!
//! ```yaml
//! rules: |
//!   resource.customizations.ignoreDifferences.apps_Deployment: |
//!     jsonPointers: [/spec]
//!   ---
//!   resource.customizations.ignoreDifferences.apps_Deployment: |
//!     jsonPointers: [/spec/replicas]
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, error},
    read::Problem,
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for problem in context.app.problems() {
        let Problem::ConflictingSetting { key, second } = problem else { continue };
        let message = format!(
            "An earlier document gives {} another value, and only one of them can be in the cluster. Keep the one that is, or render the two into one.",
            code(key)
        );
        findings.push(error(second.key_place(), message));
    }
}
