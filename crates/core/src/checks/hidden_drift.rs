//! A critical field really differs between Git and the cluster, and a rule hides it.
//!
//! Argo CD shows nothing, and self-heal does not act. Critical fields are images, commands, args, security contexts,
//! service accounts and RBAC rules.
//!
//! ```yaml
//! rules: |
//!   jsonPointers: [/spec]
//! desired: |
//!   {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: "web:2.4"}]}}
//! live: |
//!   {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: "web:debug"}]}}
//! ```

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::{
    compare::{Role, differences::MOST_DIFFERENCES, explain},
    words::{code, list},
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::HiddenDrift;

/// Drift past the limit on differences is not looked at, and silence about it would read as "none".
fn check_limit(context: &mut Context<'_>) {
    for subject in &context.analysis.resources {
        if subject.verdict.as_ref().is_some_and(|verdict| verdict.differences.len() >= MOST_DIFFERENCES) {
            let message = format!(
                "{} reaches the limit of {MOST_DIFFERENCES} differences. Its status holds, but later differences are not listed, and a rule may hide some of them.",
                subject.identity
            );
            context.findings.push(Draft::new(
                super::input_limit::CODE,
                Severity::Warning,
                subject.desired_place(),
                message,
            ));
        }
    }
}

pub(super) fn check(context: &mut Context<'_>) {
    check_limit(context);
    for (subject, difference) in context.differences().filter(|(_, difference)| difference.role == Role::Hidden) {
        let Some(what) = explain::critical_summary(subject, &difference.change) else { continue };
        let described = explain::Describer::new(context.analysis, subject).describe(&difference.change);
        let value = |value: Option<String>| value.map_or("nothing".into(), code);
        let writers = if described.writers.is_empty() {
            String::new()
        } else {
            format!(", written by {}", list(described.writers.iter().map(code)))
        };
        let message = format!(
            "In {}, {what} has drifted, and Argo CD shows nothing. The cluster has {}{writers}, and Git has {}. Rule {} hides it.",
            subject.identity,
            value(described.live),
            value(described.predicted),
            list(&difference.rules)
        );
        let rules = difference.rules.iter().map(|id| context.analysis.settings.rule(*id));
        context.findings.push(Draft::new(CODE, Severity::Warning, described.live_place, message).about(rules));
    }
}
