//! An Application: its `spec.ignoreDifferences`, and its sync options.

use std::rc::Rc;

use driftlens_manifest::{Node, Value};
use driftlens_model::{Edit, RuleType, Selector};

use super::{
    Entry, Rule, Site,
    reader::{Decoder, Reader},
};
use crate::{
    read::{
        Problem,
        appset::{ApplicationSet, Generated, ListChange, PatchEdit},
    },
    release::{Behaviour, Release},
    support::identity::Identity,
};

const SELECTOR_FIELDS: [&str; 4] = ["group", "kind", "name", "namespace"];
const SPEC_FIELDS: [&str; 9] = [
    "destination",
    "ignoreDifferences",
    "info",
    "project",
    "revisionHistoryLimit",
    "source",
    "sourceHydrator",
    "sources",
    "syncPolicy",
];
const SYNC_POLICY_FIELDS: [&str; 4] = ["automated", "managedNamespaceMetadata", "retry", "syncOptions"];

/// An Application, or as much of one as was pasted.
#[derive(Default)]
pub(crate) struct Application {
    /// The document that it stands in.
    pub(super) document: Option<Node>,
    pub(crate) metadata: Option<Node>,
    pub(crate) spec: Option<Node>,
    fragment: Option<Fragment>,
    /// The ApplicationSet that makes it, and which of that one's Applications it is.
    origin: Option<(Rc<ApplicationSet>, usize)>,
    /// In the order in which they run: entry by entry, pointers before jq.
    pub(crate) rules: Vec<Rule>,
    pub(super) problems: Vec<Problem>,
    pub(super) is_incomplete: bool,
    /// Whether its Helm values configure Argo CD itself.
    pub(crate) installs_argocd: bool,
    /// The release that reads it.
    pub(crate) release: Release,
}

/// Less than a `spec`.
#[derive(Clone)]
pub(super) enum Fragment {
    Entries(Node),
    Entry(Node),
    Paths(Vec<Node>),
}

impl Fragment {
    pub(super) fn lacks_selector(&self) -> bool {
        match self {
            Self::Entries(_) => false,
            Self::Entry(map) => map.get("kind").is_none() && map.get("group").is_none(),
            Self::Paths(_) => true,
        }
    }
}

impl Application {
    /// For a scenario that has none.
    pub(super) fn absent(release: Release) -> Self {
        Self { release, ..Self::default() }
    }

    pub(super) fn written(document: &Node, metadata: Option<Node>, spec: Option<Node>, release: Release) -> Self {
        Self { document: Some(document.clone()), metadata, spec, ..Self::absent(release) }.with_rules()
    }

    /// One of a set's Applications.
    pub(super) fn made_by(set: &Rc<ApplicationSet>, index: usize) -> Option<Self> {
        let made = set.document_of(set.applications.get(index)?)?;
        let application = Self {
            document: Some(set.document.clone()),
            metadata: made.get("metadata"),
            spec: made.get("spec"),
            origin: Some((set.clone(), index)),
            ..Self::absent(set.release)
        };
        Some(application.with_rules())
    }

    /// Rules with no group and kind are taken to be for the kind of `resource`.
    pub(super) fn of_fragment(fragment: Fragment, resource: Option<&Identity>, release: Release) -> Self {
        let assumed = |written: Selector| {
            let (group, kind) = resource.map_or(("*", "*"), |resource| (&resource.group, &resource.kind));
            Rc::new(Entry::of_application(
                Selector { group: group.into(), kind: kind.into(), ..written },
                Site::Nowhere,
            ))
        };
        let mut reader = Reader::default();
        match &fragment {
            Fragment::Entries(list) => read_entries(list, &mut reader),
            Fragment::Entry(map) if fragment.lacks_selector() => {
                reader.read_lists(map, &assumed(selector(map.value())), &SELECTOR_FIELDS, Decoder::Schema);
            }
            Fragment::Entry(map) => read_entry(map, &mut reader),
            Fragment::Paths(paths) => {
                let entry = assumed(Selector::default());
                for path in paths {
                    let is_pointer = path.value().text().starts_with('/');
                    let rule_type = if is_pointer { RuleType::JsonPointer } else { RuleType::JqPathExpression };
                    reader.add_rule(path, rule_type, &entry, Decoder::Schema);
                }
            }
        }
        Self { fragment: Some(fragment), ..Self::absent(release) }.with(reader)
    }

