//! A map has the same key twice, and only the last one counts.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - group: apps
//!     kind: Deployment
//!     jsonPointers: [/spec/replicas]
//!     jsonPointers: [/spec/paused]
//! ```

use driftlens_manifest::Node;
use driftlens_model::Severity;

use super::Draft;
use crate::words::code;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::DuplicateKey;

pub(crate) fn findings(document: &Node) -> Vec<Draft> {
    let source = document.source();
    let has_merge = || source.text()[document.span()].contains("<<");
    let mut keys = document.duplicate_keys().peekable();
    // With a merge key, replacing an entry is the point.
    if keys.peek().is_some() && has_merge() {
        return Vec::new();
    }
    let finding = |key: std::ops::Range<usize>| {
        let message = format!(
            "{} comes again further down in the same map, so what it says here is lost.",
            code(&source.text()[key.clone()])
        );
        Draft::new(CODE, Severity::Warning, source.place(key), message)
    };
    keys.map(finding).collect()
}
