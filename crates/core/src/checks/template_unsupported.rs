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

use driftlens_model::Severity;

use super::{Context, Draft};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::TemplateUnsupported;

pub(super) fn check(context: &mut Context<'_>) {
    for set in &context.analysis.settings.sets {
        for (generator, problem) in set.problems.iter().filter(|(_, problem)| !problem.is_refusal()) {
            let (place, what) = problem.explain(&set.spec, generator);
            context.findings.push(Draft::new(
                CODE,
                Severity::Warning,
                place,
                format!("What the ApplicationSet makes here is unknown: {what}."),
            ));
        }
    }
}
