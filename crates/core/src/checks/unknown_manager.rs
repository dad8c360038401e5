//! A managedFieldsManagers rule names a manager that the live resource's managedFields do not have.
//!
//! Names are matched exactly, with no globs. An HPA writes as `kube-controller-manager`, and kubectl under names such as
//! `kubectl-edit`. It is a note for a rule in argocd-cm with no similar name in sight, since that covers many resources.
//!
//! ```yaml
//! rules: |
//!   managedFieldsManagers: [hpa-controller]
//! desired: |
//!   {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}
//! live: |
//!   apiVersion: apps/v1
//!   kind: Deployment
//!   metadata:
//!     name: web
//!     managedFields:
//!     - {manager: kube-controller-manager, operation: Update, fieldsV1: {"f:spec": {"f:replicas": {}}}}
//!   spec: {replicas: 7}
//! ```

use driftlens_model::{RuleSource, RuleType, Severity};

use super::{Context, Draft};
use crate::{
    compare::strategy::MANAGER,
    words::{code, list, nearest},
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::UnknownManager;

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules_of(RuleType::ManagedFieldsManager) {
        let records = context
            .analysis
            .selected_by(rule)
            .flat_map(|subject| subject.live_object()["metadata"]["managedFields"].items());
        let mut known: Vec<_> = records.map(|record| record["manager"].text()).collect();
        known.sort_unstable();
        known.dedup();
        if known.is_empty() || known.contains(&&*rule.text) {
            continue;
        }
        let start = rule.text.trim_end_matches('*');
        let others = || known.iter().copied().filter(|name| *name != MANAGER);
        let meant = nearest(&rule.text, others())
            .or_else(|| others().find(|name| !start.is_empty() && name.starts_with(start)));
        let exact = if rule.text.contains('*') { " Names are matched exactly, with no globs." } else { "" };
        let message = format!(
            "No manager named {} owns a field here, so this erases nothing.{exact} The managers are {}.",
            code(&rule.text),
            list(known.iter().map(code))
        );
        let severity = if meant.is_some() || rule.entry.source == RuleSource::Application {
            Severity::Warning
        } else {
            Severity::Note
        };
        context.findings.push(
            Draft::at_rule(CODE, severity, rule, message)
                .fix_rule(rule, meant.map(|name| (rule.rule_type, name.into()))),
        );
    }
}
