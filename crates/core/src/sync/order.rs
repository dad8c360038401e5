//! The order of a sync's tasks: phase, wave, kind, name, with namespaces and CRDs pulled ahead of their users.

use driftlens_kube::schema::defined_kind;
use driftlens_manifest::Value;
use driftlens_model::{Phase, PlanStep, Standing, StepKind};
use rustc_hash::FxHashMap;

use super::health::HealthChecks;
use crate::{
    analysis::Analysis,
    options::{self, Hook, SYNC_OPTIONS},
    resource::Identity,
    subject::Subject,
};

pub(crate) const WAVE: &str = "argocd.argoproj.io/sync-wave";
pub(crate) const HELM_WEIGHT: &str = "helm.sh/hook-weight";

/// Within a wave. Any other kind comes after these.
const KIND_ORDER: &str = "Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget \
    ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim \
    CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList \
    RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment \
    HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService";

const PHASES: [(&str, Phase); 4] =
    [("PreSync", Phase::PreSync), ("Sync", Phase::Sync), ("PostSync", Phase::PostSync), ("SyncFail", Phase::SyncFail)];

/// The phases of a sync in which a hook of these types runs.
pub(super) fn phases(types: &[&str]) -> Vec<Phase> {
    PHASES.iter().filter(|(name, _)| types.contains(name)).map(|(_, phase)| *phase).collect()
}

/// An unreadable wave is 0. Helm's hook weight is the fallback, also without a hook.
pub(crate) fn wave(metadata: &Value) -> i64 {
    [WAVE, HELM_WEIGHT].iter().find_map(|key| metadata["annotations"][*key].text().parse().ok()).unwrap_or(0)
}

/// `wave_of` can give a resource, by its index, another wave than its own.
pub(crate) fn steps(analysis: &Analysis, wave_of: impl Fn(usize) -> Option<i64>) -> Vec<PlanStep> {
    let health = HealthChecks::new(&analysis.settings);
    let is_loaded = analysis.unloadable().is_none();
    let mut steps = Vec::from_iter(create_namespace(analysis));
    for (index, subject) in analysis.resources.iter().enumerate() {
        let metadata = &if subject.target.is_null() { subject.live_object() } else { &subject.target }["metadata"];
        let (does, phases) = match (subject.standing, Hook::of(metadata)) {
            (Standing::Compared | Standing::Missing, _) => (StepKind::Apply, vec![Phase::Sync]),
            // What is live may be in the part of desired that cannot be read.
            (Standing::Extraneous, Hook::No) if is_loaded => (StepKind::Prune, vec![Phase::Sync]),
            // Only the live copy is still a hook, so Git's is applied like any resource.
            (Standing::Hook, Hook::No) if subject.desired.is_some() => (StepKind::Apply, vec![Phase::Sync]),
            (Standing::Hook, Hook::Of(types)) if subject.desired.is_some() => (StepKind::Hook, phases(&types)),
            _ => continue,
        };
        steps.extend(phases.into_iter().map(|phase| PlanStep {
            phase,
            wave: wave_of(index).unwrap_or_else(|| wave(metadata)),
            kind: subject.identity.kind.clone(),
            name: metadata["name"].as_str().unwrap_or(metadata["generateName"].text()).into(),
            namespace: subject.identity.namespace.clone(),
            stays: false,
            does,
            resource: Some(index),
            is_awaited: does != StepKind::Prune && health.has(&subject.identity),
            note: None,
        }));
    }
    place_prunes(analysis, &mut steps);
    let kinds: Vec<_> = KIND_ORDER.split_whitespace().collect();
    let rank = |kind: &str| kinds.iter().position(|known| *known == kind).unwrap_or(usize::MAX);
    steps.sort_by_cached_key(|step| (step.phase, step.wave, rank(&step.kind), step.name.clone()));
    let (subject, destination) = (
        |step: &PlanStep| Some(&analysis.resources[step.resource?]),
        analysis.settings.application.destination_namespace(),
    );
    let namespace_of = |identity: &Identity| {
        Some(identity.namespace.as_str()).filter(|own| !own.is_empty()).or(destination).map(str::to_owned)
    };
    pull_ahead(
        &mut steps,
        |step| (step.kind == "Namespace").then(|| step.name.clone()),
        |step| namespace_of(&subject(step)?.identity),
    );
    let defines = |step: &PlanStep| defined_kind(&subject(step)?.target).map(|(group, kind)| format!("{group}/{kind}"));
    pull_ahead(&mut steps, defines, |step| {
        subject(step).map(|subject| format!("{}/{}", subject.identity.group, subject.identity.kind))
    });
    steps
}

