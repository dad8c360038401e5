//! Kubernetes resources among the pasted documents.

use std::rc::Rc;

use driftlens_kube::server::{fold_string_data, last_applied};
use driftlens_manifest::{Node, Path, Step, Value, to_yaml};
use driftlens_model::Reading;
use rustc_hash::FxHashMap;

use super::{InputText, Problem};
use crate::support::{identity::Identity, words::count};

/// One pasted resource.
pub(crate) struct Manifest {
    pub(crate) node: Node,
    pub(crate) identity: Identity,
    /// The resource as it was pasted.
    pub(crate) object: Value,
    /// What the rules run on. Argo CD moves a Secret's `stringData` into `data` before they do.
    pub(crate) value: Value,
}

impl Manifest {
    /// An object that is among the `earlier` ones is shared with it, which makes it quick to find its cached results.
    fn new(node: Node, earlier: &FxHashMap<&Identity, &Manifest>) -> Self {
        let object = with_list_type(&node);
        let identity = Identity::of(&object);
        if let Some(same) = earlier.get(&identity).filter(|earlier| earlier.object == object) {
            return Self { node, identity, object: same.object.clone(), value: same.value.clone() };
        }
        let value = if identity.is_secret() { fold_string_data(&object) } else { object.clone() };
        Self { node, identity, object, value }
    }

    /// The pasted nodes that a path into [`Manifest::value`] stands for.
    pub(crate) fn nodes_at(&self, path: &[Step]) -> Vec<Node> {
        let mut nodes = Vec::from_iter(self.node.at(path));
        if self.identity.is_secret() && path.first().and_then(Step::key) == Some("data") {
            nodes.extend(self.node.get("stringData").and_then(|plain| plain.at(&path[1..])));
        }
        nodes
    }

    /// The path into [`Manifest::value`] of a pasted node.
    pub(crate) fn path_of(&self, node: &Node) -> Path {
        let mut path = node.path_from(&self.node);
        if self.identity.is_secret() && path.first().and_then(Step::key) == Some("stringData") {
            path.0[0] = "data".into();
        }
        path
    }

    /// Whether some annotation is a number or a boolean.
    pub(crate) fn has_unquoted_annotation(&self) -> bool {
        let annotations = self.object["metadata"]["annotations"].entries();
        annotations.iter().any(|(_, value)| value.as_str().is_none() && !value.is_null())
    }
}

/// The items of a typed list, such as a DeploymentList, take their kind from it.
fn with_list_type(node: &Node) -> Value {
    if node.get("kind").is_none()
        && let Some(list) = node.parent().and_then(|items| items.parent())
        && let Some(kind) = list.value()["kind"].text().strip_suffix("List")
        && !kind.is_empty()
    {
        return node.value().with(&["kind"], kind).with(&["apiVersion"], list.value()["apiVersion"].clone());
    }
    node.value().clone()
}

/// The resources of one input.
pub(crate) struct ManifestInput {
    pub(crate) text: InputText,
    pub(crate) manifests: Vec<Rc<Manifest>>,
    /// The documents that are not a whole resource.
    pub(crate) problems: Vec<Problem>,
}

impl ManifestInput {
    /// `earlier` is the same input before an edit. It changes nothing but speed and memory.
    pub(crate) fn read(text: InputText, earlier: Option<&Self>) -> Self {
        let earlier = earlier.iter().flat_map(|input| &input.manifests);
        let earlier = earlier.map(|manifest| (&manifest.identity, &**manifest)).collect();
        let mut manifests = Vec::new();
        let mut problems = Vec::new();
        for node in text.objects() {
            if node.value()["kind"].text() == "Status" && node.value()["status"].text() == "Failure" {
                problems.push(Problem::failed_request(&node));
                continue;
            }
            let manifest = Manifest::new(node, &earlier);
            let missing =
                Vec::from_iter(["apiVersion", "kind"].into_iter().filter(|key| manifest.value[*key].text().is_empty()));
            if !missing.is_empty() {
                let foreign = if manifest.value.as_map().is_none() { Problem::foreign(&manifest.node) } else { None };
                problems.push(
                    foreign.unwrap_or_else(|| Problem::NotAManifest { document: manifest.node.clone(), missing }),
                );
            }
            if ["kind", "apiVersion", "metadata", "spec"].iter().any(|key| manifest.value.get(key).is_some()) {
                manifests.push(Rc::new(manifest));
            }
        }
        Self { text, manifests, problems }
    }

    /// Whether a resource may be missing from [`ManifestInput::manifests`], or rules may miss one.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.text.is_unreadable || !self.problems.is_empty()
    }

    pub(crate) fn reading(&self) -> Option<Reading> {
        let first = self.manifests.first()?;
        let what = if self.manifests.len() == 1 {
            first.identity.to_string()
        } else {
            count(self.manifests.len(), "resource")
        };
        Some(Reading { place: first.node.key_place(), taken_for: self.text.describe(&what) })
    }

    /// The resources' last-applied copies as YAML, if any has one.
    pub(crate) fn last_applied(&self) -> Option<String> {
        let mut copies = Vec::new();
        for mut copy in self.manifests.iter().filter_map(|manifest| last_applied(&manifest.object)) {
            if copy["metadata"]["annotations"].entries().is_empty() {
                copy = copy.without(&["metadata", "annotations"]);
            }
            copies.push(to_yaml(&copy));
        }
        if copies.is_empty() { None } else { Some(copies.join("---\n")) }
    }
}
