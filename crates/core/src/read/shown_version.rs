//! The version of Argo CD that pasted text shows.

use driftlens_manifest::{Node, Value};
use driftlens_model::{Place, RequestedVersion, ShownVersion};

use super::Inputs;
use crate::release::stock::installed_by_chart;

/// How `argocd version` starts the line about the server. The one before it is about the command itself.
const SERVER_LINE: &str = "argocd-server: ";

fn shown(version: RequestedVersion, evidence: &str, place: Place) -> ShownVersion {
    ShownVersion { version: version.to_string(), evidence: evidence.into(), place }
}

/// What runs speaks before what Git asks for.
pub(crate) fn find(inputs: &Inputs) -> Option<ShownVersion> {
    in_output(inputs)
        .or_else(|| inputs.live.manifests.iter().find_map(|manifest| in_document(&manifest.node)))
        .or_else(|| inputs.rules.objects().into_iter().find_map(|document| in_document(&document)))
        .or_else(|| inputs.desired.manifests.iter().find_map(|manifest| in_document(&manifest.node)))
}

fn in_output(inputs: &Inputs) -> Option<ShownVersion> {
    let source = &inputs.output.pasted;
    let start = source.text().find(SERVER_LINE)? + SERVER_LINE.len();
    let written = source.text()[start..].split(char::is_whitespace).next()?;
    Some(shown(written.parse().ok()?, "The output of `argocd version`", source.place(start..start + written.len())))
}

fn in_document(document: &Node) -> Option<ShownVersion> {
    match document.value()["kind"].text() {
        "Application" => in_sources(document),
        "ArgoCD" => at(&document.find(&["spec", "version"])?, "The ArgoCD resource"),
        _ => in_images(document).or_else(|| in_labels(document)),
    }
}

fn at(node: &Node, evidence: &str) -> Option<ShownVersion> {
    Some(shown(node.value().text().parse().ok()?, evidence, node.value_place()))
}

fn image_version(container: &Value) -> Option<RequestedVersion> {
    container["image"].text().split_once("/argocd:")?.1.parse().ok()
}

fn in_images(document: &Node) -> Option<ShownVersion> {
    let containers = document.value()["spec"]["template"]["spec"]["containers"].items();
    let index = containers.iter().position(|container| image_version(container).is_some())?;
    let image = document.find(&["spec", "template", "spec", "containers"])?.members().get(index)?.get("image")?;
    Some(shown(image_version(&containers[index])?, "The image tag", image.value_place()))
}

fn in_labels(document: &Node) -> Option<ShownVersion> {
    let metadata = &document.value()["metadata"];
    let chart = metadata["labels"]["helm.sh/chart"].text().strip_prefix("argo-cd-");
    if chart.is_none() && !matches!(metadata["name"].text(), "argocd-cm" | "argocd-cmd-params-cm") {
        return None;
    }
    let label = |key| document.find(&["metadata", "labels", key]);
    let stated = label("app.kubernetes.io/version").and_then(|node| at(&node, "The version label"));
    stated
        .or_else(|| Some(shown(installed_by_chart(chart?)?, "The chart label", label("helm.sh/chart")?.value_place())))
}

/// An Application that installs the chart `argo-cd`.
fn in_sources(application: &Node) -> Option<ShownVersion> {
    let spec = application.get("spec")?;
    let several = spec.get("sources").map(|list| list.members()).unwrap_or_default();
    let source =
        spec.get("source").into_iter().chain(several).find(|source| source.value()["chart"].text() == "argo-cd")?;
    let revision = source.get("targetRevision")?;
    Some(shown(installed_by_chart(revision.value().text())?, "The chart's version", revision.value_place()))
}
