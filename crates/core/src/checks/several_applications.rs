//! Several Applications were pasted, and only one Application's rules apply to a resource.
//!
//! The one in use is the one that the manifest's tracking annotation names, or else the first.
//!
//! ```yaml
//! rules: |
//!   {kind: Application, apiVersion: argoproj.io/v1alpha1, metadata: {name: shop}}
//!   ---
//!   {kind: Application, apiVersion: argoproj.io/v1alpha1, metadata: {name: blog}}
//! ```

use driftlens_manifest::Node;
use driftlens_model::Severity;

use super::Draft;
use crate::words::{code, list};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::SeveralApplications;

/// `others` are the `metadata` of the Applications that are not in use.
pub(crate) fn finding(chosen: &str, others: &[Node]) -> Option<Draft> {
    let names = list(others.iter().map(|metadata| code(metadata.value()["name"].text())));
    let message = format!(
        "A resource belongs to one Application. The rules of {} are used, and those of {names} are not.",
        code(chosen)
    );
    Some(Draft::new(CODE, Severity::Note, others.first()?.get("name")?.value_place(), message))
}
