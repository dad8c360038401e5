//! Reads argocd-cm's `resource.customizations` keys and `resource.compareoptions` into an installation.

use driftlens_manifest::{Node, Value};
use driftlens_model::{Purpose, RuleSource};

use super::{
    Entry, Installation, Rule, Site, Unused,
    installation::{
        COMPARE_OPTIONS, CUSTOMIZATIONS, EXCLUSIONS, INCLUSIONS, StatusIgnoredFor, UPDATES_ENABLED, entry_key,
        parse_bool, split_key,
    },
    reader::{Decoder, Reader, text_of},
};
use crate::{read::Problem, release::Behaviour};

pub(crate) const CUSTOMIZATION_TYPES: [&str; 6] =
    ["ignoreDifferences", "ignoreResourceUpdates", "knownTypeFields", "health", "useOpenLibs", "actions"];
#[rustfmt::skip]
const OLD_TYPES: [&str; 6] =
    ["ignoreDifferences", "ignoreResourceUpdates", "knownTypeFields", "health.lua", "health.lua.useOpenLibs", "actions"];
const PURPOSES: [(&str, Purpose); 2] =
    [("ignoreDifferences", Purpose::IgnoreDifferences), ("ignoreResourceUpdates", Purpose::IgnoreResourceUpdates)];
const OPTIONS: [&str; 3] = ["ignoreAggregatedRoles", "ignoreResourceStatusField", "ignoreDifferencesOnResourceUpdates"];

/// What the API server checks in any ConfigMap, and whether Argo CD would look at this one.
pub(super) fn validate(document: &Node, data: Option<&Node>, is_resource: bool, problems: &mut Vec<Problem>) {
    if let Some(name) = document.find(&["metadata", "name"])
        && name.value().text() != "argocd-cm"
    {
        problems.push(Problem::OtherConfigMap(name));
    }
    let Some(data) = data.filter(|data| !data.value().is_null()) else { return };
    if data.value().as_map().is_none() {
        return problems.push(Problem::WrongType { node: data.clone(), expected: "a map" });
    }
    for member in data.members() {
        let is_read_later = member.key().starts_with("resource.") && !member.value().is_scalar();
        if is_resource && !is_read_later && !matches!(member.value(), Value::String(_) | Value::Null) {
            problems.push(Problem::WrongType { node: member, expected: "a string" });
        }
    }
}

fn read_flag(node: &Node, reader: &mut Reader) -> bool {
    let flag = text_of(node.value()).and_then(|text| parse_bool(&text));
    if flag.is_none() {
        reader.problems.push(Problem::WrongType { node: node.clone(), expected: "`\"true\"` or `\"false\"`" });
    }
    flag.unwrap_or(false)
}

fn read_rules(string: &Node, key: &str, purpose: Purpose, site: Site, reader: &mut Reader) {
    if let Some(body) = reader.embedded(string, "a map") {
        reader.read_lists(&body, &Entry::global(key, purpose, RuleSource::ArgocdCm, site), &[], Decoder::Settings);
    }
}

/// Argo CD compares no app while it cannot read its exclusions or inclusions.
fn check_filters(string: &Node, reader: &mut Reader) {
    const FIELDS: [&str; 3] = ["apiGroups", "kinds", "clusters"];
    for filter in reader.embedded(string, "a list").iter().flat_map(Node::members) {
        if reader.expect(&filter, "a map") {
            reader.check_keys(&filter, &FIELDS, Decoder::Settings);
            for list in FIELDS.iter().filter_map(|name| Decoder::Settings.field(&filter, name)) {
                reader.expect(&list, "a list");
            }
        }
    }
}

