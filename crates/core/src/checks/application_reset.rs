//! The ApplicationSet puts back what someone changed in a live Application.
//!
//! Paste the Application as live, from `kubectl get -o yaml`. Auto-sync that was switched off comes on again at once, unless
//! `ignoreApplicationDifferences` names the field. A list is put back whole as soon as anything in it differs that is not
//! ignored. What stays is a note.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     generators: [{list: {elements: [{name: shop}]}}]
//!     template:
//!       metadata: {name: "{{name}}"}
//!       spec: {syncPolicy: {automated: {}}}
//! live: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: Application
//!   metadata: {name: shop, finalizers: [resources-finalizer.argocd.argoproj.io]}
//!   spec: {project: default}
//! ```

use driftlens_manifest::{Node, Value};
use rustc_hash::FxHashMap;

use super::{Context, Scope};
use crate::{
    compare::differences::{self, Change},
    finding::{Findings, error, note, warning},
    read::appset::ApplicationSet,
    support::words::{code, list_with, unquoted},
    sync::application_set::{self, ReconcileError, Reconciled},
};

pub(super) const SCOPE: Scope = Scope::Text;

/// The Applications that were pasted whole, by name. One in live beats one among the rules.
fn live_applications<'a>(context: &Context<'a>) -> FxHashMap<&'a str, &'a Node> {
    let inputs = &context.app.inputs;
    let among_rules = inputs.configuration.live_applications.iter();
    let documents = among_rules.chain(inputs.live.manifests.iter().map(|manifest| &manifest.node));
    let is_application = |document: &&Node| {
        document.value()["kind"].text() == "Application"
            && document.value()["apiVersion"].text().starts_with("argoproj.io/")
    };
    documents.filter(is_application).map(|document| (document.value()["metadata"]["name"].text(), document)).collect()
}

fn describe(change: &Change) -> String {
    let field = code(change.route.label());
    match &change.new {
        _ if change.is_order => format!("reorders {field}"),
        Some(new) => format!("sets {field} to {}", code(unquoted(new))),
        None => format!("removes {field}"),
    }
}

fn is_automated(application: &Value) -> bool {
    let automated = &application["spec"]["syncPolicy"]["automated"];
    automated.as_map().is_some() && automated["enabled"].as_bool() != Some(false)
}

fn report(set: &ApplicationSet, live: &Node, reconciled: &Reconciled, findings: &mut Findings) {
    let Reconciled { before, generated, after } = reconciled;
    let name = code(before["metadata"]["name"].text());
    let place = live.find(&["metadata", "name"]).map(|name| name.value_place());
    let put_back = differences::between(before, after);
    if !put_back.is_empty() {
        let mut message =
            format!("The ApplicationSet resets the Application {name}: it {}.", list_with(&put_back, describe));
        if is_automated(after) && !is_automated(before) {
            message += " That turns automated sync on again.";
        }
        message +=
            " To keep a change, make it in the ApplicationSet, or name the field in `ignoreApplicationDifferences`.";
        findings.push(warning(place, message));
    }
    let kept = differences::between(generated, after);
    if !kept.is_empty() {
        let why = if application_set::may_update(set) {
            "`ignoreApplicationDifferences` keeps that, also when the template changes"
        } else {
            "Its `applicationsSync` forbids updates, unless the controller is started with a `--policy` of its own"
        };
        let fields = list_with(&kept, |change| code(change.route.label()));
        findings.push(note(
            place,
            format!("The Application {name} differs from what the ApplicationSet makes in {fields}. {why}."),
        ));
    }
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let live = live_applications(context);
    for set in context.app.inputs.configuration.sets() {
        let rules = set.spec.get("ignoreApplicationDifferences").map(|list| list.key_place());
        // While a template fails, the controller updates nothing.
        if set.problems.iter().any(|(_, problem)| problem.is_refusal()) {
            continue;
        }
        for own in &set.applications {
            let Some(live) = live.get(own.name()) else { continue };
            match application_set::reconcile(set, own, live.value(), context.runner) {
                Ok(reconciled) => report(set, live, &reconciled, findings),
                Err(ReconcileError::DoesNotCompile(text)) => {
                    let message = format!(
                        "{} is not valid jq, so the ApplicationSet updates no Application that exists.",
                        code(text)
                    );
                    findings.push(error(rules, message));
                    break;
                }
                Err(ReconcileError::Unknown(text)) => {
                    let message = format!(
                        "What the ApplicationSet does to {} is unknown, since it is not known what {} leaves of it.",
                        code(own.name()),
                        code(text)
                    );
                    findings.push(warning(rules, message));
                }
            }
        }
    }
}
