//! Gathers the [`Vocabulary`] of the pasted manifests, for the editor's completion.
//!
//! It reads live and desired once, and then walks them level by level, so that a limit cuts the innermost fields.

use std::collections::{BTreeSet, HashMap, VecDeque};

use driftlens_manifest::{Source, Value, paste, read};
use driftlens_model::vocabulary::{Field, FieldStep, PastedKind, Vocabulary};
use driftlens_model::{Input, Scenario};

/// The most different fields, of all kinds together. It bounds the answer's size.
const MAX_FIELDS: usize = 10_000;
/// The most fields that are looked at. It bounds the time, where many resources have the same fields.
const MAX_VISITS: usize = 300_000;
/// The most kinds, and the most names, namespaces and managers of each.
const MAX_WORDS: usize = 1_000;
/// No name or key that Kubernetes takes is longer: a prefix of 253 bytes, a slash and 63 more.
const MAX_WORD_BYTES: usize = 317;

/// The vocabulary of a scenario's live and desired resources. Documents that cannot be read add nothing.
pub fn of(scenario: &Scenario) -> Vocabulary {
    let mut resources = resources_in(scenario, Input::Live);
    resources.extend(resources_in(scenario, Input::Desired));
    let groups = by_kind(&resources);

    let mut walk = Walk::default();
    walk.vocabulary.incomplete = groups.len() > MAX_WORDS;
    for (kind, group) in groups.iter().take(MAX_WORDS).enumerate() {
        walk.vocabulary.kinds.push(describe(group));
        walk.queue.extend(group.iter().map(|value| Pending { kind, field: None, value, zone: Zone::Open }));
    }
    walk.finish()
}

fn resources_in(scenario: &Scenario, input: Input) -> Vec<Value> {
    let cleaned = paste::clean(&Source::new(input, scenario.text(input)));
    let mut resources = Vec::new();
    for document in read(&cleaned.source).documents {
        let value = document.value();
        match value["items"].as_list() {
            Some(items) if value["kind"].text().ends_with("List") => resources.extend_from_slice(items),
            _ if value.as_list().is_some() => resources.extend_from_slice(value.items()),
            _ => resources.push(value.clone()),
        }
    }
    resources.retain(|resource| is_word(resource["kind"].text()) && is_word(resource["apiVersion"].text()));
    resources
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.len() <= MAX_WORD_BYTES && !text.contains(char::is_control)
}

fn group_and_kind(resource: &Value) -> (&str, &str) {
    let group = resource["apiVersion"].text().split_once('/').map_or("", |(group, _version)| group);
    (group, resource["kind"].text())
}

/// The resources of each kind, in the order in which the kinds first appear.
fn by_kind(resources: &[Value]) -> Vec<Vec<&Value>> {
    let mut positions = HashMap::new();
    let mut groups: Vec<Vec<&Value>> = Vec::new();
    for resource in resources {
        let position = *positions.entry(group_and_kind(resource)).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push(resource);
    }
    groups
}

/// All but the fields of some resources of one kind.
fn describe(resources: &[&Value]) -> PastedKind {
    let (group, kind) = group_and_kind(resources[0]);
    let metadata = || resources.iter().map(|resource| &resource["metadata"]);
    let managed_fields = metadata().flat_map(|metadata| metadata["managedFields"].items());
    PastedKind {
        group: group.to_owned(),
        kind: kind.to_owned(),
        names: words(metadata().map(|metadata| &metadata["name"])),
        namespaces: words(metadata().map(|metadata| &metadata["namespace"])),
        managers: words(managed_fields.map(|entry| &entry["manager"])),
        fields: Vec::new(),
    }
}

fn words<'a>(values: impl Iterator<Item = &'a Value>) -> Vec<String> {
    let different: BTreeSet<&str> = values.take(MAX_VISITS).map(Value::text).filter(|text| is_word(text)).collect();
    different.into_iter().take(MAX_WORDS).map(str::to_owned).collect()
}

/// How much may be told of a value's members.
#[derive(Clone, Copy, PartialEq)]
enum Zone {
    /// All keys, and the names of items.
    Open,
    /// This is in a Secret, outside its metadata. A slip in the YAML can turn a value into a key or a map here, so only
    /// well-formed keys that have a plain value count.
    SecretData,
}

/// A map or a list whose members are still to be listed.
struct Pending<'a> {
    /// The index in [`Vocabulary::kinds`].
    kind: usize,
    /// The index in that kind's fields, or none for a whole resource.
    field: Option<usize>,
    value: &'a Value,
    zone: Zone,
}

#[derive(Default)]
struct Walk<'a> {
    vocabulary: Vocabulary,
    queue: VecDeque<Pending<'a>>,
    /// The index of each field that is listed, by its kind.
    listed: HashMap<(usize, Field), usize>,
}

impl Walk<'_> {
    fn finish(mut self) -> Vocabulary {
        let mut visits = 0;
        while let Some(Pending { kind, field: parent, value, zone }) = self.queue.pop_front() {
            for (step, member) in members(value) {
                visits += 1;
                if visits > MAX_VISITS || self.listed.len() == MAX_FIELDS {
                    self.vocabulary.incomplete = true;
                    return self.vocabulary;
                }
                if !is_offered(&step, member, zone) {
                    continue;
                }
                let inner_zone = zone_within(value, &step);
                let field = self.list(kind, Field { parent, step });
                if let Some(zone) = inner_zone
                    && !member.is_scalar()
                {
                    self.queue.push_back(Pending { kind, field: Some(field), value: member, zone });
                }
            }
        }
        self.vocabulary
    }

    /// The field's index, which is new if no other resource of the kind had the field.
    fn list(&mut self, kind: usize, field: Field) -> usize {
        let fields = &mut self.vocabulary.kinds[kind].fields;
        *self.listed.entry((kind, field)).or_insert_with_key(|(_, field)| {
            fields.push(field.clone());
            fields.len() - 1
        })
    }
}