/// A namespace that live resources are in exists already, and is only written if the app manages its metadata.
fn create_namespace(analysis: &Analysis) -> Option<PlanStep> {
    let application = &analysis.settings.application;
    let name = application.destination_namespace().filter(|_| application.has_option("CreateNamespace=true"))?;
    let is_it = |subject: &Subject| subject.identity.is("", "Namespace") && subject.identity.name == name;
    let exists = analysis
        .resources
        .iter()
        .any(|subject| subject.live.is_some() && (is_it(subject) || subject.identity.namespace == name));
    let is_managed = application.spec()["syncPolicy"].get("managedNamespaceMetadata").is_some();
    let note = (exists && !is_managed).then(|| "The namespace exists already, so this does nothing.".into());
    let step = PlanStep {
        phase: Phase::PreSync,
        wave: 0,
        kind: "Namespace".into(),
        name: name.into(),
        namespace: String::new(),
        stays: false,
        does: StepKind::CreateNamespace,
        resource: None,
        is_awaited: false,
        note,
    };
    (!analysis.resources.iter().any(|subject| subject.desired.is_some() && is_it(subject))).then_some(step)
}

/// Prunes swap their waves end for end, so that what came last goes first. `PruneLast` puts them after all else.
fn place_prunes(analysis: &Analysis, steps: &mut [PlanStep]) {
    let is_prune = |step: &PlanStep| step.does == StepKind::Prune;
    let mut waves: Vec<_> = steps.iter().filter(|step| is_prune(step)).map(|step| step.wave).collect();
    waves.sort_unstable();
    waves.dedup();
    let last = steps.iter().filter(|step| step.phase == Phase::Sync).map(|step| step.wave).fold(0, i64::max);
    let application = &analysis.settings.application;
    for step in steps.iter_mut().filter(|step| is_prune(step)) {
        let metadata = step.resource.map_or(&Value::Null, |index| &analysis.resources[index].live_object()["metadata"]);
        let mirrored = waves[waves.len() - 1 - waves.partition_point(|wave| *wave < step.wave)];
        let is_last =
            application.has_option("PruneLast=true") || options::has(metadata, SYNC_OPTIONS, "PruneLast=true");
        let of_application = application.spec()["syncPolicy"]["syncOptions"].items().iter().map(Value::text);
        let note = match options::values(metadata, SYNC_OPTIONS)
            .chain(of_application)
            .find_map(|option| option.strip_prefix("Prune="))
        {
            Some("false") => Some("It has `Prune=false`, so it stays.".into()),
            Some("confirm") => Some("It has `Prune=confirm`, so the sync waits here for a confirmation.".into()),
            _ if is_last => Some("`PruneLast=true` puts it after all other waves.".into()),
            _ => (mirrored != step.wave).then(|| format!("Its own wave is {}. Prunes run in reverse.", step.wave)),
        };
        (step.wave, step.note) = (if is_last { last.saturating_add(1) } else { mirrored }, note);
    }
}

/// Moves each step that provides something to just before its first user, into that one's phase and wave.
fn pull_ahead(
    steps: &mut Vec<PlanStep>,
    provides: impl Fn(&PlanStep) -> Option<String>,
    uses: impl Fn(&PlanStep) -> Option<String>,
) {
    let (mut first_user, mut placed) = (FxHashMap::default(), Vec::<(Vec<PlanStep>, PlanStep)>::new());
    for mut step in std::mem::take(steps) {
        let provided = provides(&step).filter(|_| step.does != StepKind::Prune);
        if let Some((ahead, user)) = provided.as_ref().and_then(|key| placed.get_mut::<usize>(*first_user.get(key)?)) {
            if (step.phase, step.wave) != (user.phase, user.wave) {
                step.note = Some(format!(
                    "It is pulled ahead of {} `{}`, which needs it.",
                    user.kind,
                    user.name.replace('`', "'")
                ));
            }
            ahead.push(PlanStep { phase: user.phase, wave: user.wave, ..step });
            continue;
        }
        if let Some(key) = uses(&step).filter(|_| provided.is_none() && step.does != StepKind::Prune) {
            first_user.entry(key).or_insert(placed.len());
        }
        placed.push((Vec::new(), step));
    }
    *steps = placed.into_iter().flat_map(|(ahead, step)| ahead.into_iter().chain([step])).collect();
}
