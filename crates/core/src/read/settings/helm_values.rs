//! Argo CD's settings among the values of its Helm chart, by themselves or inside the Application that installs it.

use driftlens_manifest::{Node, Value};

use super::{
    key_values::{self, KeyValues, is_parameter, is_setting},
    reader::Reader,
};

/// Where the argo-cd chart, in older versions and now, takes argocd-cm's data. The later wins.
const CONFIG_MAP_PATHS: [[&str; 2]; 2] = [["server", "config"], ["configs", "cm"]];
const PARAMETERS_PATH: [&str; 2] = ["configs", "params"];

#[derive(Default)]
pub(super) struct ChartSettings {
    pub(super) config_map: KeyValues,
    pub(super) parameters: KeyValues,
}

impl ChartSettings {
    /// The values may be those of a chart that has argo-cd as a dependency, and so one level further down.
    pub(super) fn in_values(values: &Node) -> Option<Self> {
        let has_settings =
            |node: &Node| CONFIG_MAP_PATHS.iter().chain([&PARAMETERS_PATH]).any(|path| node.find(path).is_some());
        let root = std::iter::once(values.clone()).chain(values.members()).find(has_settings)?;
        Some(Self {
            config_map: CONFIG_MAP_PATHS.iter().flat_map(|path| key_values::of_map(root.find(path))).collect(),
            parameters: key_values::of_map(root.find(&PARAMETERS_PATH)),
        })
    }

    /// What each source of an Application gives its chart. Other charts have a `server.config` too, with other keys.
    pub(super) fn in_application(spec: &Node, reader: &mut Reader) -> Vec<Self> {
        let sources = spec.get("sources").map(|list| list.members()).filter(|list| !list.is_empty());
        let sources = sources.unwrap_or_else(|| Vec::from_iter(spec.get("source")));
        let mut found =
            Vec::from_iter(sources.iter().filter_map(|source| Some(Self::in_source(&source.get("helm")?, reader))));
        found.retain(|chart| {
            chart.config_map.keys().any(|key| is_setting(key)) || chart.parameters.keys().any(|key| is_parameter(key))
        });
        found
    }

    /// `valuesObject` takes the place of `values`, and `parameters` beat either.
    fn in_source(helm: &Node, reader: &mut Reader) -> Self {
        let may_have_settings = |text: &Node| {
            ["resource.", "application.", "controller.diff"].iter().any(|start| text.value().text().contains(start))
                && text.value().text().contains("config")
        };
        let values = match helm.get("valuesObject").filter(|values| !values.value().is_null()) {
            Some(values) => Some(values),
            None => helm.get("values").filter(may_have_settings).and_then(|text| reader.embedded(&text, "a map")),
        };
        let mut settings = values.and_then(|values| Self::in_values(&values)).unwrap_or_default();
        for parameter in helm.get("parameters").iter().flat_map(Node::members) {
            let keys = parameter_keys(&parameter.value()["name"]);
            let ([.., outer, inner, key], Some(value)) = (&keys[..], parameter.get("value")) else { continue };
            let path = [outer.as_str(), inner.as_str()];
            if CONFIG_MAP_PATHS.contains(&path) {
                settings.config_map.insert(key.clone(), value);
            } else if path == PARAMETERS_PATH {
                settings.parameters.insert(key.clone(), value);
            }
        }
        settings
    }
}

/// As for `helm --set`, dots part the keys unless a backslash comes before them.
fn parameter_keys(name: &Value) -> Vec<String> {
    name.text().replace("\\.", "\n").split('.').map(|key| key.replace('\n', ".")).collect()
}
