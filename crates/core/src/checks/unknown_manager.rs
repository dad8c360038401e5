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

use super::{Context, Scope, context::rewrite};
use crate::{
    compare::strategy::MANAGER,
    finding::{Findings, finding},
    support::{
        route::RuleText,
        words::{code, list_with, nearest},
    },
};

pub(super) const SCOPE: Scope = Scope::Erasing;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules_of(RuleType::ManagedFieldsManager) {
        let records = context
            .erased
            .selected_by(rule)
            .flat_map(|erased| erased.resource.live_object()["metadata"]["managedFields"].items());
        let mut known = Vec::from_iter(records.map(|record| record["manager"].text()));
        if known.is_empty() || known.contains(&&*rule.text) {
            continue;
        }
        known.sort_unstable();
        known.dedup();
        let start = rule.text.trim_end_matches('*');
        let others = || known.iter().copied().filter(|name| *name != MANAGER);
        let meant = nearest(&rule.text, others())
            .or_else(|| others().find(|name| !start.is_empty() && name.starts_with(start)));
        let is_glob = rule.text.contains('*');
        let message = format!(
            "No manager named {} owns a field here, so this erases nothing.{} The managers are {}.",
            code(&rule.text),
            if is_glob { " Names are matched exactly, with no globs." } else { "" },
            list_with(&known, |name| code(name))
        );
        let severity = if meant.is_some() || rule.entry.source == RuleSource::Application {
            Severity::Warning
        } else {
            Severity::Note
        };
        let fix = rewrite(rule, meant.map(RuleText::manager).as_ref(), findings);
        findings.push(finding(severity, rule.place, message).about([rule.id]).failing_check_if(is_glob).with_fix(fix));
    }
}
