//! Kubernetes resources among the pasted documents, and how desired and live pair up.

use std::{cell::OnceCell, fmt, rc::Rc};

use driftlens_kube::{
    schema::Catalog,
    server::{fold_string_data, last_applied},
};
use driftlens_manifest::{Node, Path, Step, Value, to_yaml};
use driftlens_model::Reading;
use rustc_hash::FxHashMap;

use crate::{
    checks::{Draft, not_a_manifest},
    input::Parsed,
    table::Haystack,
    words,
};

pub(crate) use driftlens_kube::LAST_APPLIED;

/// The annotation by which Argo CD knows its resources.
pub(crate) const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";

/// What tells one resource from another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub(crate) group: String,
    pub(crate) kind: String,
    pub(crate) namespace: String,
    pub(crate) name: String,
}

impl Identity {
    pub(crate) fn of(object: &Value) -> Self {
        Self {
            group: object["apiVersion"].text().split_once('/').map_or("", |(group, _)| group).into(),
            kind: object["kind"].text().into(),
            namespace: object["metadata"]["namespace"].text().into(),
            name: object["metadata"]["name"].text().into(),
        }
    }

    pub(crate) fn is(&self, group: &str, kind: &str) -> bool {
        self.kind == kind && self.group == group
    }
}

/// Such as "Deployment `web`".
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.kind.is_empty() { "resource" } else { &self.kind })?;
        if self.name.is_empty() { Ok(()) } else { write!(f, " {}", words::code(&self.name)) }
    }
}

/// One pasted resource.
pub(crate) struct Manifest {
    pub(crate) node: Node,
    pub(crate) identity: Identity,
    /// The resource as it was pasted.
    pub(crate) object: Value,
    /// What the rules run on. Argo CD moves a Secret's `stringData` into `data` before they do.
    pub(crate) value: Value,
    haystack: OnceCell<Haystack>,
}

impl Manifest {
    fn new(node: Node) -> Self {
        let object = with_list_type(&node);
        let identity = Identity::of(&object);
        let value = if identity.is("", "Secret") { fold_string_data(&object) } else { object.clone() };
        Self { node, identity, object, value, haystack: OnceCell::new() }
    }

    /// The pasted nodes that a path into [`Manifest::value`] stands for.
    pub(crate) fn nodes_at(&self, path: &[Step]) -> Vec<Node> {
        let mut nodes = Vec::from_iter(self.node.at(path));
        if self.identity.is("", "Secret") && path.first().and_then(Step::key) == Some("data") {
            nodes.extend(self.node.get("stringData").and_then(|plain| plain.at(&path[1..])));
        }
        nodes
    }

    /// The path into [`Manifest::value`] of a pasted node.
    pub(crate) fn path_of(&self, node: &Node) -> Path {
        let mut path = node.path_from(&self.node);
        if self.identity.is("", "Secret") && path.first().and_then(Step::key) == Some("stringData") {
            path.0[0] = "data".into();
        }
        path
    }

    pub(crate) fn haystack(&self) -> &Haystack {
        self.haystack.get_or_init(|| Haystack::new(&self.node))
    }
}

/// The items of a typed list, such as a DeploymentList, take their kind from it.
fn with_list_type(node: &Node) -> Value {
    let list = node.parent().and_then(|items| items.parent()).filter(|_| node.get("kind").is_none());
    match list.as_ref().map(Node::value).and_then(|list| Some((list, list["kind"].text().strip_suffix("List")?))) {
        Some((list, kind)) if !kind.is_empty() => {
            node.value().with(&["kind"], kind).with(&["apiVersion"], list["apiVersion"].clone())
        }
        _ => node.value().clone(),
    }
}

/// The documents, with each List replaced by its items.
pub(crate) fn flatten_lists(documents: &[Node]) -> Vec<Node> {
    let flatten = |document: &Node| {
        let value = document.value();
        let is_bare_list =
            !value.items().is_empty() && value.items().iter().all(|item| item.get("apiVersion").is_some());
        match document.get("items") {
            Some(items) if value["kind"].text().ends_with("List") && items.value().as_list().is_some() => {
                flatten_lists(&items.members())
            }
            _ if is_bare_list => document.members(),
            _ => vec![document.clone()],
        }
    };
    documents.iter().flat_map(flatten).collect()
}

