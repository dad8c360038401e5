//! How a comparison was made and what it had to assume, in words.

use driftlens_kube::{FieldError, schema::Origin};
use driftlens_model::{Input, Strategy};

use crate::{analysis::Analysis, subject::Subject, words::code};

pub(crate) const GET_MANAGED_FIELDS: &str =
    "Add `--show-managed-fields` to kubectl, or untick “Hide Managed Fields” in Argo CD's Live Manifest tab.";

/// Why the API server cannot be simulated for a resource.
pub(crate) fn beyond_schema(fault: &FieldError) -> String {
    format!(
        "What the API server would do is not known: {fault}, yet the cluster has such fields. It is newer than Kubernetes 1.34, or than the pasted definition."
    )
}

/// How a strategy works on a resource, as the rest of a sentence.
pub(super) fn method(subject: &Subject, strategy: Strategy) -> String {
    let merge = if subject.kind.origin == Origin::Client {
        "strategic merge, which matches list items by key"
    } else {
        "JSON merge, which replaces lists whole"
    };
    match strategy {
        Strategy::ThreeWay if subject.live.is_some() && !subject.has_applied => {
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

pub(crate) fn of_resource(subject: &Subject, strategy: Strategy) -> Vec<String> {
    let (kind, live) = (&subject.kind, subject.live_object());
    let lacks_records = !live.is_null() && live["metadata"].get("managedFields").is_none();
    [
        (strategy == Strategy::ServerSide).then(|| "No admission webhook changes or refuses the dry run.".to_owned()),
        (kind.origin == Origin::Inferred).then(|| {
            format!("The CustomResourceDefinition of {} was not pasted. Its lists are taken to be replaced whole, unless managedFields shows their keys, and it is taken to have no defaults.", code(&subject.identity.kind))
        }),
        kind.stand_in.map(|version| format!("{} is no longer served, so the merge keys and defaults of {} are used.", code(subject.target["apiVersion"].text()), code(version))),
        lacks_records.then(|| format!("Live has no managedFields, so it is taken to have no ownership records. {GET_MANAGED_FIELDS}")),
        (!live.is_null() && live["apiVersion"] != subject.target["apiVersion"]).then(|| {
            format!("Live is {} and desired is {}. Argo CD would read live in desired's version: paste it in that one.", code(live["apiVersion"].text()), code(subject.target["apiVersion"].text()))
        }),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub(super) fn of_app(analysis: &Analysis) -> Vec<String> {
    let (settings, application) = (&analysis.settings, &analysis.settings.application);
    [
        (
            settings.config_map.is_none(),
            "No argocd-cm was pasted, so global rules, exclusions and the tracking method were not seen.",
        ),
        (
            application.spec.is_none(),
            "No Application was pasted, so its sync options and compare options were not seen.",
        ),
        (
            application.name().is_none(),
            "The Application has no name here, so each resource's tracking annotation is taken to be right.",
        ),
        (
            application.metadata.is_none() && application.spec.is_some(),
            "The Application's annotations were not pasted. One of them can turn on server-side diff.",
        ),
        (
            settings.parameters.is_empty(),
            "No argocd-cmd-params-cm was pasted, so `controller.diff.server.side` is taken to be off.",
        ),
        (
            !analysis.input(Input::Live).manifests().items.is_empty(),
            "The pasted resources are taken to be all of the app, on Kubernetes 1.34.",
        ),
    ]
    .into_iter()
    .filter(|(applies, _)| *applies)
    .map(|(_, sentence)| sentence.into())
    .collect()
}
