//! The fields in which an unnoticed change matters, from `data/critical-fields.yaml`.

use std::{collections::BTreeMap, sync::LazyLock};

use driftlens_manifest::{Path, Step, Value, parse_value};
use rustc_hash::FxHashSet;

use super::{identity::Identity, route::item_name, words::list_with};

/// Where a key named `image` is no image: in status, bookkeeping, free-form maps and schemas.
const OPAQUE: [&str; 7] = ["status", "metadata", "data", "openAPIV3Schema", "matchLabels", "selector", "rules"];

static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::read(&parse_value(include_str!("../../data/critical-fields.yaml")).unwrap_or_default()));

struct Table {
    topics: Vec<Topic>,
    managers_of_anything: Vec<String>,
    usual_drift: BTreeMap<String, Vec<String>>,
}

fn strings(list: &Value) -> Vec<String> {
    list.items().iter().map(|item| item.text().to_owned()).collect()
}

impl Table {
    fn read(table: &Value) -> Self {
        let drift = table["usualDrift"].entries().iter().map(|(kind, rules)| (kind.to_string(), strings(rules)));
        Self {
            topics: table["topics"].items().iter().map(Topic::read).collect(),
            managers_of_anything: strings(&table["managersOfAnything"]),
            usual_drift: drift.collect(),
        }
    }
}

/// The most serious first.
pub(crate) fn topics() -> &'static [Topic] {
    &TABLE.topics
}

/// Whether any field can be written under this manager's name.
pub(crate) fn writes_anything(manager: &str) -> bool {
    TABLE.managers_of_anything.iter().any(|listed| listed == manager)
}

/// jq for the fields of a kind that people usually mean to ignore.
pub(crate) fn usual_drift(resource: &Identity) -> &'static [String] {
    TABLE.usual_drift.get(&resource.kind).map_or(&[], Vec::as_slice)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Critical {
    Always,
    /// Only where all of the field is hidden.
    Whole,
    Never,
}

/// One sort of such field. The data file explains the members.
#[derive(Debug)]
pub(crate) struct Topic {
    pub(crate) name: String,
    noun: String,
    critical: Critical,
    kinds: Vec<String>,
    paths: Vec<Vec<String>>,
    keys: Vec<String>,
    except: Vec<String>,
    unless: Option<String>,
    named: Option<Vec<String>>,
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Topic {
    fn read(row: &Value) -> Self {
        let keys_of = |path: &Value| path.text().split('.').map(str::to_owned).collect();
        Self {
            name: row["topic"].text().into(),
            noun: row["noun"].text().into(),
            critical: match row["critical"].text() {
                "always" => Critical::Always,
                "whole" => Critical::Whole,
                _ => Critical::Never,
            },
            kinds: strings(&row["kinds"]),
            paths: row["paths"].items().iter().map(keys_of).collect(),
            keys: strings(&row["keys"]),
            except: strings(&row["except"]),
            unless: row["unless"].as_str().map(str::to_owned),
            named: row.get("named").map(strings),
        }
    }

    pub(crate) fn is_whole_spec(&self) -> bool {
        *self == topics()[0]
    }

    /// Whether a rule that is for the resource of this name alone may hide such a field.
    pub(crate) fn spares_name(&self, name: &str) -> bool {
        !name.is_empty() && self.named.as_ref().is_some_and(|listed| !listed.iter().any(|listed| listed == name))
    }

    /// Whether only a manifest shows if a controller owns such a field.
    pub(crate) fn depends_on_manifest(&self) -> bool {
        self.unless.is_some()
    }

    /// Whether naming the resource is a way to narrow a rule for such a field.
    pub(crate) fn is_narrowed_by_name(&self) -> bool {
        self.named.is_some()
    }

    fn is_for(&self, resource: &Identity, document: &Value) -> bool {
        let is_kind = |listed: &String| {
            listed
                .split_once('/')
                .is_some_and(|(group, kind)| group == resource.group && (kind == "*" || kind == resource.kind))
        };
        (self.kinds.is_empty() || self.kinds.iter().any(is_kind))
            && self.unless.as_ref().is_none_or(|key| document.get(key).is_none())
    }

    fn is_at(&self, path: &[Step]) -> bool {
        let Some((Step::Key(last), above)) = path.split_last() else { return false };
        if self.keys.iter().any(|key| **key == **last) {
            return !is_opaque(above);
        }
        self.paths.iter().any(|keys| keys.iter().map(String::as_str).eq(path.iter().filter_map(Step::key)))
    }
}

fn is_opaque(path: &[Step]) -> bool {
    path.iter().filter_map(Step::key).any(|key| OPAQUE.contains(&key))
}

/// A sensitive field, or the part of one that is hidden.
#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) topic: &'static Topic,
    pub(crate) path: Path,
    /// The innermost list item that it belongs to, such as a container: that list, and the item's index.
    owner: Option<(Value, usize)>,
    /// Whether only something inside the field is hidden.
    is_part: bool,
}