/// The resources of one input.
#[derive(Default)]
pub(crate) struct Manifests {
    pub(crate) items: Vec<Rc<Manifest>>,
    pub(crate) findings: Vec<Draft>,
    pub(crate) reading: Option<Reading>,
    /// Whether a document is not a whole resource, so that rules may miss it.
    pub(crate) is_incomplete: bool,
    /// Whether some annotation is a number or a boolean.
    pub(crate) has_unquoted_annotation: bool,
}

impl Manifests {
    /// The resources' last-applied copies as YAML, if any has one.
    pub(crate) fn last_applied(&self) -> Option<String> {
        let copies: Vec<_> = self.items.iter().filter_map(|manifest| last_applied(&manifest.object)).collect();
        let tidy = |copy: &Value| {
            if copy["metadata"]["annotations"].entries().is_empty() {
                copy.without(&["metadata", "annotations"])
            } else {
                copy.clone()
            }
        };
        (!copies.is_empty()).then(|| Vec::from_iter(copies.iter().map(|copy| to_yaml(&tidy(copy)))).join("---\n"))
    }

    pub(crate) fn read(input: &Parsed) -> Self {
        let mut manifests = Self { is_incomplete: input.is_unreadable, ..Self::default() };
        for node in flatten_lists(&input.documents) {
            let manifest = Manifest::new(node);
            let finding = not_a_manifest::finding(&manifest.node, &manifest.value);
            manifests.is_incomplete |= finding.is_some();
            manifests.findings.extend(finding);
            manifests.has_unquoted_annotation |= manifest.object["metadata"]["annotations"]
                .entries()
                .iter()
                .any(|(_, value)| value.as_str().is_none() && !value.is_null());
            if ["kind", "apiVersion", "metadata", "spec"].iter().any(|key| manifest.value.get(key).is_some()) {
                manifests.items.push(Rc::new(manifest));
            }
        }
        let what = match &manifests.items[..] {
            [only] => only.identity.to_string(),
            all => words::count(all.len(), "resource"),
        };
        manifests.reading = manifests
            .items
            .first()
            .map(|first| Reading { place: first.node.key_place(), taken_for: input.describe(&what) });
        manifests
    }
}

/// A resource's two copies. At least one is there.
pub(crate) struct Pair {
    pub(crate) identity: Identity,
    pub(crate) live: Option<Rc<Manifest>>,
    pub(crate) desired: Option<Rc<Manifest>>,
    /// Whether a later desired manifest has the same identity, and takes this one's place.
    pub(crate) is_repeated: bool,
}

/// Pairs by group, kind, namespace and name. Live resources come first, each in the order of its text.
///
/// Desired with no namespace takes the destination's. With no destination it pairs with the only live resource of
/// its group, kind and name.
pub(crate) fn pair(
    live: &[Rc<Manifest>],
    desired: &[Rc<Manifest>],
    destination: Option<&str>,
    catalog: &Catalog,
) -> Vec<Pair> {
    let lone = |identity, live, desired| Pair { identity, live, desired, is_repeated: false };
    let mut pairs: Vec<_> = live.iter().map(|live| lone(live.identity.clone(), Some(live.clone()), None)).collect();
    let anywhere = |identity: &Identity| Identity { namespace: String::new(), ..identity.clone() };
    let (mut exact, mut namesakes) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    for (at, manifest) in live.iter().enumerate() {
        exact.insert(manifest.identity.clone(), at);
        namesakes.entry(anywhere(&manifest.identity)).or_default().push(at);
    }
    for manifest in desired {
        let mut identity = manifest.identity.clone();
        let only_namesake =
            namesakes.get(&identity).filter(|all| all.len() == 1 && destination.is_none()).map(|all| all[0]);
        let is_namespaced = catalog.find(&manifest.object).and_then(|kind| kind.is_namespaced);
        if is_namespaced == Some(false) || identity.namespace.is_empty() {
            identity.namespace = destination.filter(|_| is_namespaced != Some(false)).unwrap_or_default().into();
        }
        // Live with no namespace is cluster-scoped, or was written without one.
        let partner = exact.get(&identity).or(exact.get(&anywhere(&identity))).copied().or(only_namesake);
        match partner.filter(|_| !identity.name.is_empty() || live.len() == 1) {
            Some(at) => {
                let repeated = pairs[at].desired.replace(manifest.clone());
                pairs.extend(repeated.map(|earlier| Pair { is_repeated: true, ..lone(identity, None, Some(earlier)) }));
            }
            None => {
                exact.extend((!identity.name.is_empty()).then(|| (identity.clone(), pairs.len())));
                pairs.push(lone(identity, None, Some(manifest.clone())));
            }
        }
    }
    pairs
}