    fn with(self, reader: Reader) -> Self {
        Self { rules: reader.rules, problems: reader.problems, is_incomplete: reader.is_incomplete, ..self }
    }

    fn with_rules(self) -> Self {
        let mut reader = Reader::default();
        let written = self.written_spec();
        if let Some(spec) = &written
            && !spec.value().is_null()
            && reader.expect(spec, "a map")
        {
            reader.check_keys(spec, &SPEC_FIELDS, Decoder::Schema);
            if let Some(policy) = spec.get("syncPolicy").filter(|policy| policy.value().as_map().is_some()) {
                reader.check_keys(&policy, &SYNC_POLICY_FIELDS, Decoder::Schema);
            }
        }
        // The template's own nodes are better than generated ones, since they have comments and can be edited.
        let has_own_rules = self.generated().is_some_and(|(set, own)| !set.has_rules_of_template(own));
        let spec = if has_own_rules { &self.spec } else { &written };
        if let Some(list) = spec.as_ref().and_then(|spec| Decoder::Schema.field(spec, "ignoreDifferences")) {
            read_entries(&list, &mut reader);
        }
        if let Some(document) = &self.document {
            find_misplaced_rules(document, written.as_ref(), &mut reader);
        }
        self.with(reader)
    }

    pub(crate) fn generated(&self) -> Option<(&ApplicationSet, &Generated)> {
        self.origin.as_ref().map(|(set, index)| (&**set, &set.applications[*index]))
    }

    /// Its `spec` as the user wrote it, which for a generated Application is the template's.
    pub(crate) fn written_spec(&self) -> Option<Node> {
        self.generated().map_or_else(|| self.spec.clone(), |(set, _)| set.spec.find(&["template", "spec"]))
    }

    pub(crate) fn metadata(&self) -> &Value {
        self.metadata.as_ref().map_or(&Value::Null, Node::value)
    }

    pub(crate) fn spec(&self) -> &Value {
        self.spec.as_ref().map_or(&Value::Null, Node::value)
    }

    /// Its name, unless it has none or that is still a template.
    pub(crate) fn name(&self) -> Option<&str> {
        self.metadata()["name"].as_str().filter(|name| !name.contains("{{"))
    }

    pub(crate) fn destination_namespace(&self) -> Option<&str> {
        self.spec()["destination"]["namespace"].as_str().filter(|name| !name.is_empty() && !name.contains("{{"))
    }

    /// Whether its destination names a cluster and no namespace. One with no cluster is only a part of a destination.
    pub(crate) fn lacks_namespace(&self) -> bool {
        let destination = &self.spec()["destination"];
        let has = |key: &str| !destination[key].is_null() && destination[key].as_str() != Some("");
        (has("server") || has("name")) && !has("namespace")
    }

    /// Its `managedNamespaceMetadata`.
    pub(crate) fn namespace_metadata(&self) -> Option<Node> {
        self.spec.as_ref()?.find(&["syncPolicy", "managedNamespaceMetadata"]).filter(|node| !node.value().is_null())
    }

    /// Whether its `managedNamespaceMetadata` is not that of the last sync, which makes the app OutOfSync. Only an
    /// Application that was pasted with its `status` shows that.
    pub(crate) fn has_changed_namespace_metadata(&self) -> bool {
        let Some((document, wanted)) = self.document.as_ref().zip(self.namespace_metadata()) else { return false };
        let last_sync = &document.value()["status"]["operationState"]["syncResult"];
        let synced = &last_sync["managedNamespaceMetadata"];
        let differs = |key: &str| synced[key].entries() != wanted.value()[key].entries();
        !last_sync.is_null() && (synced.is_null() || differs("labels") || differs("annotations"))
    }

    pub(crate) fn sync_options(&self) -> &[Value] {
        self.spec()["syncPolicy"]["syncOptions"].items()
    }

    /// Whether it has a sync option, in exactly this spelling, and its release reads that.
    pub(crate) fn has_option(&self, option: &str) -> bool {
        self.lists_option(option) && self.release.lacks_for_application(option).is_none()
    }

    pub(crate) fn lists_option(&self, option: &str) -> bool {
        self.sync_options().iter().any(|own| own.text() == option)
    }

