//! An ApplicationSet needs something that Argo CD has and Driftlens does not run, or is past one of Driftlens's limits.
//!
//! That is a template function, an unusual path pattern, or a directive such as `$patch`. The Applications that it would
//! make are left out, never guessed. If the one in use may be among them, the sync status is Unknown.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     goTemplate: true
//!     generators: [{list: {elements: [{name: shop}]}}]
//!     template: {metadata: {name: "{{ .name | adler32sum }}"}}
//! ```

use super::{Context, Scope};
use crate::finding::{Findings, warning};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for set in context.app.inputs.configuration.sets() {
        for (generator, problem) in set.problems.iter().filter(|(_, problem)| !problem.is_refusal()) {
            let (place, what) = problem.explain(&set.spec, generator);
            // The Applications that are left out go unjudged, which matters where their rules may be their own.
            let message = format!("What the ApplicationSet makes here is unknown: {what}.");
            findings.push(warning(place, message).failing_check_if(set.varies()));
        }
    }
}
