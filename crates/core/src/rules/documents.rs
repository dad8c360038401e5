//! Tells what each document of the rules input is. People paste whole resources, and any part of one.

use std::rc::Rc;

use driftlens_manifest::{Node, Style, Value};
use driftlens_model::{Reading, RuleType};
use litemap::LiteMap;

use super::{Application, Hints, Settings, application::Part, config_map};
use crate::{
    appset::Set,
    checks::not_rules,
    input::Parsed,
    resource::flatten_lists,
    words::{self, code},
};

/// The keys by which a bare `spec` of an Application is known, as the web UI's Manifest tab shows it.
const SPEC_KEYS: [&str; 6] = ["ignoreDifferences", "syncPolicy", "destination", "project", "source", "sources"];

/// Where the argo-cd Helm chart, now and in older versions, takes argocd-cm's data.
const HELM_PATHS: [[&str; 2]; 2] = [["configs", "cm"], ["server", "config"]];

enum Shape {
    ConfigMap { data: Option<Node>, is_resource: bool },
    Parameters(Option<Node>),
    HelmValues(Node),
    Operator(Node),
    Application { metadata: Option<Node>, spec: Option<Node> },
    Part(Part),
    OldCustomizations,
}

/// The documents that need more reading.
#[derive(Default)]
pub(super) struct Found {
    pub(super) applications: Vec<Application>,
    pub(super) operators: Vec<Node>,
}

fn has_key(value: &Value, test: impl Fn(&str) -> bool) -> bool {
    value.entries().iter().any(|(key, _)| test(key))
}

fn is_setting(key: &str) -> bool {
    key.starts_with("resource.") || key.starts_with("application.") || key == "installationID"
}

/// Whether a map looks like the data of argocd-cm or argocd-cmd-params-cm.
pub(crate) fn holds_settings(data: &Value) -> bool {
    has_key(data, |key| key.starts_with("resource.") || is_parameter(key))
}

fn is_parameter(key: &str) -> bool {
    key.starts_with("controller.")
}

/// Whether a map has a list of rules, however that is spelt.
fn has_rule_list(value: &Value) -> bool {
    has_key(value, |key| words::nearest(key, RuleType::ALL.map(RuleType::list_name)).is_some())
}

fn is_entry(value: &Value) -> bool {
    value.get("apiVersion").is_none() && (has_rule_list(value) || value.get("group").is_some())
}

fn is_path(value: &Value) -> bool {
    value.text().starts_with(['/', '.']) || value.text().starts_with("select(")
}

/// Paths on lines of their own, with no dashes, are one long string to YAML.
fn is_several_paths(node: &Node) -> bool {
    node.source().text()[node.span()].lines().skip(1).any(|line| line.starts_with(['/', '.']))
}

fn helm_root(node: &Node) -> Option<Node> {
    let has_config =
        |node: &Node| HELM_PATHS.iter().chain(&[["configs", "params"]]).any(|path| node.find(path).is_some());
    std::iter::once(node.clone()).chain(node.members()).find(has_config)
}

fn application(node: &Node) -> Shape {
    Shape::Application { metadata: node.get("metadata"), spec: node.get("spec") }
}

fn resource(node: &Node) -> Option<(Shape, &'static str)> {
    let (value, data) = (node.value(), node.get("data"));
    Some(match (value["kind"].text(), value["metadata"]["name"].text()) {
        ("ConfigMap", "argocd-cmd-params-cm") => (Shape::Parameters(data), "argocd-cmd-params-cm"),
        ("ConfigMap", name) if name == "argocd-cm" || has_key(&value["data"], is_setting) => {
            (Shape::ConfigMap { data, is_resource: true }, "argocd-cm")
        }
        ("Application", _) => (application(node), "an Application"),
        ("ApplicationSet", _) => (application(&node.find(&["spec", "template"])?), "an ApplicationSet's template"),
        ("ArgoCD", _) => (Shape::Operator(node.get("spec")?), "the operator's ArgoCD resource"),
        _ => return None,
    })
}

fn fragment(node: &Node) -> Option<(Shape, &'static str)> {
    let value = node.value();
    let is_operator = |spec: &Value| has_key(spec, |key| config_map::OPERATOR_KEYS.contains(&key));
    let is_spec = |spec: &Value| has_key(spec, |key| words::nearest(key, SPEC_KEYS).is_some());
    let template = node.find(&["spec", "template"]).or(node.get("template"));
    Some(match value {
        Value::List(items) if items.iter().any(is_entry) => {
            (Shape::Part(Part::Entries(node.clone())), "an ignoreDifferences list")
        }
        Value::List(items) if items.iter().any(is_path) => {
            (Shape::Part(Part::Paths(node.members())), "a list of paths")
        }
        _ if is_path(value) && !is_several_paths(node) => (Shape::Part(Part::Paths(vec![node.clone()])), "a path"),
        _ if has_key(value, is_setting) => {
            (Shape::ConfigMap { data: Some(node.clone()), is_resource: false }, "keys of argocd-cm")
        }
        _ if has_key(&value["data"], is_setting) => {
            (Shape::ConfigMap { data: node.get("data"), is_resource: true }, "argocd-cm's data")
        }
        _ if has_key(&value["cm"], is_setting) => {
            (Shape::ConfigMap { data: node.get("cm"), is_resource: false }, "part of the argo-cd chart's Helm values")
        }
        _ if has_key(value, is_parameter) => (Shape::Parameters(Some(node.clone())), "keys of argocd-cmd-params-cm"),
        _ if has_key(&value["data"], is_parameter) => {
            (Shape::Parameters(node.get("data")), "argocd-cmd-params-cm's data")
        }
        _ if is_operator(value) => (Shape::Operator(node.clone()), "part of the operator's ArgoCD resource"),
        _ if is_operator(&value["spec"]) => {
            (Shape::Operator(node.get("spec")?), "part of the operator's ArgoCD resource")
        }
        _ if value.get("project").is_some() => {
            (Shape::Application { metadata: None, spec: Some(node.clone()) }, "the Manifest tab of Argo CD's web UI")
        }
        _ if is_spec(value) => {
            (Shape::Application { metadata: None, spec: Some(node.clone()) }, "part of an Application")
        }
        _ if is_spec(&value["spec"]) => (application(node), "part of an Application"),
        _ if is_entry(value) => (Shape::Part(Part::Entry(node.clone())), "one ignoreDifferences item"),
        _ if value.members().any(|(_, member)| member["ignoreDifferences"].as_str().is_some()) => {
            (Shape::OldCustomizations, "the text of argocd-cm's `resource.customizations`")
        }
        _ => match (helm_root(node), template.filter(|template| is_spec(&template.value()["spec"]))) {
            (Some(root), _) => (Shape::HelmValues(root), "Helm values for the argo-cd chart"),
            (None, template) => (application(&template?), "an ApplicationSet's template"),
        },
    })
}

