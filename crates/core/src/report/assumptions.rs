//! How a comparison was made and what it had to assume, in words.

use driftlens_kube::{LAST_APPLIED, schema::Origin};
use driftlens_model::Strategy;

use crate::{compare::ComparedResource, read::App, support::words::code, unknown::GET_MANAGED_FIELDS};

/// How a strategy works on a resource, as the rest of a sentence.
pub(super) fn method(compared: &ComparedResource) -> String {
    let merge = if compared.resource.kind.schema.origin == Origin::Client {
        "strategic merge, which matches list items by key"
    } else {
        "JSON merge, which replaces lists whole"
    };
    let lacks_last_applied = match &compared.verdict {
        Some(verdict) => !verdict.has_last_applied,
        None => compared
            .resource
            .live
            .as_ref()
            .is_some_and(|live| live.object["metadata"]["annotations"].get(LAST_APPLIED).is_none()),
    };
    match compared.strategy {
        Strategy::ThreeWay if lacks_last_applied => {
            format!(
                "Argo CD uses its default diff, by {merge}. Live has no last-applied copy, so fields that Git has dropped go unnoticed"
            )
        }
        Strategy::ThreeWay => format!("Argo CD merges the last-applied copy, desired and live, by {merge}"),
        Strategy::StructuredMerge => {
            "Argo CD merges desired into live by field ownership, without asking the API server".into()
        }
        Strategy::ServerSide => "Argo CD asks the API server for a dry run of a server-side apply".into(),
    }
}

/// How to get a strategy.
pub(super) fn how_to_choose(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::ThreeWay => "Argo CD uses it once both `ServerSideApply=true` and server-side diff are off.",
        Strategy::StructuredMerge => {
            "The sync option `ServerSideApply=true` turns it on, and changes how a sync applies too."
        }
        Strategy::ServerSide => {
            "The Application's annotation `argocd.argoproj.io/compare-options: ServerSideDiff=true` turns it on."
        }
    }
}

pub(super) fn of_resource(app: &App, compared: &ComparedResource) -> Vec<String> {
    let resource = &compared.resource;
    let installation = &app.settings.installation;
    let mut assumptions = Vec::new();
    if compared.strategy == Strategy::ServerSide {
        assumptions.push("No admission webhook changes or refuses the dry run.".into());
    }
    if resource.kind.schema.origin == Origin::Inferred {
        assumptions.push(format!(
            "The CustomResourceDefinition of {} was not pasted. Its lists are taken to be replaced whole, unless managedFields shows their keys, and it is taken to have no defaults but those that live shows.",
            code(&resource.identity.kind)
        ));
    }
    if let Some(stand_in) = resource.kind.schema.stand_in {
        let own = code(resource.target["apiVersion"].text());
        assumptions
            .push(format!("{own} is no longer served, so the merge keys and defaults of {} are used.", code(stand_in)));
    }
    if resource.live_object()["metadata"].get("managedFields").is_none() {
        assumptions.push(format!(
            "Live has no managedFields, so it does not show who wrote what. Argo CD is taken never to have applied a field that the cluster sets by itself. {GET_MANAGED_FIELDS}"
        ));
    }
    if installation.config_map.is_none()
        && installation.release.stock_exclusions().iter().any(|(group, kind)| resource.identity.is(group, kind))
    {
        assumptions.push("No argocd-cm was pasted. That of a stock installation excludes this kind, and Argo CD then does not look at it.".into());
    }
    assumptions
}

pub(super) fn of_app(app: &App) -> Vec<String> {
    let installation = &app.settings.installation;
    let application = &app.settings.application;
    let mut assumptions = Vec::new();
    if installation.config_map.is_none() {
        assumptions.push("No argocd-cm was pasted, so global rules, exclusions and the tracking method were not seen.");
    }
    if application.spec.is_none() {
        assumptions.push("No Application was pasted, so its sync options and compare options were not seen.");
    }
    if application.name().is_none() {
        assumptions
            .push("The Application has no name here, so each resource's tracking annotation is taken to be right.");
    }
    if application.metadata.is_none() && application.spec.is_some() {
        assumptions.push("The Application's annotations were not pasted. One of them can turn on server-side diff.");
    }
    if installation.parameters.is_empty() {
        assumptions.push("No argocd-cmd-params-cm was pasted, so `controller.diff.server.side` is taken to be off.");
    }
    if !app.inputs.live.manifests.is_empty() {
        assumptions.push("The pasted resources are taken to be all of the app, on Kubernetes 1.34.");
    }
    assumptions.into_iter().map(str::to_owned).collect()
}
