//! argocd-cm's `resource.customizations` keys and `resource.compareoptions`.

use driftlens_manifest::{Node, Value, read as read_yaml};
use driftlens_model::{Purpose, RuleSource};

use super::{
    Entry, Settings, Site,
    entry::{self, Decoder},
};
use crate::checks::{Draft, duplicate_key, not_rules, refused_setting, unknown_key, unreadable_yaml};

pub(super) const CUSTOMIZATIONS: &str = "resource.customizations";
const COMPARE_OPTIONS: &str = "resource.compareoptions";
const UPDATES_ENABLED: &str = "resource.ignoreResourceUpdatesEnabled";

/// The fields of the operator's ArgoCD resource that end up in argocd-cm.
pub(super) const OPERATOR_KEYS: [&str; 3] = ["extraConfig", "resourceIgnoreDifferences", "resourceCustomizations"];

const PURPOSES: [(&str, Purpose); 2] =
    [("ignoreDifferences", Purpose::IgnoreDifferences), ("ignoreResourceUpdates", Purpose::IgnoreResourceUpdates)];
const TYPES: [&str; 6] =
    ["ignoreDifferences", "ignoreResourceUpdates", "knownTypeFields", "health", "useOpenLibs", "actions"];
const OLD_TYPES: [&str; 6] = [
    "ignoreDifferences",
    "ignoreResourceUpdates",
    "knownTypeFields",
    "health.lua",
    "health.lua.useOpenLibs",
    "actions",
];
const OPTIONS: [&str; 3] = ["ignoreAggregatedRoles", "ignoreResourceStatusField", "ignoreDifferencesOnResourceUpdates"];

/// `resource.compareoptions`, and the switch for ignoreResourceUpdates.
pub(crate) struct CompareOptions {
    pub(crate) ignore_aggregated_roles: bool,
    /// The entry that the built-in `/status` rule joins.
    pub(super) status_ignored_for: Option<&'static str>,
    pub(super) differences_count_for_updates: bool,
    pub(super) updates_enabled: bool,
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self {
            ignore_aggregated_roles: false,
            status_ignored_for: Some("*/*"),
            differences_count_for_updates: true,
            updates_enabled: true,
        }
    }
}

/// What the API server checks in any ConfigMap, and whether Argo CD would look at this one.
pub(super) fn validate(document: &Node, data: Option<&Node>, is_resource: bool) -> Vec<Draft> {
    let name = document.find(&["metadata", "name"]).filter(|name| name.value().text() != "argocd-cm");
    let mut findings = Vec::from_iter(name.map(|name| not_rules::other_config_map(&name)));
    let Some(data) = data.filter(|data| !data.value().is_null()) else { return findings };
    if data.value().as_map().is_none() {
        return vec![refused_setting::wrong_type(data, "a map")];
    }
    for member in data.members() {
        if !member.key().chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c)) {
            findings.push(refused_setting::key_characters(&member));
        }
        let is_read_later = member.key().starts_with("resource.") && !member.value().is_scalar();
        if is_resource && !is_read_later && !matches!(member.value(), Value::String(_) | Value::Null) {
            findings.push(refused_setting::wrong_type(&member, "a string"));
        }
    }
    findings
}

/// The YAML inside a string, unless that is empty or broken.
pub(crate) fn embedded(string: &Node, settings: &mut Settings) -> Option<Node> {
    if string.value().is_null() || !entry::expect(string, "a string", settings) {
        return None;
    }
    let stream = read_yaml(&string.content());
    settings.is_incomplete |= !stream.errors.is_empty();
    settings.is_unreadable |= !stream.errors.is_empty();
    settings.findings.extend(stream.errors.iter().map(unreadable_yaml::finding));
    settings.findings.extend(stream.documents.iter().flat_map(duplicate_key::findings));
    stream.documents.into_iter().next()
}

fn embedded_map(string: &Node, settings: &mut Settings) -> Option<Node> {
    embedded(string, settings).filter(|body| entry::expect(body, "a map", settings))
}

/// Go's `strconv.ParseBool`.
pub(crate) fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

fn flag(node: &Node, settings: &mut Settings) -> Option<bool> {
    let flag = entry::text_of(node.value()).and_then(|text| parse_bool(&text));
    settings.findings.extend(flag.is_none().then(|| refused_setting::wrong_type(node, "`\"true\"` or `\"false\"`")));
    flag
}

/// In sorted order the old single key comes first, so that a split key replaces what it says, as in Argo CD.
pub(super) fn read(settings: &mut Settings) {
    for (key, node) in settings.config_map.clone().unwrap_or_default() {
        match (key.as_str(), &key.splitn(4, '.').collect::<Vec<_>>()[..]) {
            (CUSTOMIZATIONS, _) => embedded_map(&node, settings).iter().for_each(|body| read_old_key(body, settings)),
            (COMPARE_OPTIONS, _) => embedded_map(&node, settings).iter().for_each(|body| read_options(body, settings)),
            (UPDATES_ENABLED, _) if node.value().as_str() == Some("") => {}
            (UPDATES_ENABLED, _) => settings.compare_options.updates_enabled = flag(&node, settings).unwrap_or(false),
            (_, [_, _, kind_of_setting, group_kind]) if key.starts_with(CUSTOMIZATIONS) => {
                read_split_key(&node, kind_of_setting, group_kind, settings);
            }
            _ => settings
                .findings
                .extend(unknown_key::setting(&node, &[CUSTOMIZATIONS, COMPARE_OPTIONS, UPDATES_ENABLED])),
        }
    }
}

