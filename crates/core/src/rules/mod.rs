//! Reads Argo CD's settings from the rules input, and merges them as Argo CD does.

mod application;
mod config_map;
mod documents;
pub(crate) mod edit;
mod entry;
pub(crate) mod glob;
mod merge;
mod reason;

use std::rc::Rc;

use driftlens_manifest::{Node, Text, Value};
use driftlens_model::{Place, Purpose, Reading, RuleId, RuleSource, RuleType, Selector};
use litemap::LiteMap;

use self::glob::Glob;
pub(crate) use self::{
    application::Application,
    config_map::{CompareOptions, parse_bool},
    documents::{holds_rules, holds_settings},
};
use crate::{appset::Set, checks::Draft, input::Parsed, resource::Identity};

/// One pointer, expression or manager name.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) id: RuleId,
    pub(crate) rule_type: RuleType,
    pub(crate) text: Text,
    /// The list item that holds the text. A built-in rule has none.
    pub(crate) node: Option<Node>,
    pub(crate) entry: Rc<Entry>,
    /// Why Argo CD never runs it, if so.
    pub(crate) unused: Option<String>,
}

/// An item of an Application's ignoreDifferences, or a key of argocd-cm: what its rules share.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) selector: Selector,
    pub(crate) purpose: Purpose,
    pub(crate) source: RuleSource,
    pub(crate) site: Site,
    /// The name under which Argo CD files a global entry, such as `apps/Deployment`. Empty for an Application's.
    pub(crate) key: String,
    globs: [Glob; 2],
}

/// Where an entry's selector is written.
#[derive(Clone, Debug)]
pub(crate) enum Site {
    /// In the fields `group`, `kind`, `name` and `namespace` of this map.
    Fields(Node),
    /// In this node's key, `resource.customizations.TYPE.GROUP_KIND`.
    SplitKey(Node),
    /// In this node's key, `GROUP/KIND`, inside `resource.customizations`.
    OldKey(Node),
    /// Nowhere: it is assumed, implied or built in.
    Nowhere,
}

impl Entry {
    fn new(selector: Selector, purpose: Purpose, source: RuleSource, site: Site, key: String) -> Rc<Self> {
        let globs = [Glob::new(&selector.group), Glob::new(&selector.kind)];
        Rc::new(Self { selector, purpose, source, site, key, globs })
    }

    /// The entry of argocd-cm under a name such as `apps/Deployment`.
    fn global(key: &str, purpose: Purpose, source: RuleSource, site: Site) -> Rc<Self> {
        let (group, kind) = match key.split('/').collect::<Vec<_>>()[..] {
            [kind] => ("", kind),
            [group, kind] => (group, kind),
            _ => ("", ""),
        };
        let selector = Selector { group: group.into(), kind: kind.into(), ..Selector::default() };
        Self::new(selector, purpose, source, site, key.into())
    }

    /// Whether this entry is for every resource that the other one is for.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let (own, others) = (&self.selector, &other.selector);
        (own.group == others.group || self.selects_group(&others.group))
            && (own.kind == others.kind || self.selects_kind(&others.kind))
            && (own.name.is_empty() || own.name == others.name)
            && (own.namespace.is_empty() || own.namespace == others.namespace)
    }

    /// Whether Argo CD finds it when it looks for managers, which it does by exact group and kind, or under `all`.
    pub(crate) fn has_exact_key(&self) -> bool {
        let is_exact =
            self.key.matches('/').count() == 1 && self.globs.iter().all(|glob| matches!(glob, Glob::Exact(_)));
        self.source == RuleSource::Application || self.key == "*/*" || is_exact
    }

    /// Whether it is for more than one kind, so that a path which some of them lack is no surprise.
    pub(crate) fn is_for_many_kinds(&self) -> bool {
        !matches!(self.globs[1], Glob::Exact(_))
    }

    pub(crate) fn selects_group(&self, group: &str) -> bool {
        self.globs[0].matches(group)
    }

    pub(crate) fn selects_kind(&self, kind: &str) -> bool {
        self.globs[1].matches(kind)
    }

    /// Group and kind are globs. Name and namespace are not.
    pub(crate) fn selects(&self, resource: &Identity) -> bool {
        let Selector { name, namespace, .. } = &self.selector;
        self.selects_kind(&resource.kind)
            && self.selects_group(&resource.group)
            && (name.is_empty() || *name == resource.name)
            && (namespace.is_empty() || *namespace == resource.namespace)
    }
}

