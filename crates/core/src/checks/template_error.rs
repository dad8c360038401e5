//! An ApplicationSet's template, patch or generator fails, so Argo CD makes or updates none of its Applications.
//!
//! With `goTemplate: true`, parameters are written with a dot. Every number among them is a float, which Go does not
//! compare with an integer: write `eq (int .replicas) 3`.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     goTemplate: true
//!     generators: [{list: {elements: [{name: shop}]}}]
//!     template: {metadata: {name: "{{name}}"}}
//! ```

use super::{Context, Scope};
use crate::finding::{Findings, error};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for set in context.app.inputs.configuration.sets() {
        for (generator, problem) in set.problems.iter().filter(|(_, problem)| problem.is_refusal()) {
            let (place, what) = problem.explain(&set.spec, generator);
            let message =
                format!("The ApplicationSet fails: {what}. Argo CD then makes or updates none of its Applications.");
            findings.push(error(place, message));
        }
    }
}
