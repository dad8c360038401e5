//! How desired and live pair up: by group, kind, namespace and name.

use std::rc::Rc;

use driftlens_kube::versions;
use rustc_hash::FxHashMap;

use super::{Kinds, Manifest};
use crate::support::identity::Identity;

/// A resource's two copies. At least one is there.
pub(super) struct Pair {
    pub(super) identity: Identity,
    pub(super) live: Option<Rc<Manifest>>,
    pub(super) desired: Option<Rc<Manifest>>,
    /// Whether a later desired manifest has the same identity, and takes this one's place.
    pub(super) is_repeated: bool,
    /// Another live copy with other contents, which is not the newer one.
    pub(super) other_live: Option<Rc<Manifest>>,
}

impl Pair {
    fn of_live(identity: Identity, live: &Rc<Manifest>) -> Self {
        Self { identity, live: Some(live.clone()), desired: None, is_repeated: false, other_live: None }
    }

    fn of_desired(identity: Identity, desired: Rc<Manifest>) -> Self {
        Self { identity, live: None, desired: Some(desired), is_repeated: false, other_live: None }
    }

    fn add_live_copy(&mut self, copy: &Rc<Manifest>) {
        let Some(kept) = self.live.as_ref().filter(|kept| kept.object != copy.object) else { return };
        self.other_live = if is_newer(copy, kept) { self.live.replace(copy.clone()) } else { Some(copy.clone()) };
    }
}

/// Whether both copies have a resourceVersion, and the first has the higher one.
pub(super) fn is_newer(first: &Manifest, second: &Manifest) -> bool {
    let version = |manifest: &Manifest| manifest.object["metadata"]["resourceVersion"].text().parse::<u64>().ok();
    version(first).zip(version(second)).is_some_and(|(first, second)| first > second)
}

/// Manifests with nothing to compare them with. One with no namespace is in the destination's, as it would be in Git.
pub(super) fn lone(manifests: &[Rc<Manifest>], destination: Option<&str>, kinds: &Kinds) -> Vec<Pair> {
    let identity = |manifest: &Manifest| match destination {
        Some(namespace) if manifest.identity.namespace.is_empty() && !kinds.is_cluster_scoped(&manifest.object) => {
            manifest.identity.in_namespace(namespace)
        }
        _ => manifest.identity.clone(),
    };
    manifests.iter().map(|manifest| Pair::of_live(identity(manifest), manifest)).collect()
}

/// Live resources come first, each once, and then those that only Git has, all in the order of their texts.
///
/// Desired with no namespace takes the destination's. With no destination it pairs with the only live resource of
/// its group, kind and name.
pub(super) fn pair(
    live: &[Rc<Manifest>],
    desired: &[Rc<Manifest>],
    destination: Option<&str>,
    kinds: &Kinds,
) -> Vec<Pair> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut positions = FxHashMap::<Identity, usize>::default();
    let mut namesakes = FxHashMap::<Identity, Vec<usize>>::default();
    for manifest in live {
        let identity = &manifest.identity;
        match positions.get(identity) {
            Some(&at) if !identity.name.is_empty() => pairs[at].add_live_copy(manifest),
            _ => {
                positions.insert(identity.clone(), pairs.len());
                namesakes.entry(identity.in_namespace("")).or_default().push(pairs.len());
                pairs.push(Pair::of_live(identity.clone(), manifest));
            }
        }
    }
    for manifest in desired {
        let mut identity = manifest.identity.clone();
        let only_namesake = match namesakes.get(&identity).map(Vec::as_slice) {
            Some(&[only]) if destination.is_none() => Some(only),
            _ => None,
        };
        if kinds.is_cluster_scoped(&manifest.object) {
            identity.namespace.clear();
        } else if identity.namespace.is_empty() {
            identity.namespace = destination.unwrap_or_default().into();
        }
        // Live with no namespace is cluster-scoped, or was written without one.
        let partner = positions.get(&identity).or_else(|| positions.get(&identity.in_namespace("")));
        match partner.copied().or(only_namesake) {
            Some(at) if !identity.name.is_empty() || live.len() == 1 => {
                if let Some(earlier) = pairs[at].desired.replace(manifest.clone()) {
                    pairs.push(Pair { is_repeated: true, ..Pair::of_desired(identity, earlier) });
                }
            }
            _ => {
                if !identity.name.is_empty() {
                    positions.insert(identity.clone(), pairs.len());
                }
                pairs.push(Pair::of_desired(identity, manifest.clone()));
            }
        }
    }
    for pair in &mut pairs {
        if let Some(converted) = live_in_version_of_git(pair, kinds) {
            pair.live = Some(converted.into());
        }
    }
    pairs
}

/// kubectl prints an object in the cluster's preferred version, and Argo CD reads it in Git's.
fn live_in_version_of_git(pair: &Pair, kinds: &Kinds) -> Option<Manifest> {
    let live = pair.live.as_ref()?;
    let desired = &pair.desired.as_ref()?.object;
    if live.object["apiVersion"] == desired["apiVersion"] {
        return None;
    }
    let kind = kinds.of(desired, &live.object).schema;
    let object = versions::convert(&live.object, desired["apiVersion"].text(), &kind)?;
    Some(Manifest { node: live.node.clone(), identity: live.identity.clone(), object, value: live.value.clone() })
}