impl Field {
    /// The part at `hidden` of the field that ends after `depth` of its steps.
    fn new(topic: &'static Topic, document: &Value, hidden: &Path, depth: usize) -> Self {
        let owner = (0..depth).rev().find_map(|at| match hidden[at] {
            Step::Index(index) => Some((document.at(&hidden[..at])?.clone(), index)),
            Step::Key(_) => None,
        });
        Self { topic, path: hidden.clone(), owner, is_part: depth < hidden.len() }
    }

    /// For a made-up object, whose names would only distract.
    pub(crate) fn without_owner(self) -> Self {
        Self { owner: None, ..self }
    }

    /// Whether it decides what runs, with what rights, or where traffic goes.
    pub(crate) fn is_critical(&self) -> bool {
        let is_excepted = || {
            let last = self.path.last().and_then(Step::key);
            self.is_part && self.topic.except.iter().any(|key| Some(key.as_str()) == last)
        };
        match self.topic.critical {
            Critical::Always => !is_excepted(),
            Critical::Whole => !self.is_part,
            Critical::Never => false,
        }
    }
}

/// The sensitive fields at, below or around a node.
pub(crate) fn within(resource: &Identity, document: &Value, path: &Path) -> Vec<Field> {
    let topics = Vec::from_iter(topics().iter().filter(|topic| topic.is_for(resource, document)));
    let topic_at = |path: &[Step]| topics.iter().copied().find(|topic| topic.is_at(path));
    // A field that is only a blind spot, such as a list of webhooks, can hold critical ones at fixed paths.
    let may_hold_more = |topic: &Topic| topic.critical == Critical::Never && topic.keys.is_empty();
    let around = (1..path.len())
        .rev()
        .find_map(|depth| Some((topic_at(&path[..depth]).filter(|topic| !topic.is_whole_spec())?, depth)));
    let mut fields = Vec::new();
    if let Some((topic, depth)) = around {
        fields.push(Field::new(topic, document, path, depth));
        if !may_hold_more(topic) {
            return fields;
        }
    }
    let mut pending = Vec::from_iter(document.at(path).map(|value| (path.clone(), value, around.is_some())));
    while let Some((path, value, is_inside_field)) = pending.pop() {
        let topic = topic_at(&path).filter(|topic| !is_inside_field || topic.keys.is_empty());
        if let Some(topic) = topic {
            fields.push(Field::new(topic, document, &path, path.len()));
        }
        let field = topic.filter(|topic| !topic.is_whole_spec());
        let is_inside_field = is_inside_field || field.is_some();
        if field.is_none_or(may_hold_more) && (is_inside_field || !is_opaque(&path)) {
            let members = value.members().map(|(step, member)| (path.join(step), member, is_inside_field));
            pending.extend(Vec::from_iter(members).into_iter().rev());
        }
    }
    fields
}

/// Those of [`within`] that are critical.
pub(crate) fn critical(resource: &Identity, document: &Value, path: &Path) -> Vec<Field> {
    let mut fields = within(resource, document, path);
    fields.retain(Field::is_critical);
    fields
}

/// Such as "the image of `app` and `sidecar`, and the service account".
pub(crate) fn summary<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Option<String> {
    let fields = Vec::from_iter(fields);
    let of_topic = |topic: &Topic| Vec::from_iter(fields.iter().copied().filter(|field| field.topic == topic));
    let phrases = Vec::from_iter(topics().iter().filter_map(|topic| phrase(&of_topic(topic))));
    let (last, others) = phrases.split_last()?;
    Some(if others.is_empty() { last.clone() } else { format!("{}, and {last}", others.join(", ")) })
}

/// Names fields of one topic.
fn phrase(fields: &[&Field]) -> Option<String> {
    let topic = fields.first()?.topic;
    let noun = &topic.noun;
    let part = if fields.iter().all(|field| field.is_part) { "part of " } else { "" };
    // Below `spec`, a fixed path leads through lists whose items say nothing, such as an Ingress's rules.
    let has_telling_owner = !topic.keys.is_empty() || fields[0].path.first().and_then(Step::key) != Some("spec");
    if !has_telling_owner || fields.iter().all(|field| field.owner.is_none()) {
        return Some(format!("{part}the {noun}"));
    }
    let mut seen = FxHashSet::default();
    let mut owners = Vec::from_iter(fields.iter().map(|field| field.owner.as_ref()));
    owners.retain(|owner| seen.insert(owner.map(|(list, index)| (list.identity(), *index))));
    let owners = list_with(&owners, |owner| owner.map_or("the pod".into(), |(list, index)| item_name(list, *index)));
    Some(format!("{part}the {noun} of {owners}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_topic_of_the_table_is_whole() {
        assert_eq!(topics()[0].paths, [["spec"]]);
        for topic in topics() {
            assert!(!topic.noun.is_empty() && topic.paths.is_empty() != topic.keys.is_empty(), "{topic:?}");
            assert!(topic.kinds.iter().all(|kind| kind.contains('/')), "{topic:?}");
        }
    }
}
