//! A document among the rules is nothing that Argo CD takes rules from.
//!
//! Rules come from an Application, an ApplicationSet's template, the ConfigMap named `argocd-cm`, or what makes that
//! ConfigMap: Helm values for the argo-cd chart, or the operator's ArgoCD resource. Any part of one of these will do.
//!
//! ```yaml
//! rules: |
//!   apiVersion: apps/v1
//!   kind: Deployment
//! ```

use driftlens_manifest::Node;
use driftlens_model::Severity;

use super::{Draft, unrendered_template};
use crate::words::code;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::NotRules;

pub(crate) fn finding(document: &Node) -> Draft {
    let value = document.value();
    let message = match value["kind"].as_str().filter(|_| value.get("apiVersion").is_some()) {
        Some(kind) => format!("A {} holds no ignore rules. If it is the resource to try them on, paste it as the manifest.", code(kind)),
        None => match unrendered_template::finding(document.source(), document.span()) {
            Some(template) => return template,
            None => "No rules were found in this. Paste an Application, argocd-cm, or a part of one such as `ignoreDifferences:`.".into(),
        },
    };
    Draft::new(CODE, Severity::Warning, document.key_place(), message)
}

/// For a ConfigMap that has Argo CD's keys under another name.
pub(crate) fn other_config_map(name: &Node) -> Draft {
    let message = format!(
        "Argo CD reads only the ConfigMap named `argocd-cm`. This one, {}, is read here as if it had that name.",
        code(name.value().text())
    );
    Draft::new(CODE, Severity::Warning, name.value_place(), message)
        .fix("Name it `argocd-cm`", [name.set_text("argocd-cm")])
}

/// An ApplicationSet's list that looks like ignore rules, and is for another job.
pub(crate) fn for_applications(document: &Node) -> Option<Draft> {
    let list = document.find(&["spec", "ignoreApplicationDifferences"])?;
    let message = "`ignoreApplicationDifferences` keeps the ApplicationSet from resetting fields of its Applications. \
                   It erases nothing from their resources: that is `ignoreDifferences` in the template's `spec`.";
    Some(Draft::new(CODE, Severity::Note, list.key_place(), message))
}