fn shape(node: &Node) -> Option<(Shape, &'static str)> {
    let is_resource = node.value().get("kind").is_some() && !is_entry(node.value());
    if is_resource { resource(node) } else { fragment(node) }
}

/// What a document would be taken for in the rules input, if it configures any ignore rule.
pub(crate) fn holds_rules(node: &Node) -> Option<&'static str> {
    let (_, name) = shape(node)?;
    let text = &node.source().text()[node.span()];
    RuleType::ALL.iter().any(|rule_type| text.contains(rule_type.list_name())).then_some(name)
}

fn cannot_have_comments(document: &Node) -> bool {
    let value = document.value();
    let is_json = document.style() == Style::Flow && document.source().text()[document.span()].contains("\":");
    let is_from_web_ui = value.get("project").is_some() || value.get("destination").is_some();
    // The API server keeps comments only inside strings, as in argocd-cm.
    let is_from_cluster = value["metadata"].get("uid").is_some() && value["kind"].text() != "ConfigMap";
    is_json || is_from_web_ui || is_from_cluster
}

fn add_keys(data: Option<Node>, to: &mut LiteMap<String, Node>) {
    let members = data.iter().flat_map(Node::members).filter(|member| !member.key().is_empty());
    members.for_each(|member| drop(to.insert(member.key().to_owned(), member)));
}

/// Files each document where it belongs. A later argocd-cm patches an earlier one.
pub(super) fn sort(input: &Parsed, hints: &Hints, settings: &mut Settings) -> Found {
    let mut found = Found::default();
    for document in flatten_lists(&input.documents) {
        let waves = document.find(&["integrations", "argocd", "syncWaves"]);
        if let Some(waves) = &waves {
            settings.sync_waves = waves.value().clone();
            settings.readings.push(Reading {
                place: waves.key_place(),
                taken_for: input.describe("Helm values with default sync waves"),
            });
        }
        let Some((shape, name)) = shape(&document) else {
            if waves.is_some() {
                continue;
            }
            settings.findings.push(not_rules::finding(&document));
            settings.is_incomplete |= document.value().get("apiVersion").is_none();
            continue;
        };
        settings.findings.extend(not_rules::for_applications(&document));
        let mut taken_for = input.describe(name);
        settings.commentless.extend(cannot_have_comments(&document).then(|| document.place()));
        match shape {
            Shape::ConfigMap { data, is_resource } => {
                settings.findings.extend(config_map::validate(&document, data.as_ref(), is_resource));
                add_keys(data, settings.config_map.get_or_insert_default());
            }
            Shape::Parameters(data) => add_keys(data, &mut settings.parameters),
            Shape::HelmValues(root) => {
                for data in HELM_PATHS.iter().rev().filter_map(|path| root.find(path)) {
                    add_keys(Some(data), settings.config_map.get_or_insert_default());
                }
                add_keys(root.find(&["configs", "params"]), &mut settings.parameters);
            }
            Shape::Operator(spec) => {
                let data = settings.config_map.get_or_insert_default();
                spec.get("resourceCustomizations")
                    .and_then(|old| data.insert(config_map::CUSTOMIZATIONS.to_owned(), old));
                add_keys(spec.get("extraConfig"), data);
                add_keys(spec.get("cmdParams"), &mut settings.parameters);
                found.operators.push(spec);
            }
            Shape::OldCustomizations => {
                settings.config_map.get_or_insert_default();
                config_map::read_old_key(&document, settings);
            }
            Shape::Application { metadata, spec } => {
                let mut application =
                    Application { document: Some(document.clone()), metadata, spec, ..Application::default() };
                if let Some(set) = Set::generate(&document, &hints.repository).map(Rc::new) {
                    application.take_from(&set, hints, input);
                    if let Some(name) = application.generated().map(|(_, own)| code(own.name())) {
                        taken_for = input.describe(&format!("an ApplicationSet, with its Application {name}"));
                    }
                    settings.is_incomplete |= set.applications.is_empty() && set.varies();
                    settings.sets.push(set);
                }
                found.applications.push(application);
            }
            Shape::Part(part) => {
                if part.lacks_selector() {
                    let subject = hints
                        .subject
                        .as_ref()
                        .map_or("any resource".into(), |subject| format!("the pasted {}", subject.kind));
                    taken_for = input.describe(&format!("rules with no group and kind, assumed to be for {subject}"));
                }
                found.applications.push(Application { parts: vec![part], ..Application::default() });
            }
        }
        settings.readings.push(Reading { place: document.key_place(), taken_for });
    }
    found
}
