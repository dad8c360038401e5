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

use std::collections::HashSet;

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::words::{code, list};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::DuplicateApplication;

pub(super) fn check(context: &mut Context<'_>) {
    for set in &context.analysis.settings.sets {
        let (mut seen, mut reported) = (HashSet::new(), HashSet::new());
        let repeated: Vec<_> = set
            .applications
            .iter()
            .map(|application| application.name())
            .filter(|name| !seen.insert(*name) && reported.insert(*name))
            .map(code)
            .collect();
        let place = set
            .spec
            .find(&["template", "metadata", "name"])
            .map_or_else(|| set.spec.key_place(), |name| name.value_place());
        let message = format!(
            "Several Applications get the name {}. Argo CD reports an error and makes or updates none with that name. Put a parameter that differs into the name.",
            list(&repeated)
        );
        context.findings.extend((!repeated.is_empty()).then(|| Draft::new(CODE, Severity::Warning, place, message)));
    }
}
