//! Tells what a document of the rules is. People paste whole resources, and any part of one.

use driftlens_manifest::{Node, Value};
use driftlens_model::RuleType;

use super::{
    application::Fragment,
    helm_values::ChartSettings,
    installation::{CUSTOMIZATIONS, EXCLUSIONS, INCLUSIONS},
    key_values::{is_parameter, is_setting},
};
use crate::support::words::nearest;

/// The keys by which a bare `spec` of an Application is known, as the web UI's Manifest tab shows it.
const SPEC_KEYS: [&str; 6] = ["ignoreDifferences", "syncPolicy", "destination", "project", "source", "sources"];

/// The fields of the operator's ArgoCD resource that become one key of argocd-cm each. `extraConfig` beats them.
pub(super) const OPERATOR_SETTINGS: [(&str, &str); 6] = [
    ("resourceCustomizations", CUSTOMIZATIONS),
    ("resourceExclusions", EXCLUSIONS),
    ("resourceInclusions", INCLUSIONS),
    ("resourceTrackingMethod", "application.resourceTrackingMethod"),
    ("applicationInstanceLabelKey", "application.instanceLabelKey"),
    ("installationID", "installationID"),
];

/// Whether a field of the operator's ArgoCD resource ends up in argocd-cm.
fn is_operator_key(key: &str) -> bool {
    matches!(key, "extraConfig" | "resourceIgnoreDifferences")
        || OPERATOR_SETTINGS.iter().any(|(field, _)| *field == key)
}

pub(super) enum Shape {
    /// `is_resource` says whether the API server would see it as it is, and so wants strings.
    ConfigMap {
        data: Option<Node>,
        is_resource: bool,
    },
    Parameters(Option<Node>),
    HelmValues(ChartSettings),
    Operator(Node),
    Application {
        metadata: Option<Node>,
        spec: Option<Node>,
    },
    Fragment(Fragment),
    OldCustomizations,
}

/// A document's shape, and what to call it.
pub(super) fn shape(node: &Node) -> Option<(Shape, &'static str)> {
    if node.value().get("kind").is_some() && !is_entry(node.value()) {
        return resource(node);
    }
    list_or_path(node).or_else(|| part_of_installation(node)).or_else(|| other_part(node))
}

/// What a document would be taken for among the rules, if it configures any ignore rule.
pub(crate) fn holds_rules(node: &Node) -> Option<&'static str> {
    let (_, name) = shape(node)?;
    let text = &node.source().text()[node.span()];
    RuleType::ALL.iter().any(|rule_type| text.contains(rule_type.list_name())).then_some(name)
}

/// What a document would be taken for among the rules.
pub(crate) fn settings_name(node: &Node) -> Option<&'static str> {
    let value = node.value();
    // Other groups have a kind of that name too.
    let is_foreign = value["kind"].text() == "Application"
        && value["apiVersion"].as_str().is_some_and(|own| !own.starts_with("argoproj.io"));
    if is_foreign { None } else { shape(node).map(|(_, name)| name) }
}

fn has_key(value: &Value, test: impl Fn(&str) -> bool) -> bool {
    value.entries().iter().any(|(key, _)| test(key))
}

fn is_entry(value: &Value) -> bool {
    let has_rule_list = || has_key(value, |key| nearest(key, RuleType::ALL.map(RuleType::list_name)).is_some());
    value.get("apiVersion").is_none() && (value.get("group").is_some() || has_rule_list())
}

fn is_path(value: &Value) -> bool {
    value.text().starts_with(['/', '.']) || value.text().starts_with("select(")
}

/// Paths on lines of their own, with no dashes, are one long string to YAML.
fn is_several_paths(node: &Node) -> bool {
    node.source().text()[node.span()].lines().skip(1).any(|line| line.starts_with(['/', '.']))
}

fn application(node: &Node) -> Shape {
    Shape::Application { metadata: node.get("metadata"), spec: node.get("spec") }
}