    /// Its `syncPolicy.automated`, if that is on.
    pub(crate) fn automated(&self) -> Option<&Value> {
        let automated = &self.spec()["syncPolicy"]["automated"];
        let is_off = automated["enabled"].as_bool() == Some(false) && self.release.has(Behaviour::AutomatedEnabled);
        (automated.as_map().is_some() && !is_off).then_some(automated)
    }

    /// For a generated Application, the edit to the templatePatch that changes the list at these keys.
    pub(crate) fn patch(&self, keys: &[&str], changes: &[ListChange<'_>]) -> Option<PatchEdit> {
        let (set, index) = self.origin.as_ref()?;
        set.edit_list(*index, keys, changes)
    }

    /// Whether it is generated, and a templatePatch can be for it alone.
    pub(crate) fn can_be_singled_out(&self) -> bool {
        self.origin.as_ref().is_some_and(|(set, index)| set.can_single_out(*index))
    }

    /// Why an edit to it reaches every Application of its set, as a sentence, if it does.
    pub(crate) fn why_edits_reach_all(&self) -> Option<String> {
        let (set, _) = self.generated()?;
        if self.can_be_singled_out() {
            return None;
        }
        let why =
            if set.is_go { "no parameter tells this one from the others" } else { "it has no `goTemplate: true`" };
        Some(format!("A change here reaches every Application of the ApplicationSet, since {why}."))
    }

    /// Adds members to the collection below these keys of its `spec`, unless less than a `spec` was pasted.
    pub(crate) fn append_to_spec(&self, keys: &[&str], yaml: &str) -> Option<Edit> {
        match self.written_spec() {
            Some(spec) => spec.append_at(keys, yaml),
            None => self.document.as_ref()?.append_at(&[&["spec"], keys].concat(), yaml),
        }
    }

    /// Its ignoreDifferences as it is written.
    pub(super) fn entry_list(&self) -> Option<Node> {
        match &self.fragment {
            Some(Fragment::Entries(list)) => Some(list.clone()),
            _ => self.written_spec()?.get("ignoreDifferences"),
        }
    }

    /// Adds an item to its ignoreDifferences.
    pub(super) fn append_entry(&self, yaml: &str) -> Option<Edit> {
        match &self.fragment {
            Some(Fragment::Entries(list)) => list.append(yaml),
            _ => self.append_to_spec(&["ignoreDifferences"], yaml),
        }
    }
}

fn read_entries(list: &Node, reader: &mut Reader) {
    if reader.expect(list, "a list") {
        for item in list.members() {
            read_entry(&item, reader);
        }
    }
}

fn read_entry(map: &Node, reader: &mut Reader) {
    if !reader.expect(map, "a map") {
        return;
    }
    for field in SELECTOR_FIELDS.iter().filter_map(|name| Decoder::Schema.field(map, name)) {
        reader.expect(&field, "a string");
    }
    if map.value()["kind"].is_null() {
        reader.problems.push(Problem::NoKind(map.clone()));
    }
    let entry = Rc::new(Entry::of_application(selector(map.value()), Site::Fields(map.clone())));
    reader.read_lists(map, &entry, &SELECTOR_FIELDS, Decoder::Schema);
}

fn selector(map: &Value) -> Selector {
    let [group, kind, name, namespace] = SELECTOR_FIELDS.map(|field| map[field].text().to_owned());
    Selector { group, kind, name, namespace }
}

/// Records each `ignoreDifferences` at or below a node that is not directly under the `spec`.
fn find_misplaced_rules(node: &Node, spec: Option<&Node>, reader: &mut Reader) {
    // Helm values can be anything, and the status repeats the spec.
    if matches!(node.key(), "valuesObject" | "status" | "generators" | "managedFields") {
        return;
    }
    let is_known =
        |problem: &Problem| matches!(problem, Problem::UnknownKey { node: known, .. } if known.id() == node.id());
    if node.key() == "ignoreDifferences"
        && node.parent().map(|parent| parent.id()) != spec.map(Node::id)
        && !reader.problems.iter().any(is_known)
    {
        reader.problems.push(Problem::UnknownKey { node: node.clone(), known: Vec::new() });
    }
    for member in node.members() {
        find_misplaced_rules(&member, spec, reader);
    }
}
