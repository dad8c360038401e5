//! A resource's annotations would be past the API server's limit of 262,144 bytes, or near it.
//!
//! Client-side apply keeps a copy of the whole manifest in an annotation, so a large CustomResourceDefinition or
//! ConfigMap cannot be applied that way. Server-side apply keeps no copy. It is a warning from 80% of the limit on.
//! The example reaches that size through its aliases.
//!
//! ```yaml
//! desired: |
//!   apiVersion: example.com/v1
//!   kind: Blob
//!   metadata: {name: big}
//!   a: &a [xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx]
//!   b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
//!   c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
//!   d: [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
//! ```

use driftlens_kube::server::{Refusal, annotation_bytes};
use driftlens_model::{ANNOTATION_LIMIT, ANNOTATION_WARNING, ApplyMethod, Severity};

use super::{Context, Draft};
use crate::sync::size;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::AnnotationsTooLong;

pub(super) fn check(context: &mut Context<'_>) {
    for (subject, written) in context.writes().filter(|(_, written)| written.annotation_bytes >= ANNOTATION_WARNING) {
        let (bytes, resource) = (written.annotation_bytes, &subject.identity);
        let is_the_copy =
            written.way.method == ApplyMethod::ClientSide && annotation_bytes(&subject.target) < ANNOTATION_WARNING;
        let advice = if is_the_copy {
            "Most of that is the last-applied copy. `ServerSideApply=true` writes none, and also changes how the diff is made."
        } else {
            "Its own annotations are that large, so no sync option helps."
        };
        let (severity, message) = if bytes > ANNOTATION_LIMIT {
            (
                Severity::Error,
                format!(
                    "The sync of {resource} fails with {}. Its annotations would have {bytes} bytes. {advice}",
                    Refusal::AnnotationsTooLong
                ),
            )
        } else {
            (
                Severity::Warning,
                format!(
                    "The annotations of {resource} would have {bytes} bytes, {}% of the limit. {advice}",
                    bytes * 100 / ANNOTATION_LIMIT
                ),
            )
        };
        let draft = Draft::new(CODE, severity, subject.desired_place(), message);
        context.findings.push(
            draft
                .fix("Annotate it with `ServerSideApply=true`", size::annotation_edit(subject).filter(|_| is_the_copy)),
        );
    }
}
