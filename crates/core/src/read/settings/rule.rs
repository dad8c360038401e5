//! A rule, and the entry that says which resources it is for.

use std::rc::Rc;

use driftlens_manifest::{Node, Text};
use driftlens_model::{Place, Purpose, RuleId, RuleSource, RuleType, Selector};

use crate::support::{glob::Glob, identity::Identity};

/// One pointer, expression or manager name.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// Its number among one app's rules.
    pub(crate) id: RuleId,
    pub(crate) rule_type: RuleType,
    pub(crate) text: Text,
    /// The list item that holds the text. A built-in rule has none.
    pub(crate) node: Option<Node>,
    pub(crate) place: Option<Place>,
    pub(crate) entry: Rc<Entry>,
    pub(crate) unused: Option<Unused>,
}

/// Why Argo CD never runs a rule for this app.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Unused {
    #[error("it belongs to the Application `{owner}`, and the one in use is `{in_use}`")]
    OtherApplication { owner: Text, in_use: Text },
    #[error("the key `{0}` replaces it")]
    ReplacedByKey(Text),
    #[error("the same key in `extraConfig` replaces it")]
    ReplacedByExtraConfig,
    #[error("`resource.ignoreResourceUpdatesEnabled` is off")]
    UpdatesOff,
    #[error("ignoreResourceUpdates does not use managedFieldsManagers")]
    ManagerForUpdates,
    #[error("a manager rule needs a key with an exact group and kind, or `all`")]
    InexactManagerKey,
}

impl Rule {
    pub(super) fn new(rule_type: RuleType, text: Text, node: Option<Node>, entry: Rc<Entry>) -> Self {
        Self { id: RuleId(0), rule_type, text, place: node.as_ref().map(Node::value_place), node, entry, unused: None }
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.entry.source == RuleSource::BuiltIn
    }

    pub(crate) fn is_for_diff(&self) -> bool {
        self.entry.purpose == Purpose::IgnoreDifferences
    }

    /// The comment that says why it is there.
    pub(crate) fn reason(&self) -> Option<String> {
        super::reason::of(self.node.as_ref()?, &self.entry.site)
    }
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
    group: Glob,
    kind: Glob,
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
    pub(super) fn of_application(selector: Selector, site: Site) -> Self {
        Self {
            group: Glob::new(&selector.group),
            kind: Glob::new(&selector.kind),
            selector,
            purpose: Purpose::IgnoreDifferences,
            source: RuleSource::Application,
            site,
            key: String::new(),
        }
    }

    /// The entry of argocd-cm under a name such as `apps/Deployment`.
    pub(super) fn global(key: &str, purpose: Purpose, source: RuleSource, site: Site) -> Rc<Self> {
        let (group, kind) = match Vec::from_iter(key.split('/'))[..] {
            [kind] => ("", kind),
            [group, kind] => (group, kind),
            _ => ("", ""),
        };
        let selector = Selector { group: group.into(), kind: kind.into(), ..Selector::default() };
        Rc::new(Self { purpose, source, key: key.into(), ..Self::of_application(selector, site) })
    }

    /// Whether this entry is for every resource that the other one is for.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let other = &other.selector;
        (self.selector.group == other.group || self.selects_group(&other.group))
            && (self.selector.kind == other.kind || self.selects_kind(&other.kind))
            && (self.selector.name.is_empty() || self.selector.name == other.name)
            && (self.selector.namespace.is_empty() || self.selector.namespace == other.namespace)
    }

    /// Whether Argo CD finds it when it looks for managers, which it does by exact group and kind, or under `all`.
    pub(crate) fn has_exact_key(&self) -> bool {
        let is_exact = matches!((&self.group, &self.kind), (Glob::Exact(_), Glob::Exact(_)));
        self.source == RuleSource::Application || self.key == "*/*" || (is_exact && self.key.matches('/').count() == 1)
    }

    /// Whether it is for more than one kind, so that a path which some of them lack is no surprise.
    pub(crate) fn is_for_many_kinds(&self) -> bool {
        !matches!(self.kind, Glob::Exact(_))
    }

    pub(crate) fn selects_group(&self, group: &str) -> bool {
        self.group.matches(group)
    }

    pub(crate) fn selects_kind(&self, kind: &str) -> bool {
        self.kind.matches(kind)
    }

    pub(crate) fn selects_in_some_namespace(&self, resource: &Identity) -> bool {
        self.selects_kind(&resource.kind)
            && self.selects_group(&resource.group)
            && (self.selector.name.is_empty() || self.selector.name == resource.name)
    }

    /// Group and kind are globs. Name and namespace are not.
    pub(crate) fn selects(&self, resource: &Identity) -> bool {
        self.selects_in_some_namespace(resource)
            && (self.selector.namespace.is_empty() || self.selector.namespace == resource.namespace)
    }
}