fn members(value: &Value) -> impl Iterator<Item = (FieldStep, &Value)> {
    let entries = value.entries().iter().map(|(key, member)| (FieldStep::Key(key.to_string()), member));
    let items = value.items().iter().enumerate().map(|(index, item)| {
        let name = item["name"].as_str().filter(|name| is_word(name)).map(str::to_owned);
        (FieldStep::Item { index, name }, item)
    });
    entries.chain(items)
}

fn is_offered(step: &FieldStep, member: &Value, zone: Zone) -> bool {
    match (step, zone) {
        (FieldStep::Key(key), Zone::Open) => is_word(key),
        (FieldStep::Key(key), Zone::SecretData) => {
            let is_well_formed = key.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._".contains(letter));
            is_word(key) && is_well_formed && member.is_scalar() && !member.is_null()
        }
        (FieldStep::Item { .. }, zone) => zone == Zone::Open,
    }
}

/// The zone inside a member of `holder`, or none where the walk does not go.
fn zone_within(holder: &Value, step: &FieldStep) -> Option<Zone> {
    match step {
        // Argo CD leaves managedFields out of the comparison, so no rule points into them.
        FieldStep::Key(key) if key == "managedFields" => None,
        FieldStep::Key(key) if key != "metadata" && holder["kind"].text() == "Secret" => Some(Zone::SecretData),
        _ => Some(Zone::Open),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEPLOYMENT: &str = "apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  managedFields: [{manager: hpa, fieldsV1: {'f:spec': {}}}, {manager: argocd-controller}]
spec: {containers: [{name: app, image: web}]}
";

    fn vocabulary(live: &str, desired: &str) -> Vocabulary {
        of(&Scenario { live: live.into(), desired: desired.into(), ..Scenario::default() })
    }

    fn paths(kind: &PastedKind) -> Vec<String> {
        let mut paths: Vec<String> = Vec::new();
        for Field { parent, step } in &kind.fields {
            let start = parent.map_or("", |parent| &paths[parent]);
            paths.push(match step {
                FieldStep::Key(key) => format!("{start}/{key}"),
                FieldStep::Item { index, name } => format!("{start}/{index}({})", name.as_deref().unwrap_or_default()),
            });
        }
        paths
    }

    #[test]
    fn live_and_desired_of_one_kind_are_taken_together() {
        let desired = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: api}, spec: {paused: true}}";
        let [kind] = &vocabulary(DEPLOYMENT, desired).kinds[..] else { panic!("expected one kind") };
        assert_eq!([&kind.group, &kind.kind], ["apps", "Deployment"]);
        assert_eq!(kind.names, ["api", "web"]);
        assert_eq!(kind.namespaces, ["shop"]);
        assert_eq!(kind.managers, ["argocd-controller", "hpa"]);
        let in_spec: Vec<_> = paths(kind).into_iter().filter(|path| path.starts_with("/spec/")).collect();
        let container = "/spec/containers/0(app)";
        let expected = ["/spec/containers", "/spec/paused", container];
        assert_eq!(in_spec[..3], expected);
        assert_eq!(in_spec[3..], [format!("{container}/image"), format!("{container}/name")]);
        assert!(!paths(kind).iter().any(|path| path.contains("managedFields/")));
    }

    #[test]
    fn a_list_in_a_fence_gives_its_items() {
        let live =
            "```yaml\nkind: List\nitems:\n- {apiVersion: v1, kind: Service}\n- {apiVersion: a.io/v1, kind: B}\n```";
        let kinds: Vec<_> =
            vocabulary(live, "").kinds.iter().map(|kind| format!("{}/{}", kind.group, kind.kind)).collect();
        assert_eq!(kinds, ["/Service", "a.io/B"]);
    }

    #[test]
    fn a_secret_gives_its_keys_and_none_of_its_values() {
        let secret = "{apiVersion: v1, kind: Secret, data: {token: hunter1}, stringdata: [{name: hunter2}],
            stringData: {'password:hunter3', hunter4, file: {hunter5: x}, list: [{name: hunter6}]}}";
        let nested = format!("{{apiVersion: v1, kind: Template, objects: [{secret}]}}");
        for live in [secret, &nested] {
            let vocabulary = vocabulary(live, "");
            assert!(paths(&vocabulary.kinds[0]).iter().any(|path| path.ends_with("/data/token")));
            assert!(!format!("{vocabulary:?}").contains("hunter"), "{vocabulary:?}");
        }
    }

    #[test]
    fn a_limit_cuts_the_innermost_fields_and_says_so() {
        let keys: String = (0..MAX_FIELDS).map(|index| format!("    key{index}: x\n")).collect();
        let live = format!("apiVersion: v1\nkind: Large\nspec:\n  inner:\n{keys}---\n{DEPLOYMENT}");
        let cut = vocabulary(&live, "");
        assert!(cut.incomplete && !vocabulary(DEPLOYMENT, "").incomplete);
        assert_eq!(cut.kinds.iter().map(|kind| kind.fields.len()).sum::<usize>(), MAX_FIELDS);
        assert!(paths(&cut.kinds[1]).contains(&"/spec/containers".to_owned()));
    }
}
