//! A rule hides what runs, or with what rights: an image, a command, args, a security context, a service account, RBAC
//! rules, or a whole spec.
//!
//! Anyone who can edit the resource can then change these, and the app stays Synced. It is a note, not a warning, when
//! the rule erases one such field and nothing around it, and a comment gives the reason.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /spec
//! ```

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::sensitive::{self, TOPICS};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::HidesCriticalField;

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules().filter(|rule| rule.is_for_diff()) {
        let draft = context.analysis.effects(rule).find_map(|(copy, effect)| {
            let (resource, document) = (&copy.manifest.identity, &copy.manifest.value);
            let hidden = effect
                .erases
                .iter()
                .filter(|path| !path.is_empty())
                .flat_map(|path| sensitive::within(resource, document, path));
            let critical: Vec<_> = hidden.filter(|field| field.topic.is_critical).collect();
            let (whole, fields): (Vec<_>, Vec<_>) = critical.iter().partition(|field| *field.topic == TOPICS[0]);
            let what = match sensitive::summary(fields.iter().copied()) {
                Some(summary) if whole.is_empty() => format!("In {resource}, this hides {summary}."),
                Some(summary) => format!("This hides the whole `spec` of {resource}, with {summary}."),
                None => whole.first().map(|_| format!("This hides the whole `spec` of {resource}."))?,
            };
            let is_aimed = matches!(&critical[..], [only] if whole.is_empty() && effect.erases == [only.path.clone()]);
            let (severity, advice) = match (is_aimed, rule.reason()) {
                (true, Some(_)) => (Severity::Note, ""),
                (true, None) => (Severity::Warning, " If that is meant, say why in a comment."),
                (false, _) => (Severity::Warning, " Ignore only the field that drifts."),
            };
            Some(Draft::at_rule(
                CODE,
                severity,
                rule,
                format!("{what} Someone could change that in the cluster, and the app would stay Synced.{advice}"),
            ))
        });
        context.findings.extend(draft);
    }
}