fn read_split_key(node: &Node, kind_of_setting: &str, group_kind: &str, settings: &mut Settings) {
    if !TYPES.contains(&kind_of_setting) {
        settings.is_incomplete = true;
        return settings.findings.push(unknown_key::customization_type(node, kind_of_setting, &TYPES));
    }
    if group_kind.is_empty() || group_kind.matches('_').count() > 1 {
        settings.is_incomplete = true;
        return settings.findings.push(refused_setting::group_kind(node, group_kind));
    }
    let key = if group_kind == "all" { "*/*".into() } else { group_kind.replace('_', "/") };
    match PURPOSES.iter().find(|(name, _)| *name == kind_of_setting) {
        Some((_, purpose)) => {
            for rule in settings.rules.iter_mut().filter(|rule| rule.entry.key == key && rule.entry.purpose == *purpose)
            {
                rule.unused = Some(format!("the key `{}` replaces it", node.key()));
            }
            read_body(node, &key, *purpose, Site::SplitKey(node.clone()), settings);
        }
        None if kind_of_setting == "useOpenLibs" => drop(flag(node, settings)),
        None if kind_of_setting == "knownTypeFields" => {
            let list = embedded(node, settings).filter(|list| entry::expect(list, "a list", settings));
            settings.known_types.insert(key, list.map(|list| list.value().clone()).unwrap_or_default());
        }
        None if node.value().is_null() => {}
        None => {
            let is_script = entry::expect(node, "a string", settings);
            settings.health_checks.extend((is_script && kind_of_setting == "health").then_some(key));
        }
    }
}

fn read_body(string: &Node, key: &str, purpose: Purpose, site: Site, settings: &mut Settings) {
    if let Some(body) = embedded_map(string, settings) {
        let entry = Entry::global(key, purpose, RuleSource::ArgocdCm, site);
        entry::read_lists(&body, &entry, &[], Decoder::Settings, settings);
    }
}

/// The old single key maps `GROUP/KIND` to its customizations, each of them YAML in a string once more.
pub(super) fn read_old_key(body: &Node, settings: &mut Settings) {
    for kind in body.members().iter().filter(|kind| !kind.value().is_null()) {
        if !entry::expect(kind, "a map", settings) {
            continue;
        }
        Decoder::Settings.check_keys(kind, &OLD_TYPES, settings);
        settings.health_checks.extend(Decoder::Settings.field(kind, "health.lua").map(|_| kind.key().to_owned()));
        if let Some((key, list)) =
            Decoder::Settings.field(kind, "knownTypeFields").map(|list| (kind.key().to_owned(), list.value().clone()))
        {
            settings.known_types.insert(key, list);
        }
        for (name, purpose) in PURPOSES {
            if let Some(string) = Decoder::Settings.field(kind, name) {
                read_body(&string, kind.key(), purpose, Site::OldKey(kind.clone()), settings);
            }
        }
    }
}

fn read_options(body: &Node, settings: &mut Settings) {
    Decoder::Settings.check_keys(body, &OPTIONS, settings);
    let [aggregated, status, updates] = OPTIONS.map(|name| Decoder::Settings.field(body, name));
    let [aggregated, updates] = [aggregated, updates]
        .map(|node| node.filter(|node| entry::expect(node, "a boolean", settings))?.value().as_bool());
    let status = status.and_then(|node| {
        entry::text_of(node.value()).or_else(|| entry::expect(&node, "a string", settings).then(Default::default))
    });
    let options = &mut settings.compare_options;
    options.ignore_aggregated_roles = aggregated.unwrap_or(false);
    options.differences_count_for_updates = updates.unwrap_or(true);
    // Any other word means all, as does no word.
    options.status_ignored_for = match status.as_deref() {
        Some("crd") => Some("apiextensions.k8s.io/CustomResourceDefinition"),
        Some("none" | "off" | "false") => None,
        _ => Some("*/*"),
    };
}

/// The operator writes `spec.resourceIgnoreDifferences` into split keys. Those of `extraConfig` win.
pub(super) fn read_operator(spec: &Node, settings: &mut Settings) {
    let Some(root) = spec.get("resourceIgnoreDifferences") else { return };
    Decoder::Schema.check_keys(&root, &["all", "resourceIdentifiers"], settings);
    let mut bodies = Vec::from_iter(root.get("all").map(|body| ("*/*".to_owned(), Site::Nowhere, body)));
    for item in root.get("resourceIdentifiers").iter().flat_map(Node::members) {
        Decoder::Schema.check_keys(&item, &["group", "kind", "customization"], settings);
        let key = [item.value()["group"].text(), item.value()["kind"].text()].join("/");
        let key = key.trim_start_matches('/').to_owned();
        bodies.extend(item.get("customization").map(|body| (key, Site::Fields(item.clone()), body)));
    }
    for (key, site, body) in bodies {
        let is_written = |rule: &super::Rule| {
            rule.entry.key == key && rule.is_for_diff() && matches!(rule.entry.site, Site::SplitKey(_))
        };
        let (first, is_replaced) = (settings.rules.len(), settings.rules.iter().any(is_written));
        let entry = Entry::global(&key, Purpose::IgnoreDifferences, RuleSource::ArgocdCm, site);
        entry::read_lists(&body, &entry, &[], Decoder::Schema, settings);
        for rule in settings.rules[first..].iter_mut().filter(|_| is_replaced) {
            rule.unused = Some("the same key in `extraConfig` replaces it".into());
        }
    }
}
