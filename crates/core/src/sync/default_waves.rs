//! Waves for manifests that have none, from a profile. This is a convention of some Helm charts, not Argo CD's.

use driftlens_manifest::Value;
use driftlens_model::{DefaultWaves, ProfileEntry, Standing};
use litemap::LiteMap;

use super::order::{self, HELM_WEIGHT, WAVE};
use crate::{analysis::Analysis, options};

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
    for (key, value) in
        overrides.iter().flat_map(|overrides| overrides.entries()).filter(|(key, _)| &**key != "enabled")
    {
        let Some(wave) = value.as_i64().or(value.text().parse().ok()).map(Some).or(value.is_null().then_some(None))
        else {
            continue;
        };
        let is_it = |entry: &&mut ProfileEntry| {
            entry.key.eq_ignore_ascii_case(key) || matches!(&entry.kinds[..], [only] if only.eq_ignore_ascii_case(key))
        };
        match profile.iter_mut().find(is_it) {
            Some(entry) => (entry.wave, entry.is_overridden) = (wave, true),
            None => profile.push(ProfileEntry {
                key: key.to_string(),
                kinds: vec![key.to_string()],
                wave,
                is_overridden: true,
            }),
        }
    }
    profile
}

pub(super) fn offer(analysis: &Analysis) -> DefaultWaves {
    let own = analysis.scenario.sync_waves.as_ref().map(Value::from).unwrap_or_default();
    let overrides = [&analysis.settings.sync_waves, &own];
    let enabled = overrides.iter().rev().find_map(|overrides| overrides["enabled"].as_bool()).unwrap_or(true);
    let (profile, mut waves, mut edits) = (profile(&overrides), LiteMap::new_vec(), Vec::new());
    for (index, subject) in analysis.resources.iter().enumerate().filter(|_| enabled) {
        let Some(desired) =
            subject.desired.as_ref().filter(|_| matches!(subject.standing, Standing::Compared | Standing::Missing))
        else {
            continue;
        };
        let has_wave =
            [WAVE, HELM_WEIGHT].iter().any(|key| subject.target["metadata"]["annotations"].get(key).is_some());
        let entry = profile
            .iter()
            .rfind(|entry| entry.kinds.iter().any(|kind| kind.eq_ignore_ascii_case(&subject.identity.kind)));
        let Some(wave) = entry.and_then(|entry| entry.wave).filter(|_| !has_wave) else { continue };
        if let Some(edit) = options::annotate(&desired.manifest.node, WAVE, &wave.to_string()) {
            waves.insert(index, wave);
            edits.push(edit);
        }
    }
    DefaultWaves { enabled, profile, steps: order::steps(analysis, |index| waves.get(&index).copied()), edits }
}
