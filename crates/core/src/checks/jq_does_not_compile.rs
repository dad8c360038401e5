//! A jq expression is not valid.
//!
//! Under ignoreDifferences, Argo CD then fails the whole comparison, whatever kind the rule is for. Under
//! ignoreResourceUpdates it only stops filtering updates. Argo CD compiles `del(` + expression + `)`, so a comment at
//! the end of an expression breaks it too.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - .spec.template.spec.containers[*].image
//! ```

use driftlens_model::{RuleSource, Severity};

use super::{Context, Draft};
use crate::jq::Failure;

pub(crate) const CODE: &str = "jq-does-not-compile";

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules() {
        let Some(Failure::Invalid(problem)) = context.analysis.unrunnable.get(&rule.id) else { continue };
        let (severity, result) = match (rule.is_for_diff(), rule.entry.source) {
            (false, _) => (Severity::Warning, "Argo CD then ignores no resource update at all"),
            (true, RuleSource::Application) => {
                (Severity::Error, "Argo CD then fails this Application's whole comparison")
            }
            (true, _) => (Severity::Error, "Argo CD then fails the comparison of every Application"),
        };
        context.findings.push(Draft::at_rule(
            CODE,
            severity,
            rule,
            format!("This is not valid jq: {problem}. {result}."),
        ));
    }
}
