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

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, note, warning},
    read::Problem,
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Text;

fn without_rules(document: &Node, has_desired: bool) -> FindingBuilder {
    let value = document.value();
    if let Some(kind) = value["kind"].as_str()
        && value.get("apiVersion").is_some()
    {
        let message = format!(
            "A {} holds no ignore rules. If it is the resource to try them on, paste it as {}.",
            code(kind),
            if has_desired { "desired or live" } else { "the manifest" }
        );
        return warning(document.key_place(), message);
    }
    // Whatever it was meant to say is not checked.
    let message =
        "No rules were found in this. Paste an Application, argocd-cm, or a part of one such as `ignoreDifferences:`.";
    warning(document.key_place(), message).failing_check()
}

fn other_config_map(name: &Node) -> FindingBuilder {
    let message = format!(
        "Argo CD reads only the ConfigMap named `argocd-cm`. This one, {}, is read here as if it had that name.",
        code(name.value().text())
    );
    warning(name.value_place(), message).fix("Name it `argocd-cm`", [name.set_text("argocd-cm")])
}

fn for_applications(list: &Node) -> FindingBuilder {
    let message = "`ignoreApplicationDifferences` keeps the ApplicationSet from resetting fields of its Applications. \
                   It erases nothing from their resources: that is `ignoreDifferences` in the template's `spec`.";
    note(list.key_place(), message)
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    findings.extend(context.app.problems().filter_map(|problem| match problem {
        Problem::NotRules(document) => Some(without_rules(document, context.app.inputs.has_desired())),
        Problem::OtherConfigMap(name) => Some(other_config_map(name)),
        Problem::IgnoreApplicationDifferences(list) => Some(for_applications(list)),
        _ => None,
    }));
}
