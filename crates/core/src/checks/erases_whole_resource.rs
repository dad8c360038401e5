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
use driftlens_model::Severity;

use super::{Context, Draft};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::ErasesWholeResource;

pub(super) fn check(context: &mut Context<'_>) {
    let kind = Path::of(&["kind"]);
    for rule in context.rules() {
        let Some((copy, effect)) =
            context.analysis.effects(rule).find(|(_, effect)| kind.is_within(&effect.alone.removed))
        else {
            continue;
        };
        let resource = &copy.manifest.identity;
        let (severity, message) = match effect.alone.output() {
            output if output.is_null() && rule.is_for_diff() => (
                Severity::Error,
                format!(
                    "This erases all of {resource}, and Argo CD's comparison then fails. After the `select(…)`, add the field to ignore, such as `| .spec.replicas`."
                ),
            ),
            output if output.entries().is_empty() => {
                (Severity::Warning, format!("This erases every field of {resource}, so no change to it is ever seen."))
            }
            _ => (
                Severity::Warning,
                format!(
                    "This erases the `kind` of {resource}, without which Argo CD no longer knows what it compares."
                ),
            ),
        };
        context.findings.push(Draft::at_rule(CODE, severity, rule, message));
    }
}
