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

use driftlens_kube::validation::annotation_bytes;
use driftlens_model::{ANNOTATION_LIMIT, ANNOTATION_WARNING, ApplyMethod};

use super::{Context, Scope};
use crate::{
    compare::strategy::SERVER_SIDE_APPLY,
    finding::{Findings, error, warning},
    sync::options,
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for (compared, written) in context.writes().filter(|(_, written)| written.annotation_bytes >= ANNOTATION_WARNING) {
        let resource = &*compared.resource;
        let name = &resource.identity;
        let bytes = written.annotation_bytes;
        let is_the_copy = written.options().method == ApplyMethod::ClientSide
            && annotation_bytes(&resource.target) < ANNOTATION_WARNING;
        let (advice, edit) = if is_the_copy {
            (
                "Most of that is the last-applied copy. `ServerSideApply=true` writes none, and also changes how the diff is made.",
                options::annotate(resource, SERVER_SIDE_APPLY),
            )
        } else {
            ("Its own annotations are that large, so no sync option helps.", None)
        };
        let found = if bytes > ANNOTATION_LIMIT {
            let refusal = format!("`metadata.annotations: Too long: may not be more than {ANNOTATION_LIMIT} bytes`");
            let message =
                format!("The sync of {name} fails with {refusal}. Its annotations would have {bytes} bytes. {advice}");
            error(resource.place(), message)
        } else {
            let percent = bytes * 100 / ANNOTATION_LIMIT;
            let message =
                format!("The annotations of {name} would have {bytes} bytes, {percent}% of the limit. {advice}");
            warning(resource.place(), message)
        };
        findings.push(found.fix("Annotate it with `ServerSideApply=true`", edit));
    }
}
