//! An Application's `spec.ignoreDifferences`.

use std::rc::Rc;

use driftlens_manifest::{Node, Value, to_yaml};
use driftlens_model::{Edit, Purpose, RuleSource, RuleType, Selector};

use super::{
    Entry, Hints, Settings, Site,
    entry::{self, Decoder},
};
use crate::{
    appset::{Generated, Set},
    checks::{refused_setting, several_applications, unknown_key},
    input::Parsed,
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
    pub(crate) document: Option<Node>,
    pub(crate) metadata: Option<Node>,
    pub(crate) spec: Option<Node>,
    pub(super) parts: Vec<Part>,
    /// The ApplicationSet that makes it, and which of that one's Applications it is.
    pub(super) origin: Option<(Rc<Set>, usize)>,
}

/// Less than a `spec`.
pub(super) enum Part {
    Entries(Node),
    Entry(Node),
    Paths(Vec<Node>),
}

impl Part {
    pub(super) fn lacks_selector(&self) -> bool {
        match self {
            Self::Entries(_) => false,
            Self::Entry(map) => map.get("kind").is_none() && map.get("group").is_none(),
            Self::Paths(_) => true,
        }
    }
}

impl Application {
    /// Stands for one of a set's Applications in place of its template, if the set makes any.
    pub(super) fn take_from(&mut self, set: &Rc<Set>, hints: &Hints, input: &Parsed) {
        let named = |name: &String| set.applications.iter().position(|application| application.name() == name);
        let index = hints.applications.iter().filter(|name| !name.is_empty()).find_map(named).unwrap_or(0);
        if let Some(document) = set.applications.get(index).and_then(|own| set.document(own, &input.pasted)) {
            (self.metadata, self.spec) = (document.get("metadata"), document.get("spec"));
            self.origin = Some((set.clone(), index));
        }
    }

    pub(crate) fn generated(&self) -> Option<(&Set, &Generated)> {
        self.origin.as_ref().map(|(set, index)| (&**set, &set.applications[*index]))
    }

    /// Its `spec` as the user wrote it, which for a generated Application is the template's.
    pub(crate) fn written_spec(&self) -> Option<Node> {
        self.generated().map_or_else(|| self.spec.clone(), |(set, _)| set.spec.find(&["template", "spec"]))
    }

