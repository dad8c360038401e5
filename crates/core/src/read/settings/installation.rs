//! What holds for all apps of one Argo CD: argocd-cm, argocd-cmd-params-cm, and the release's own rules.

use std::{collections::BTreeMap, rc::Rc};

use driftlens_manifest::{Node, Text, Value};
use driftlens_model::{Purpose, RuleSource, RuleType};

use super::{
    Entry, Rule, Site, Unused,
    config_map::read_operator,
    key_values::{self, KeyValues},
    reader::{Reader, text_of},
};
use crate::{
    read::Problem,
    release::{Behaviour, Release},
    support::identity::Identity,
    unknown::UnknownReason,
};

pub(super) const CUSTOMIZATIONS: &str = "resource.customizations";
pub(super) const COMPARE_OPTIONS: &str = "resource.compareoptions";
pub(super) const UPDATES_ENABLED: &str = "resource.ignoreResourceUpdatesEnabled";
pub(crate) const EXCLUSIONS: &str = "resource.exclusions";
pub(crate) const INCLUSIONS: &str = "resource.inclusions";
pub(crate) const READ_KEYS: [&str; 3] = [CUSTOMIZATIONS, COMPARE_OPTIONS, UPDATES_ENABLED];

/// Besides those, the keys of either ConfigMap that can change any resource's verdict.
#[rustfmt::skip]
const OTHER_DECISIVE_KEYS: [&str; 6] = [
    EXCLUSIONS, INCLUSIONS, "application.resourceTrackingMethod", "application.instanceLabelKey",
    "installationID", "controller.diff.server.side",
];

/// What every write to a resource changes. Argo CD never wakes for these alone.
const BOOKKEEPING: [&str; 3] = ["/metadata/resourceVersion", "/metadata/generation", "/metadata/managedFields"];

const DEFINITIONS: &str = "apiextensions.k8s.io/CustomResourceDefinition";

/// The kinds whose `status` is kept out of the diff.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StatusIgnoredFor {
    All,
    Definitions,
    /// The same for a word that 2.x does not know, which leaves `preserveUnknownFields` in the diff.
    DefinitionsAsFallback,
    Nothing,
}

impl StatusIgnoredFor {
    fn by_default(release: Release) -> Self {
        if release.has(Behaviour::StatusIgnoredForAll) { Self::All } else { Self::Definitions }
    }

    /// What a word under `ignoreResourceStatusField` comes to.
    pub(super) fn read(word: &str, release: Release) -> Self {
        let is_all_by_default = release.has(Behaviour::StatusIgnoredForAll);
        match word {
            "" => Self::by_default(release),
            "all" => Self::All,
            "crd" => Self::Definitions,
            "off" | "false" => Self::Nothing,
            "none" if is_all_by_default => Self::Nothing,
            _ if is_all_by_default => Self::All,
            _ => Self::DefinitionsAsFallback,
        }
    }
}

/// The documents that an installation is read from.
#[derive(Default)]
pub(super) struct Sources {
    pub(super) config_maps: Vec<KeyValues>,
    /// Whether one of those is the ConfigMap itself, and not a few of its keys or what makes it.
    pub(super) has_whole_config_map: bool,
    pub(super) parameters: Vec<KeyValues>,
    /// Documents that are the text of `resource.customizations`.
    pub(super) old_customizations: Vec<Node>,
    /// The `spec` of each of the operator's ArgoCD resources.
    pub(super) operators: Vec<Node>,
}

pub(crate) struct Installation {
    pub(crate) release: Release,
    /// The global and the built-in rules, in the order in which they run.
    pub(super) rules: Vec<Rule>,
    /// argocd-cm's data, if any was pasted.
    pub(crate) config_map: Option<KeyValues>,
    /// Whether a key that it lacks is known not to be set.
    pub(crate) is_config_map_whole: bool,
    /// argocd-cmd-params-cm's data.
    pub(crate) parameters: KeyValues,
    pub(crate) ignores_aggregated_roles: bool,
    pub(super) status_ignored_for: StatusIgnoredFor,
    pub(super) ignores_resource_updates: bool,
    pub(super) differences_count_for_updates: bool,
    /// The lists of knownTypeFields, under the same names as [`Entry::key`].
    pub(super) known_types: BTreeMap<String, Value>,
    /// The same names, for the kinds to which argocd-cm gives a health check.
    pub(crate) health_checks: Vec<String>,
    /// The keys that documents set differently, each with the resources whose verdict it bears on.
    conflicts: Vec<(String, Rc<Entry>)>,
    pub(crate) problems: Vec<Problem>,
    pub(super) is_incomplete: bool,
}

/// Go's `strconv.ParseBool`.
pub(crate) fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// The parts of `resource.customizations.TYPE.GROUP_KIND`.
pub(super) fn split_key(key: &str) -> Option<(&str, &str)> {
    key.strip_prefix(CUSTOMIZATIONS)?.strip_prefix('.')?.split_once('.')
}

/// From `apps_Deployment` to `apps/Deployment`.
pub(super) fn entry_key(group_kind: &str) -> String {
    if group_kind == "all" { "*/*".into() } else { group_kind.replace('_', "/") }
}

