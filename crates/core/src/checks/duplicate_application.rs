//! Two Applications of an ApplicationSet get the same name, and Argo CD makes or updates neither.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     generators: [{list: {elements: [{env: dev}, {env: prod}]}}]
//!     template: {metadata: {name: shop}}
//! ```

use rustc_hash::FxHashSet;

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::appset::Generated,
    support::words::{code, list},
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for set in context.app.inputs.configuration.sets() {
        let mut seen = FxHashSet::default();
        let mut reported = FxHashSet::default();
        let names = set.applications.iter().map(Generated::name);
        let repeated = Vec::from_iter(names.filter(|name| !seen.insert(*name) && reported.insert(*name)).map(code));
        if repeated.is_empty() {
            continue;
        }
        let place = set
            .spec
            .find(&["template", "metadata", "name"])
            .map_or_else(|| set.spec.key_place(), |name| name.value_place());
        let message = format!(
            "Several Applications get the name {}. Argo CD reports an error and makes or updates none with that name. Put a parameter that differs into the name.",
            list(repeated)
        );
        // Of Applications that share a name, only the first is judged.
        findings.push(warning(place, message).failing_check());
    }
}
