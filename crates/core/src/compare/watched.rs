//! What Argo CD may know of a live object that kubectl does not show.
//!
//! The API server stores an ExternalName Service's `internalTrafficPolicy`. It hides that in every answer, but not in
//! the events of a watch. So Argo CD has the field from a write until it next lists the cluster, and lacks it then.

use driftlens_kube::{ownership::Ownership, server::is_external_name};
use driftlens_manifest::{Path, Value};

const POLICY: [&str; 2] = ["spec", "internalTrafficPolicy"];

fn policy(service: &Value) -> Option<&Value> {
    service[POLICY[0]].get(POLICY[1])
}

/// Live as a watch shows it, if that may be other than what was pasted.
pub(super) fn as_watched(live: &Value, target: &Value) -> Option<Value> {
    if !is_external_name(live) || !is_external_name(target) || policy(live).is_some() {
        return None;
    }
    let watched = live.with(&POLICY, policy(target).cloned().unwrap_or_else(|| "Cluster".into()));
    // A Service that once had another type keeps that type's default, and its owner shows that.
    let is_stored = policy(target).is_some() || !Ownership::owners(&watched, &Path::of(&POLICY)).is_empty();
    is_stored.then_some(watched)
}
