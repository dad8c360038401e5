//! Sorts documents into those of the installation and those of Applications.

use std::rc::Rc;

use driftlens_manifest::{Node, Style, Value};
use driftlens_model::{Place, Reading};

use super::{
    Application,
    application_source::ApplicationSource,
    config_map, field_types,
    helm_values::ChartSettings,
    installation::Sources,
    key_values,
    reader::Reader,
    shape::{OPERATOR_SETTINGS, Shape, shape},
};
use crate::{
    read::{InputText, Problem, appset::ApplicationSet},
    release::Release,
    support::identity::Identity,
};

/// A configuration while its documents are read.
pub(super) struct Sorter<'a> {
    /// The resource that a rule with no selector is taken to be for.
    resource: Option<&'a Identity>,
    /// What an ApplicationSet's generators find.
    repository: &'a Value,
    release: Release,
    pub(super) sources: Sources,
    pub(super) applications: Vec<ApplicationSource>,
    pub(super) sync_waves: Value,
    pub(super) readings: Vec<Reading>,
    pub(super) commentless: Vec<Place>,
    pub(super) reader: Reader,
}

impl<'a> Sorter<'a> {
    pub(super) fn new(resource: Option<&'a Identity>, repository: &'a Value, release: Release) -> Self {
        Self {
            resource,
            repository,
            release,
            sources: Sources::default(),
            applications: Vec::new(),
            sync_waves: Value::Null,
            readings: Vec::new(),
            commentless: Vec::new(),
            reader: Reader::default(),
        }
    }

    pub(super) fn add(&mut self, document: &Node, text: &InputText) {
        let waves = document.find(&["integrations", "argocd", "syncWaves"]);
        if let Some(waves) = &waves {
            self.sync_waves = waves.value().clone();
            self.readings.push(Reading {
                place: waves.key_place(),
                taken_for: text.describe("Helm values with default sync waves"),
            });
        }
        let Some((shape, name)) = shape(document) else {
            if waves.is_none() {
                self.add_unknown(document);
            }
            return;
        };
        if let Some(list) = document.find(&["spec", "ignoreApplicationDifferences"]) {
            self.reader.problems.push(Problem::IgnoreApplicationDifferences(list));
        }
        if cannot_have_comments(document) {
            self.commentless.push(document.place());
        }
        let name = self.file(document, shape, text).unwrap_or_else(|| name.into());
        self.readings.push(Reading { place: document.key_place(), taken_for: text.describe(&name) });
    }

    /// Some other resource holds no rules. Anything else may hold rules that are not understood.
    fn add_unknown(&mut self, document: &Node) {
        if document.value().get("apiVersion").is_some() {
            self.reader.problems.push(Problem::NotRules(document.clone()));
        } else {
            self.reader.refuse(Problem::foreign(document).unwrap_or_else(|| Problem::NotRules(document.clone())));
        }
    }

    /// Puts a document where it belongs. Gives what it was taken for, if its shape's name does not say all.
    fn file(&mut self, document: &Node, shape: Shape, text: &InputText) -> Option<String> {
        let reading = self.readings.len();
        match shape {
            Shape::ConfigMap { data, is_resource } => {
                config_map::validate(document, data.as_ref(), is_resource, &mut self.reader.problems);
                self.sources.has_whole_config_map |= document.value()["kind"].text() == "ConfigMap";
                self.sources.config_maps.push(key_values::of_map(data));
            }
            Shape::Parameters(data) => self.sources.parameters.push(key_values::of_map(data)),
            Shape::HelmValues(chart) => self.add_chart(chart),
            Shape::Operator(spec) => self.add_operator(spec),
            Shape::OldCustomizations => self.sources.old_customizations.push(document.clone()),
            Shape::Application { metadata, spec } => {
                return self.add_application(
                    document,
                    Application::written(document, metadata, spec, self.release),
                    text,
                );
            }
            Shape::Fragment(fragment) => {
                let lacks_selector = fragment.lacks_selector();
                let written = Rc::new(Application::of_fragment(fragment, self.resource, self.release));
                self.applications.push(ApplicationSource { written, set: None, reading });
                if lacks_selector {
                    let assumed =
                        self.resource.map_or("any resource".into(), |resource| format!("the pasted {}", resource.kind));
                    return Some(format!("rules with no group and kind, assumed to be for {assumed}"));
                }
            }
        }
        None
    }

    fn add_application(&mut self, document: &Node, mut written: Application, text: &InputText) -> Option<String> {
        let charts = match &written.spec {
            Some(spec) => ChartSettings::in_application(spec, &mut self.reader),
            None => Vec::new(),
        };
        written.installs_argocd = !charts.is_empty();
        for chart in charts {
            self.add_chart(chart);
        }
        let set = ApplicationSet::generate(document, &text.pasted, self.repository, self.release).map(Rc::new);
        let mut taken_for = None;
        if let Some(set) = &set {
            field_types::check_set(&set.spec, &mut self.reader);
            self.reader.is_incomplete |= set.applications.is_empty() && set.varies();
        } else {
            field_types::check_application(&written, &mut self.reader);
            if written.installs_argocd {
                taken_for = Some("an Application, with Argo CD's settings in its Helm values".into());
            }
        }
        self.applications.push(ApplicationSource { written: Rc::new(written), set, reading: self.readings.len() });
        taken_for
    }

    fn add_chart(&mut self, chart: ChartSettings) {
        if !chart.config_map.is_empty() {
            self.sources.config_maps.push(chart.config_map);
        }
        self.sources.parameters.push(chart.parameters);
    }

    fn add_operator(&mut self, spec: Node) {
        let mut data = key_values::of_map(spec.get("extraConfig"));
        for (field, key) in OPERATOR_SETTINGS {
            if let Some(node) = spec.get(field)
                && self.reader.expect_unless_null(&node, "a string")
            {
                data.entry(key.into()).or_insert(node);
            }
        }
        self.sources.config_maps.push(data);
        self.sources.parameters.push(key_values::of_map(spec.get("cmdParams")));
        self.sources.operators.push(spec);
    }
}

fn cannot_have_comments(document: &Node) -> bool {
    let value = document.value();
    let is_json = document.style() == Style::Flow && document.source().text()[document.span()].contains("\":");
    let is_from_web_ui = value.get("project").is_some() || value.get("destination").is_some();
    // The API server keeps comments only inside strings, as in argocd-cm.
    let is_from_cluster = value["metadata"].get("uid").is_some() && value["kind"].text() != "ConfigMap";
    is_json || is_from_web_ui || is_from_cluster
}