fn conflict(problem: &Problem) -> Option<(String, Rc<Entry>)> {
    let Problem::ConflictingSetting { key, .. } = problem else { return None };
    let kinds = match split_key(key) {
        Some(("ignoreDifferences" | "knownTypeFields", group_kind)) => entry_key(group_kind),
        _ if [CUSTOMIZATIONS, COMPARE_OPTIONS].contains(&&**key) || OTHER_DECISIVE_KEYS.contains(&&**key) => {
            entry_key("all")
        }
        _ => return None,
    };
    Some((key.clone(), Entry::global(&kinds, Purpose::IgnoreDifferences, RuleSource::ArgocdCm, Site::Nowhere)))
}

impl Installation {
    pub(super) fn read(sources: Sources, release: Release) -> Self {
        let mut reader = Reader::default();
        let has_config_map = !sources.config_maps.is_empty() || !sources.old_customizations.is_empty();
        let config_map = key_values::merge(sources.config_maps, &mut reader.problems);
        let parameters = key_values::merge(sources.parameters, &mut reader.problems);
        let mut installation = Self {
            release,
            rules: Vec::new(),
            config_map: has_config_map.then(|| config_map.clone()),
            is_config_map_whole: sources.has_whole_config_map,
            parameters,
            ignores_aggregated_roles: false,
            status_ignored_for: StatusIgnoredFor::by_default(release),
            ignores_resource_updates: release.has(Behaviour::ResourceUpdatesIgnored),
            differences_count_for_updates: release.has(Behaviour::DifferencesCountForUpdates),
            known_types: BTreeMap::new(),
            health_checks: Vec::new(),
            conflicts: reader.problems.iter().filter_map(conflict).collect(),
            problems: Vec::new(),
            is_incomplete: false,
        };
        for body in &sources.old_customizations {
            installation.read_old_key(body, &mut reader);
        }
        // In sorted order the old single key comes first, so that a split key replaces what it says, as in Argo CD.
        for (key, node) in &config_map {
            installation.read_key(key, node, &mut reader);
        }
        for spec in &sources.operators {
            read_operator(spec, &mut reader);
        }
        let rules = installation.in_running_order(reader.rules);
        Self { rules, problems: reader.problems, is_incomplete: reader.is_incomplete, ..installation }
    }

    /// The text under a key of argocd-cm.
    pub(crate) fn setting(&self, key: &str) -> Option<Text> {
        text_of(self.config_map.as_ref()?.get(key)?.value())
    }

    /// The text under a key of argocd-cmd-params-cm.
    pub(crate) fn parameter(&self, key: &str) -> Option<Text> {
        text_of(self.parameters.get(key)?.value())
    }

    /// The list of knownTypeFields for a resource. Its key is the exact group and kind, never a glob.
    pub(crate) fn known_type_fields(&self, resource: &Identity) -> Value {
        let key = format!("{}/{}", resource.group, resource.kind);
        self.known_types.get(&key).or(self.known_types.get(key.trim_start_matches('/'))).cloned().unwrap_or_default()
    }

    pub(crate) fn conflict_for(&self, resource: &Identity) -> Option<UnknownReason> {
        let (key, _) = self.conflicts.iter().find(|(_, entry)| entry.selects(resource))?;
        Some(UnknownReason::ConflictingSetting(key.clone()))
    }

    pub(super) fn differences_count_for_updates(&self) -> bool {
        self.ignores_resource_updates && self.differences_count_for_updates
    }

    /// Adds the built-in rules. Argo CD runs argocd-cm's keys in random order; here they are sorted.
    fn in_running_order(&self, mut rules: Vec<Rule>) -> Vec<Rule> {
        let built_in = |key, purpose, pointer: &str| {
            let entry = Entry::global(key, purpose, RuleSource::BuiltIn, Site::Nowhere);
            Rule::new(RuleType::JsonPointer, pointer.into(), None, entry)
        };
        let status_key = match self.status_ignored_for {
            StatusIgnoredFor::All => Some("*/*"),
            StatusIgnoredFor::Definitions | StatusIgnoredFor::DefinitionsAsFallback => Some(DEFINITIONS),
            StatusIgnoredFor::Nothing => None,
        };
        rules.extend(status_key.map(|key| built_in(key, Purpose::IgnoreDifferences, "/status")));
        if self.status_ignored_for == StatusIgnoredFor::Definitions
            && !self.release.has(Behaviour::PreserveUnknownFieldsCompared)
        {
            rules.push(built_in(DEFINITIONS, Purpose::IgnoreDifferences, "/spec/preserveUnknownFields"));
        }
        rules.extend(BOOKKEEPING.map(|pointer| built_in("*/*", Purpose::IgnoreResourceUpdates, pointer)));
        for rule in rules.iter_mut().filter(|rule| rule.unused.is_none()) {
            let is_manager = rule.rule_type == RuleType::ManagedFieldsManager;
            if !rule.is_for_diff() && !self.ignores_resource_updates {
                rule.unused = Some(Unused::UpdatesOff);
            } else if !rule.is_for_diff() && is_manager {
                rule.unused = Some(Unused::ManagerForUpdates);
            } else if is_manager && !rule.entry.has_exact_key() {
                rule.unused = Some(Unused::InexactManagerKey);
            }
        }
        rules.sort_by_cached_key(|rule| {
            (rule.entry.key.clone(), rule.rule_type, rule.is_built_in(), rule.is_for_diff())
        });
        rules
    }
}