    /// The templatePatch that adds YAML items to a list of a generated Application, and keeps those that pass `keep`.
    pub(crate) fn patch(&self, keys: &[&str], keep: impl Fn(&Value) -> bool, items: &str) -> Option<(Edit, String)> {
        let (set, own) = self.generated()?;
        let list = keys.iter().fold(self.spec(), |value, key| &value[*key]);
        let kept: String =
            list.items().iter().filter(|item| keep(item)).map(|item| to_yaml(&vec![item.clone()].into())).collect();
        set.patch_for(own, keys, &(kept + items))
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

    /// Adds members to the collection below these keys of its `spec`, unless less than a `spec` was pasted.
    pub(crate) fn append_to_spec(&self, keys: &[&str], yaml: &str) -> Option<Edit> {
        match self.written_spec() {
            Some(spec) => spec.append_at(keys, yaml),
            None => self.document.as_ref()?.append_at(&[&["spec"], keys].concat(), yaml),
        }
    }

    /// Adds an item to its ignoreDifferences.
    pub(super) fn append_entry(&self, yaml: &str) -> Option<Edit> {
        match self.parts.first() {
            Some(Part::Entries(list)) => list.append(yaml),
            _ => self.append_to_spec(&["ignoreDifferences"], yaml),
        }
    }

    /// Whether it has a sync option, in exactly this spelling.
    pub(crate) fn has_option(&self, option: &str) -> bool {
        self.spec()["syncPolicy"]["syncOptions"].items().iter().any(|own| own.text() == option)
    }

    pub(crate) fn destination_namespace(&self) -> Option<&str> {
        self.spec()["destination"]["namespace"].as_str().filter(|name| !name.is_empty() && !name.contains("{{"))
    }
}

/// A resource belongs to one Application, so of several only one counts. Fragments with no name add to it.
pub(super) fn read(mut applications: Vec<Application>, hints: &Hints, settings: &mut Settings) {
    let names: Vec<_> = applications.iter().filter_map(|application| application.name().map(str::to_owned)).collect();
    let chosen = hints.applications.iter().find(|name| names.contains(name)).or(names.first());
    let is_missing = hints.applications.iter().find(|name| !name.is_empty()).is_some_and(|name| !names.contains(name));
    settings.is_incomplete |= is_missing && settings.sets.iter().any(|set| set.may_lack_one());
    let mut others = Vec::new();
    for application in &applications {
        let first = settings.rules.len();
        read_one(application, hints, settings);
        if let Some((name, chosen)) = application.name().zip(chosen).filter(|(name, chosen)| name != chosen) {
            let reason = format!("it belongs to the Application `{name}`, and the one in use is `{chosen}`");
            settings.rules[first..].iter_mut().for_each(|rule| rule.unused = Some(reason.clone()));
            others.extend(application.metadata.clone());
        }
    }
    settings.findings.extend(chosen.and_then(|chosen| several_applications::finding(chosen, &others)));
    let has_chosen_name =
        |application: &Application| chosen.is_some() && application.name() == chosen.map(String::as_str);
    let position = applications
        .iter()
        .position(has_chosen_name)
        .or(applications.iter().position(|application| application.spec.is_some()));
    if !applications.is_empty() {
        settings.application = applications.swap_remove(position.unwrap_or(0));
    }
}

fn read_one(application: &Application, hints: &Hints, settings: &mut Settings) {
    let written = application.written_spec();
    let has_own_rules = application.generated().is_some_and(|(set, own)| !set.has_rules_of_template(own));
    if let Some(spec) = written.as_ref().filter(|spec| !spec.value().is_null())
        && entry::expect(spec, "a map", settings)
    {
        Decoder::Schema.check_keys(spec, &SPEC_FIELDS, settings);
        if let Some(policy) = spec.get("syncPolicy").filter(|policy| policy.value().as_map().is_some()) {
            Decoder::Schema.check_keys(&policy, &SYNC_POLICY_FIELDS, settings);
        }
        if let Some(list) = Decoder::Schema.field(spec, "ignoreDifferences").filter(|_| !has_own_rules) {
            read_entries(&list, settings);
        }
    }
    if let Some(list) =
        application.spec.as_ref().filter(|_| has_own_rules).and_then(|spec| spec.get("ignoreDifferences"))
    {
        read_entries(&list, settings);
    }
    if let Some(document) = &application.document {
        let misplaced = unknown_key::misplaced(document, written.as_ref(), &settings.findings);
        settings.findings.extend(misplaced);
    }
    for part in &application.parts {
        match part {
            Part::Entries(list) => read_entries(list, settings),
            Part::Entry(map) if part.lacks_selector() => {
                entry::read_lists(map, &assumed(Some(map), hints), &SELECTOR_FIELDS, Decoder::Schema, settings);
            }
            Part::Entry(map) => read_entry(map, settings),
            Part::Paths(paths) => {
                let entry = assumed(None, hints);
                for path in paths {
                    let is_pointer = path.value().text().starts_with('/');
                    let rule_type = if is_pointer { RuleType::JsonPointer } else { RuleType::JqPathExpression };
                    entry::add_rule(path, rule_type, &entry, Decoder::Schema, settings);
                }
            }
        }
    }
}

fn read_entries(list: &Node, settings: &mut Settings) {
    if entry::expect(list, "a list", settings) {
        list.members().iter().for_each(|item| read_entry(item, settings));
    }
}

fn read_entry(map: &Node, settings: &mut Settings) {
    if !entry::expect(map, "a map", settings) {
        return;
    }
    for field in SELECTOR_FIELDS.iter().filter_map(|name| Decoder::Schema.field(map, name)) {
        entry::expect(&field, "a string", settings);
    }
    if map.value()["kind"].is_null() {
        settings.findings.push(refused_setting::no_kind(map));
    }
    let entry = new_entry(selector(map.value()), Site::Fields(map.clone()));
    entry::read_lists(map, &entry, &SELECTOR_FIELDS, Decoder::Schema, settings);
}

fn selector(map: &Value) -> Selector {
    let [group, kind, name, namespace] = SELECTOR_FIELDS.map(|field| map[field].text().to_owned());
    Selector { group, kind, name, namespace }
}

fn new_entry(selector: Selector, site: Site) -> Rc<Entry> {
    Entry::new(selector, Purpose::IgnoreDifferences, RuleSource::Application, site, String::new())
}

fn assumed(map: Option<&Node>, hints: &Hints) -> Rc<Entry> {
    let (group, kind) = hints.subject.as_ref().map_or(("*", "*"), |subject| (&subject.group, &subject.kind));
    let written = map.map(|map| selector(map.value())).unwrap_or_default();
    new_entry(Selector { group: group.into(), kind: kind.into(), ..written }, Site::Nowhere)
}