impl Rule {
    pub(crate) fn place(&self) -> Option<Place> {
        self.node.as_ref().map(Node::value_place)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.entry.source == RuleSource::BuiltIn
    }

    pub(crate) fn is_for_diff(&self) -> bool {
        self.entry.purpose == Purpose::IgnoreDifferences
    }

    /// The comment that says why it is there.
    pub(crate) fn reason(&self) -> Option<String> {
        reason::of(self.node.as_ref()?, &self.entry.site)
    }
}

/// What reading the rules needs to know about the manifests.
#[derive(Default, PartialEq)]
pub(crate) struct Hints {
    /// The resource that a rule with no selector is taken to be for.
    pub(crate) subject: Option<Identity>,
    /// The Application that the user chose, then the one that the resources say they belong to.
    pub(crate) applications: Vec<String>,
    /// What an ApplicationSet's generators find.
    pub(crate) repository: Value,
}

/// Everything that the rules input configures.
#[derive(Default)]
pub(crate) struct Settings {
    /// In the order of their ids.
    pub(crate) rules: Vec<Rule>,
    diff_order: Vec<RuleId>,
    update_order: Vec<RuleId>,
    /// The Application whose rules count.
    pub(crate) application: Application,
    pub(crate) sets: Vec<Rc<Set>>,
    /// argocd-cm's data, if any was pasted.
    pub(crate) config_map: Option<LiteMap<String, Node>>,
    /// argocd-cmd-params-cm's data.
    pub(crate) parameters: LiteMap<String, Node>,
    pub(crate) compare_options: CompareOptions,
    /// The lists of knownTypeFields, under the same names as [`Entry::key`].
    pub(crate) known_types: LiteMap<String, Value>,
    /// The same names, for the kinds to which argocd-cm gives a health check.
    pub(crate) health_checks: Vec<String>,
    /// Overrides for the default waves, from Helm values.
    pub(crate) sync_waves: Value,
    pub(crate) findings: Vec<Draft>,
    pub(crate) readings: Vec<Reading>,
    /// The documents that cannot have comments: JSON, and what the web UI or the API server printed.
    pub(crate) commentless: Vec<Place>,
    /// Whether some of the text could not be read, so that rules may be missing.
    pub(crate) is_incomplete: bool,
    /// Whether the YAML inside one of argocd-cm's strings is broken.
    pub(crate) is_unreadable: bool,
}

impl Settings {
    pub(crate) fn read(input: &Parsed, hints: &Hints) -> Self {
        let mut settings = Self { is_incomplete: input.is_unreadable, ..Self::default() };
        let found = documents::sort(input, hints, &mut settings);
        application::read(found.applications, hints, &mut settings);
        config_map::read(&mut settings);
        found.operators.iter().for_each(|spec| config_map::read_operator(spec, &mut settings));
        merge::finish(&mut settings);
        settings
    }

    pub(crate) fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.0 as usize - 1]
    }

    /// The rules that shape the diff, or what wakes the controller, in the order in which they run.
    pub(crate) fn in_order(&self, purpose: Purpose) -> impl Iterator<Item = &Rule> {
        let order = if purpose == Purpose::IgnoreDifferences { &self.diff_order } else { &self.update_order };
        order.iter().map(|id| self.rule(*id))
    }

    /// Those of [`Settings::in_order`] that select a resource.
    pub(crate) fn rules_for<'a>(&'a self, purpose: Purpose, resource: &'a Identity) -> impl Iterator<Item = &'a Rule> {
        self.in_order(purpose).filter(|rule| rule.entry.selects(resource))
    }

    /// The text under a key of argocd-cm.
    pub(crate) fn setting(&self, key: &str) -> Option<String> {
        entry::text_of(self.config_map.as_ref()?.get(key)?.value()).map(|text| text.to_string())
    }

    /// The text under a key of argocd-cmd-params-cm.
    pub(crate) fn parameter(&self, key: &str) -> Option<String> {
        entry::text_of(self.parameters.get(key)?.value()).map(|text| text.to_string())
    }
}
