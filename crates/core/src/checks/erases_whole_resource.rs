//! A rule removes the whole resource, or its `kind`.
//!
//! An expression that ends at `select(…)` erases what was selected, and at the start of an expression that is the
//! resource itself. Argo CD's comparison then fails. `.[]` empties the resource instead, and it is Synced whatever
//! changes.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - select(.metadata.name == "web")
//! live: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
//! ```

use driftlens_manifest::Path;

use super::{Context, Scope, context::TypicalRun};
use crate::finding::{Findings, error, warning};

pub(super) const SCOPE: Scope = Scope::Erasing;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let kind = Path::of(&["kind"]);
    for rule in context.rules() {
        let in_manifest = context.erased.effects(rule).find(|(_, effect)| kind.is_within(&effect.alone.removed));
        let in_typical = context.typical_runs(rule).iter().find(|typical| kind.is_within(&typical.run.removed));
        let (resource, left) = match (in_manifest, in_typical) {
            (Some((side, effect)), _) => {
                (side.resource.identity.to_string(), effect.alone.output(&side.manifest.value))
            }
            (None, Some(TypicalRun { object, run })) => (object.to_string(), run.output(&object.value)),
            (None, None) => continue,
        };
        let spares_the_manifests = in_manifest.is_none() && context.erased.selects_something(rule);
        let found = if left.is_null() && rule.is_for_diff() {
            let harm = format!(
                "all of {resource}, and Argo CD's comparison then fails. After the `select(…)`, add the field to ignore, such as `| .spec.replicas`."
            );
            if spares_the_manifests {
                warning(rule.place, format!("This leaves your manifests alone. Where it matches, it erases {harm}"))
            } else {
                error(rule.place, format!("This erases {harm}"))
            }
        } else if left.entries().is_empty() {
            warning(rule.place, format!("This erases every field of {resource}, so no change to it is ever seen."))
        } else {
            let message = format!(
                "This erases the `kind` of {resource}, without which Argo CD no longer knows what it compares."
            );
            warning(rule.place, message)
        };
        findings.push(found.about([rule.id]).failing_check());
    }
}