fn resource(node: &Node) -> Option<(Shape, &'static str)> {
    let value = node.value();
    Some(match (value["kind"].text(), value["metadata"]["name"].text()) {
        ("ConfigMap", "argocd-cmd-params-cm") => (Shape::Parameters(node.get("data")), "argocd-cmd-params-cm"),
        ("ConfigMap", name) if name == "argocd-cm" || has_key(&value["data"], is_setting) => {
            (Shape::ConfigMap { data: node.get("data"), is_resource: true }, "argocd-cm")
        }
        ("Application", _) => (application(node), "an Application"),
        ("ApplicationSet", _) => (application(&node.find(&["spec", "template"])?), "an ApplicationSet's template"),
        ("ArgoCD", _) => (Shape::Operator(node.get("spec")?), "the operator's ArgoCD resource"),
        _ => return None,
    })
}

fn list_or_path(node: &Node) -> Option<(Shape, &'static str)> {
    let value = node.value();
    if value.items().iter().any(is_entry) {
        Some((Shape::Fragment(Fragment::Entries(node.clone())), "an ignoreDifferences list"))
    } else if value.items().iter().any(is_path) {
        Some((Shape::Fragment(Fragment::Paths(node.members())), "a list of paths"))
    } else if is_path(value) && !is_several_paths(node) {
        Some((Shape::Fragment(Fragment::Paths(vec![node.clone()])), "a path"))
    } else {
        None
    }
}

fn part_of_installation(node: &Node) -> Option<(Shape, &'static str)> {
    let value = node.value();
    let is_operator = |spec: &Value| has_key(spec, is_operator_key);
    // Both have an `installationID`.
    let has_key_of_operator = has_key(value, |key| is_operator_key(key) && !is_setting(key));
    if has_key(value, is_setting) && !has_key_of_operator {
        Some((Shape::ConfigMap { data: Some(node.clone()), is_resource: false }, "keys of argocd-cm"))
    } else if has_key(&value["data"], is_setting) {
        Some((Shape::ConfigMap { data: node.get("data"), is_resource: true }, "argocd-cm's data"))
    } else if has_key(&value["cm"], is_setting) {
        Some((Shape::ConfigMap { data: node.get("cm"), is_resource: false }, "part of the argo-cd chart's Helm values"))
    } else if has_key(value, is_parameter) {
        Some((Shape::Parameters(Some(node.clone())), "keys of argocd-cmd-params-cm"))
    } else if has_key(&value["data"], is_parameter) {
        Some((Shape::Parameters(node.get("data")), "argocd-cmd-params-cm's data"))
    } else if is_operator(value) {
        Some((Shape::Operator(node.clone()), "part of the operator's ArgoCD resource"))
    } else if is_operator(&value["spec"]) {
        Some((Shape::Operator(node.get("spec")?), "part of the operator's ArgoCD resource"))
    } else {
        None
    }
}

fn other_part(node: &Node) -> Option<(Shape, &'static str)> {
    let value = node.value();
    let is_spec = |spec: &Value| has_key(spec, |key| nearest(key, SPEC_KEYS).is_some());
    let as_spec = || Shape::Application { metadata: None, spec: Some(node.clone()) };
    if value.get("project").is_some() {
        Some((as_spec(), "the Manifest tab of Argo CD's web UI"))
    } else if is_spec(value) {
        Some((as_spec(), "part of an Application"))
    } else if is_spec(&value["spec"]) {
        Some((application(node), "part of an Application"))
    } else if is_entry(value) {
        Some((Shape::Fragment(Fragment::Entry(node.clone())), "one ignoreDifferences item"))
    } else if value.members().any(|(_, member)| member["ignoreDifferences"].as_str().is_some()) {
        Some((Shape::OldCustomizations, "the text of argocd-cm's `resource.customizations`"))
    } else if let Some(settings) = ChartSettings::in_values(node) {
        Some((Shape::HelmValues(settings), "Helm values for the argo-cd chart"))
    } else {
        let template = node.find(&["spec", "template"]).or(node.get("template"))?;
        is_spec(&template.value()["spec"]).then(|| (application(&template), "an ApplicationSet's template"))
    }
}
