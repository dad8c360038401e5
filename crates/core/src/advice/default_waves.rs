//! Waves for manifests that have none, from a profile. This is a convention of some Helm charts, not Argo CD's.

use std::collections::BTreeMap;

use driftlens_manifest::Value;
use driftlens_model::{DefaultWaves, Edit, ProfileEntry, ResourceRole};

use crate::{
    compare::ComparedApp,
    read::{AppResource, annotations},
    sync::{
        order,
        order::{HELM_WEIGHT, WAVE},
    },
};

/// Each key of the profile, with its kinds and its wave.
const PROFILE: [(&str, &[&str], i64); 21] = [
    ("serviceAccount", &["ServiceAccount"], -30),
    ("rbac", &["Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"], -30),
    ("secretStore", &["SecretStore", "ClusterSecretStore"], -20),
    ("externalSecret", &["ExternalSecret"], -10),
    ("configMap", &["ConfigMap"], -10),
    ("service", &["Service"], 0),
    ("imageUpdater", &["ImageUpdater"], 0),
    ("statefulSet", &["StatefulSet"], 10),
    ("deployment", &["Deployment"], 20),
    ("hpa", &["HorizontalPodAutoscaler"], 21),
    ("vpa", &["VerticalPodAutoscaler"], 21),
    ("pdb", &["PodDisruptionBudget"], 21),
    ("scaledObject", &["ScaledObject"], 21),
    ("serviceMonitor", &["ServiceMonitor"], 21),
    ("podMonitor", &["PodMonitor"], 21),
    ("networkPolicy", &["NetworkPolicy"], 25),
    ("referenceGrant", &["ReferenceGrant"], 25),
    ("ingress", &["Ingress"], 30),
    ("httpRoute", &["HTTPRoute"], 30),
    ("grpcRoute", &["GRPCRoute"], 30),
    ("tlsRoute", &["TLSRoute"], 30),
];

/// An override's key is one of the profile's, or any kind, in any letter case. The scenario's beat those of Helm values.
fn profile(overrides: &[&Value]) -> Vec<ProfileEntry> {
    let entry = |(key, kinds, wave): (&str, &[&str], i64)| ProfileEntry {
        key: key.into(),
        kinds: kinds.iter().map(|kind| (*kind).into()).collect(),
        wave: Some(wave),
        is_overridden: false,
    };
    let mut profile = Vec::from(PROFILE.map(entry));
    for (key, value) in overrides.iter().flat_map(|overrides| overrides.entries()) {
        let wave = value.as_i64().or(value.text().parse().ok());
        if &**key == "enabled" || (wave.is_none() && !value.is_null()) {
            continue;
        }
        let is_it = |entry: &&mut ProfileEntry| {
            entry.key.eq_ignore_ascii_case(key) || matches!(&entry.kinds[..], [only] if only.eq_ignore_ascii_case(key))
        };
        if let Some(entry) = profile.iter_mut().find(is_it) {
            entry.wave = wave;
            entry.is_overridden = true;
        } else {
            profile.push(ProfileEntry {
                key: key.to_string(),
                kinds: vec![key.to_string()],
                wave,
                is_overridden: true,
            });
        }
    }
    profile
}

/// The wave for a resource that is applied and has none, with the edit that gives it that.
fn default_wave(resource: &AppResource, profile: &[ProfileEntry]) -> Option<(i64, Edit)> {
    let has_wave = [WAVE, HELM_WEIGHT].iter().any(|key| resource.target["metadata"]["annotations"].get(key).is_some());
    if has_wave || !matches!(resource.role, ResourceRole::Compared | ResourceRole::Missing) {
        return None;
    }
    let wave = profile
        .iter()
        .rfind(|entry| entry.kinds.iter().any(|kind| kind.eq_ignore_ascii_case(&resource.identity.kind)))?
        .wave?;
    Some((wave, annotations::annotate(&resource.desired.as_ref()?.node, WAVE, &wave.to_string())?))
}

pub(crate) fn offer(compared: &ComparedApp) -> DefaultWaves {
    let inputs = &compared.app.inputs;
    let own = inputs.scenario.sync_waves.as_ref().map(Value::from).unwrap_or_default();
    let overrides = [&inputs.configuration.sync_waves, &own];
    let enabled = overrides.iter().rev().find_map(|overrides| overrides["enabled"].as_bool()).unwrap_or(true);
    let profile = profile(&overrides);
    let mut waves = BTreeMap::new();
    let mut edits = Vec::new();
    for (index, resource) in compared.app.resources.iter().enumerate() {
        if enabled && let Some((wave, edit)) = default_wave(resource, &profile) {
            waves.insert(index, wave);
            edits.push(edit);
        }
    }
    DefaultWaves { enabled, profile, steps: order::steps(compared, |index| waves.get(&index).copied()), edits }
}
