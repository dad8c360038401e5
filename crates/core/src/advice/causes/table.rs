//! The table of who writes what, from `data/causes.yaml`, and the search for the entry that fits some facts.

use std::sync::LazyLock;

use driftlens_manifest::{Value, parse_value};
use driftlens_model::Cause;
use serde::Deserialize;

use super::{
    facts::{Facts, Sign},
    pattern::{FieldPattern, is_like, is_like_any},
};
use crate::support::{identity::Identity, words::code};

pub(super) static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let table = parse_value(include_str!("../../../data/causes.yaml")).expect("the table is YAML");
    serde_json::from_value((&table).into()).expect("the table has the shape of its entries")
});

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) cause: Cause,
    /// `KIND` or `GROUP/KIND`. With none, it is for every kind.
    #[serde(default)]
    kinds: Vec<String>,
    /// With none, it is for every field.
    #[serde(default)]
    pub(super) fields: Vec<FieldPattern>,
    /// Any one of these will do.
    evidence: Vec<Evidence>,
    says: String,
    pub(super) warning: Option<String>,
    /// Whether the cure is for the field that the pattern names, wherever inside it the difference is.
    #[serde(default)]
    pub(crate) whole_field: bool,
    /// Whether the writer does the same to each item of the lists around the field.
    #[serde(default)]
    pub(crate) every_item: bool,
    /// A jq expression that covers all that the writer adds. `{field}` is the field that the pattern names.
    pub(crate) rule: Option<String>,
    /// The best first.
    pub(crate) cures: Vec<Suggestion>,
}

/// Conditions that must all hold. A list of patterns holds if one of them fits.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Evidence {
    signs: Vec<Sign>,
    unless: Vec<Sign>,
    manager: Vec<String>,
    neighbour: Vec<String>,
    annotation: Vec<String>,
    label: Vec<String>,
    /// The resource's name.
    name: Vec<String>,
    /// Keys with slashes between them, which lead to a field that the resource has.
    has: Option<String>,
    /// The field's own key.
    key: Vec<String>,
    /// The live value, or the name of an added item.
    value: Vec<String>,
    likely: bool,
}

/// A cure to try.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Suggestion {
    #[serde(rename = "do")]
    pub(crate) recipe: Recipe,
    pub(crate) why: Option<String>,
    /// For a manual cure.
    pub(crate) title: Option<String>,
    #[serde(default)]
    pub(crate) snippet: String,
}

/// The cures that the engine can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Recipe {
    Sync,
    Prune,
    LeaveOutOfGit,
    DeclareInGit,
    MendManifest,
    RemoveField,
    MakeHook,
    RemoveTimeToLive,
    IgnoreField,
    TrustManager,
    RemoveRule,
    ServerSideDiff,
    ServerSideDiffWithWebhooks,
    IgnoreAggregatedRoles,
    TrackByAnnotation,
    Manual,
}

/// An entry that fits.
pub(super) struct Match {
    pub(super) entry: &'static Entry,
    /// How many hops of the route lead to the field that the entry names.
    pub(super) depth: usize,
    pub(super) writer: Option<String>,
    /// What shows it, as sentences.
    pub(super) clues: Vec<String>,
    pub(super) is_likely: bool,
}

/// The first entry that fits. The last one fits anything.
pub(super) fn look_up(facts: &Facts<'_>) -> Option<Match> {
    TABLE.iter().find_map(|entry| entry.fit(facts))
}

impl Entry {
    pub(super) fn is_for(&self, resource: &Identity) -> bool {
        let is_it = |pattern: &String| match pattern.split_once('/') {
            Some((group, kind)) => is_like(&resource.group, group) && is_like(&resource.kind, kind),
            None => is_like(&resource.kind, pattern),
        };
        self.kinds.is_empty() || self.kinds.iter().any(is_it)
    }

    pub(super) fn fit(&'static self, facts: &Facts<'_>) -> Option<Match> {
        if !self.is_for(facts.resource) {
            return None;
        }
        let depth = if self.fields.is_empty() {
            facts.route.0.len()
        } else {
            self.fields.iter().find_map(|pattern| pattern.depth_in(facts.route))?
        };
        self.evidence.iter().find_map(|evidence| {
            let (writer, clues) = evidence.find_in(facts)?;
            Some(Match { entry: self, depth, writer, clues, is_likely: evidence.likely })
        })
    }

    /// Whether it is about particular fields, and not about any that some sort of writer has.
    pub(crate) fn names_fields(&self) -> bool {
        !self.fields.is_empty()
    }

    /// Its sentence, about these fields.
    pub(crate) fn sentence(&self, fields: &str) -> String {
        self.says.replace("{fields}", fields)
    }
}

impl Evidence {
    /// The writer and the clues, if all conditions hold.
    fn find_in(&self, facts: &Facts<'_>) -> Option<(Option<String>, Vec<String>)> {
        let key = facts.route.0.last().and_then(|hop| hop.key()).unwrap_or_default();
        let holds = self.signs.iter().all(|sign| facts.has(*sign))
            && !self.unless.iter().any(|sign| facts.has(*sign))
            && (self.name.is_empty() || is_like_any(&facts.resource.name, &self.name))
            && (self.key.is_empty() || is_like_any(key, &self.key))
            && (self.value.is_empty() || facts.values.iter().any(|value| is_like_any(value, &self.value)))
            && self.has.as_ref().is_none_or(|keys| facts.objects.iter().any(|object| has_field(object, keys)));
        if !holds {
            return None;
        }
        let mut clues = Vec::from_iter(self.signs.iter().filter_map(|sign| sign.clue()).map(str::to_owned));
        let mut writer = facts.writers.first();
        if !self.manager.is_empty() {
            writer = Some(facts.writers.iter().find(|writer| is_like_any(writer, &self.manager))?);
        }
        if let Some(writer) = writer {
            clues.insert(0, format!("The writer in managedFields is {}.", code(writer)));
        }
        if !self.neighbour.is_empty() {
            let neighbour = facts.neighbours.iter().find(|neighbour| self.neighbour.contains(&neighbour.kind))?;
            clues.push(format!("{neighbour} points at this resource."));
        }
        for (noun, section, patterns) in
            [("annotation", "annotations", &self.annotation), ("label", "labels", &self.label)]
        {
            if !patterns.is_empty() {
                let key = facts.objects.iter().find_map(|object| find_key(&object["metadata"][section], patterns))?;
                clues.push(format!("The resource has the {noun} {}.", code(key)));
            }
        }
        Some((writer.map(|writer| (*writer).to_owned()), clues))
    }
}

fn has_field(object: &Value, keys: &str) -> bool {
    !keys.split('/').fold(object, |value, key| &value[key]).is_null()
}

/// A pattern is `KEY` or `KEY=VALUE`.
fn find_key<'a>(map: &'a Value, patterns: &[String]) -> Option<&'a str> {
    let fits = |key: &str, value: &Value, pattern: &str| {
        let (wanted_key, wanted_value) = pattern.split_once('=').unwrap_or((pattern, "*"));
        is_like(key, wanted_key) && is_like(value.text(), wanted_value)
    };
    let found = map.entries().iter().find(|(key, value)| patterns.iter().any(|pattern| fits(key, value, pattern)));
    found.map(|(key, _)| &**key)
}