impl Installation {
    pub(super) fn read_key(&mut self, key: &str, node: &Node, reader: &mut Reader) {
        // The chart and the operator copy a key into the ConfigMap as it is.
        if !key.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c)) {
            reader.problems.push(Problem::BadKeyCharacters(node.clone()));
        }
        match (key, split_key(key)) {
            (CUSTOMIZATIONS, _) => {
                if let Some(body) = reader.embedded(node, "a map") {
                    self.read_old_key(&body, reader);
                }
            }
            (COMPARE_OPTIONS, _) => {
                if let Some(body) = reader.embedded(node, "a map") {
                    self.read_options(&body, reader);
                }
            }
            (EXCLUSIONS | INCLUSIONS, _) => check_filters(node, reader),
            (UPDATES_ENABLED, _) if node.value().as_str() == Some("") => {}
            (UPDATES_ENABLED, _) => self.ignores_resource_updates = read_flag(node, reader),
            (_, Some((written, _))) if !CUSTOMIZATION_TYPES.contains(&written) => {
                reader.refuse(Problem::UnknownCustomization { node: node.clone(), written: written.into() });
            }
            (_, Some((_, written))) if written.is_empty() || written.matches('_').count() > 1 => {
                reader.refuse(Problem::BadGroupKind { node: node.clone(), written: written.into() });
            }
            (_, Some((customization, group_kind))) => {
                self.read_split_key(node, customization, entry_key(group_kind), reader)
            }
            (_, None) => reader.problems.push(Problem::OtherSetting(node.clone())),
        }
    }

    fn read_split_key(&mut self, node: &Node, customization: &str, key: String, reader: &mut Reader) {
        if let Some(&(_, purpose)) = PURPOSES.iter().find(|(name, _)| *name == customization) {
            for rule in reader.rules.iter_mut().filter(|rule| rule.entry.key == key && rule.entry.purpose == purpose) {
                rule.unused = Some(Unused::ReplacedByKey(node.key().into()));
            }
            // A Helm parameter has the key in a field beside its value.
            let site =
                if node.key().starts_with(CUSTOMIZATIONS) { Site::SplitKey(node.clone()) } else { Site::Nowhere };
            read_rules(node, &key, purpose, site, reader);
        } else if customization == "useOpenLibs" {
            read_flag(node, reader);
        } else if customization == "knownTypeFields" {
            let list = reader.embedded(node, "a list");
            self.known_types.insert(key, list.map(|list| list.value().clone()).unwrap_or_default());
        } else if !node.value().is_null() && reader.expect(node, "a string") && customization == "health" {
            self.health_checks.push(key);
        }
    }

    /// The old single key maps `GROUP/KIND` to its customizations, each of them YAML in a string once more.
    pub(super) fn read_old_key(&mut self, body: &Node, reader: &mut Reader) {
        for kind in body.members() {
            if kind.value().is_null() || !reader.expect(&kind, "a map") {
                continue;
            }
            reader.check_keys(&kind, &OLD_TYPES, Decoder::Settings);
            if Decoder::Settings.field(&kind, "health.lua").is_some() {
                self.health_checks.push(kind.key().into());
            }
            if let Some(list) = Decoder::Settings.field(&kind, "knownTypeFields") {
                self.known_types.insert(kind.key().into(), list.value().clone());
            }
            for (name, purpose) in PURPOSES {
                if let Some(string) = Decoder::Settings.field(&kind, name) {
                    read_rules(&string, kind.key(), purpose, Site::OldKey(kind.clone()), reader);
                }
            }
        }
    }

    fn read_options(&mut self, body: &Node, reader: &mut Reader) {
        reader.check_keys(body, &OPTIONS, Decoder::Settings);
        let [aggregated, status, updates] = OPTIONS.map(|name| Decoder::Settings.field(body, name));
        let mut flag = |node: Option<Node>| node.filter(|node| reader.expect(node, "a boolean"))?.value().as_bool();
        self.ignores_aggregated_roles = flag(aggregated).unwrap_or(false);
        self.differences_count_for_updates =
            flag(updates).unwrap_or(self.release.has(Behaviour::DifferencesCountForUpdates));
        let Some(status) = status else { return };
        match text_of(status.value()).as_deref() {
            Some(word) => self.status_ignored_for = StatusIgnoredFor::read(word, self.release),
            None => reader.refuse(Problem::WrongType { node: status, expected: "a string" }),
        }
    }
}

/// The operator writes `spec.resourceIgnoreDifferences` into split keys. Those of `extraConfig` win.
pub(super) fn read_operator(spec: &Node, reader: &mut Reader) {
    let Some(root) = spec.get("resourceIgnoreDifferences") else { return };
    reader.check_keys(&root, &["all", "resourceIdentifiers"], Decoder::Schema);
    if let Some(body) = root.get("all") {
        read_operator_entry(&body, "*/*", Site::Nowhere, reader);
    }
    for item in root.get("resourceIdentifiers").iter().flat_map(Node::members) {
        reader.check_keys(&item, &["group", "kind", "customization"], Decoder::Schema);
        let key = format!("{}/{}", item.value()["group"].text(), item.value()["kind"].text());
        if let Some(body) = item.get("customization") {
            read_operator_entry(&body, key.trim_start_matches('/'), Site::Fields(item), reader);
        }
    }
}

fn read_operator_entry(body: &Node, key: &str, site: Site, reader: &mut Reader) {
    let is_in_extra_config =
        |rule: &Rule| rule.entry.key == key && rule.is_for_diff() && matches!(rule.entry.site, Site::SplitKey(_));
    let is_replaced = reader.rules.iter().any(is_in_extra_config);
    let first = reader.rules.len();
    reader.read_lists(
        body,
        &Entry::global(key, Purpose::IgnoreDifferences, RuleSource::ArgocdCm, site),
        &[],
        Decoder::Schema,
    );
    if is_replaced {
        for rule in &mut reader.rules[first..] {
            rule.unused = Some(Unused::ReplacedByExtraConfig);
        }
    }
}
