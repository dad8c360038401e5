//! Made-up objects, on which a rule is tried where no manifest shows what it does.
//!
//! They are never among an app's resources. So they give findings, and no outcome, status or met expectation.

mod grow;
mod kinds;

use std::{fmt, rc::Rc};

use driftlens_kube::schema::Kind;
use driftlens_manifest::Value;

use self::grow::{End, grow};
pub(crate) use self::kinds::KnownKind;
use super::rule_path::{Part, RulePaths};
use crate::{
    read::{App, settings::Entry},
    support::identity::Identity,
};

/// The group and kind of an object for a selector that is a glob.
const SOME_GROUP: &str = "example.com";
const SOME_KIND: &str = "Resource";

#[derive(Clone)]
pub(crate) struct TypicalObject {
    /// It has a name and a namespace only where the rule asks for them.
    pub(crate) identity: Identity,
    pub(crate) value: Value,
    /// Its kind in each version, its own first. Of an unknown kind, only `metadata` is known.
    pub(crate) versions: Vec<Kind>,
}

impl TypicalObject {
    /// The object with what a rule asks for.
    pub(crate) fn grown(mut self, paths: &RulePaths) -> Self {
        let end = if paths.is_complete { End::Something } else { End::Map };
        for parts in &paths.branches {
            self.value = grow(&self.value, &self.versions[0].root, parts, &end);
        }
        self
    }
}

/// Such as "a typical Deployment".
impl fmt::Display for TypicalObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = &self.identity.kind;
        write!(f, "a typical {}", if kind == SOME_KIND { "resource" } else { kind })
    }
}

/// Makes the typical objects for one app's rules.
pub(crate) struct TypicalObjects<'a> {
    app: &'a App,
    pub(crate) kinds: Rc<[KnownKind]>,
}

impl<'a> TypicalObjects<'a> {
    pub(crate) fn new(app: &'a App) -> Self {
        Self { app, kinds: kinds::known_to(app) }
    }

    /// Objects that an entry selects, as they are before a rule's fields are added. There is at least one. For a glob,
    /// they are those in which the rule's path has a start.
    pub(crate) fn selected_by(&self, entry: &Entry, paths: &RulePaths) -> Vec<TypicalObject> {
        let is_selected = |known: &&KnownKind| {
            entry.selects_kind(&known.identity.kind)
                && entry.selects_group(&known.identity.group)
                && (!entry.is_for_many_kinds() || has_start(&known.typical, paths))
        };
        let object = |known: &KnownKind| self.object(entry, &known.identity.kind, &known.api_versions, &known.typical);
        let mut objects = Vec::from_iter(self.kinds.iter().filter(is_selected).map(object));
        if objects.is_empty() {
            let selector = &entry.selector;
            let is_plain = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '.' || c == '-');
            let api_version = match selector.group.as_str() {
                "" => "v1".into(),
                group => format!("{}/v1", if is_plain(group) { group } else { SOME_GROUP }),
            };
            let kind = if entry.is_for_many_kinds() { SOME_KIND } else { &selector.kind };
            objects.push(self.object(entry, kind, &[api_version], &Value::Null));
        }
        objects
    }

    fn object(&self, entry: &Entry, kind: &str, api_versions: &[String], typical: &Value) -> TypicalObject {
        let selector = &entry.selector;
        let in_version =
            |api_version: &String| typical.with(&["apiVersion"], api_version.as_str()).with(&["kind"], kind);
        let versions = api_versions.iter().map(|version| self.app.kinds.of(&in_version(version), &Value::Null).schema);
        let name = if selector.name.is_empty() { "example" } else { &selector.name };
        let mut value = in_version(&api_versions[0]).with(&["metadata", "name"], name);
        if !selector.namespace.is_empty() {
            value = value.with(&["metadata", "namespace"], selector.namespace.as_str());
        }
        let identity = Identity { name: selector.name.clone(), ..Identity::of(&value) };
        TypicalObject { identity, value, versions: versions.collect() }
    }
}

/// Whether an object has the first key of some path, and the second too if the first is `spec`.
fn has_start(object: &Value, paths: &RulePaths) -> bool {
    let has = |parts: &Vec<Part>| {
        let mut keys = parts.iter().filter_map(Part::key);
        match (keys.next(), keys.next()) {
            (Some("spec"), Some(key)) => object["spec"].get(key).is_some(),
            (Some(key), _) => object.get(key).is_some(),
            (None, _) => false,
        }
    };
    let has_no_key = paths.branches.iter().flatten().all(|part| part.key().is_none());
    paths.branches.iter().any(has) || (has_no_key && !object.is_null())
}
