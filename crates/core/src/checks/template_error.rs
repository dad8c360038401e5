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

use driftlens_model::Severity;

use super::{Context, Draft};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::TemplateError;

pub(super) fn check(context: &mut Context<'_>) {
    for set in &context.analysis.settings.sets {
        for (generator, problem) in set.problems.iter().filter(|(_, problem)| problem.is_refusal()) {
            let (place, what) = problem.explain(&set.spec, generator);
            context.findings.push(Draft::new(
                CODE,
                Severity::Error,
                place,
                format!("The ApplicationSet fails: {what}. Argo CD then makes or updates none of its Applications."),
            ));
        }
    }
}
