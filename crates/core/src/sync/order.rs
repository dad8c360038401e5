//! The order of a sync's tasks: phase, wave, prunes first, kind, name, with namespaces and CRDs pulled ahead of their users.

use driftlens_kube::schema::defined_kind;
use driftlens_manifest::Value;
use driftlens_model::{Phase, PlanStep, ResourceRole, StepKind};
use rustc_hash::FxHashMap;

use super::{
    health::HealthChecks,
    hooks,
    options::{self, PruneSetting},
};
use crate::{
    compare::ComparedApp,
    read::{
        App, AppResource,
        annotations::{self, Hook, SYNC_OPTIONS},
    },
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
fn phases(types: &[&str]) -> Vec<Phase> {
    PHASES.iter().filter(|(name, _)| types.contains(name)).map(|(_, phase)| *phase).collect()
}

/// An unreadable wave is 0. Helm's hook weight is the fallback, also without a hook.
pub(crate) fn wave(metadata: &Value) -> i64 {
    [WAVE, HELM_WEIGHT].iter().find_map(|key| metadata["annotations"][*key].text().parse().ok()).unwrap_or(0)
}

/// What a sync does with a resource, and in which phases.
fn task(resource: &AppResource, metadata: &Value, is_loaded: bool) -> Option<(StepKind, Vec<Phase>)> {
    match (resource.role, Hook::of(metadata)) {
        (ResourceRole::Compared | ResourceRole::Missing, _) => Some((StepKind::Apply, vec![Phase::Sync])),
        // What is live may be in the part of desired that cannot be read.
        (ResourceRole::Extraneous, Hook::No) if is_loaded => Some((StepKind::Prune, vec![Phase::Sync])),
        // Only the live copy is still a hook, so Git's is applied like any resource.
        (ResourceRole::Hook, Hook::No) if resource.desired.is_some() => Some((StepKind::Apply, vec![Phase::Sync])),
        (ResourceRole::Hook, Hook::Of(types)) if resource.desired.is_some() => Some((StepKind::Hook, phases(&types))),
        _ => None,
    }
}

/// `wave_of` can give a resource, by its index, another wave than its own.
pub(crate) fn steps(compared: &ComparedApp, wave_of: impl Fn(usize) -> Option<i64>) -> Vec<PlanStep> {
    let app = &*compared.app;
    let health = HealthChecks::new(&app.settings.installation);
    let mut steps = Vec::from_iter(create_namespace(app));
    for (index, resource) in app.resources.iter().enumerate() {
        let object = if resource.target.is_null() { resource.live_object() } else { &resource.target };
        let metadata = &object["metadata"];
        let Some((does, phases)) = task(resource, metadata, compared.load_failure.is_none()) else { continue };
        steps.extend(phases.into_iter().map(|phase| PlanStep {
            phase,
            wave: wave_of(index).unwrap_or_else(|| wave(metadata)),
            kind: resource.identity.kind.clone(),
            namespace: resource.identity.namespace.clone(),
            name: metadata["name"].as_str().unwrap_or(metadata["generateName"].text()).into(),
            does,
            resource: Some(index),
            is_awaited: health.has(&resource.identity),
            stays: false,
            note: if does == StepKind::Hook { hooks::note(app, resource) } else { None },
        }));
    }
    place_prunes(app, &mut steps);
    let kinds = Vec::from_iter(KIND_ORDER.split_whitespace());
    let rank = |kind: &str| kinds.iter().position(|known| *known == kind).unwrap_or(usize::MAX);
    // Within a wave, prunes go first.
    steps.sort_by_cached_key(|step| {
        (step.phase, step.wave, step.does != StepKind::Prune, rank(&step.kind), step.name.clone())
    });
    pull_namespaces_and_definitions_ahead(app, steps)
}

fn pull_namespaces_and_definitions_ahead(app: &App, steps: Vec<PlanStep>) -> Vec<PlanStep> {
    let resource = |step: &PlanStep| Some(&app.resources[step.resource?]);
    let makes_namespace = |step: &PlanStep| (step.kind == "Namespace").then(|| step.name.clone());
    let namespace = |step: &PlanStep| match resource(step)?.identity.namespace.as_str() {
        "" => app.settings.application.destination_namespace().map(str::to_owned),
        own => Some(own.into()),
    };
    let defines_kind =
        |step: &PlanStep| defined_kind(&resource(step)?.target).map(|(group, kind)| format!("{group}/{kind}"));
    let kind = |step: &PlanStep| Some(format!("{}/{}", resource(step)?.identity.group, step.kind));
    pull_ahead(pull_ahead(steps, makes_namespace, namespace), defines_kind, kind)
}

/// A namespace that live resources are in exists already, and is only written if the app manages its metadata.
fn create_namespace(app: &App) -> Option<PlanStep> {
    let application = &app.settings.application;
    let name = application.destination_namespace()?;
    let is_it = |resource: &AppResource| resource.identity.is("", "Namespace") && resource.identity.name == name;
    if !application.has_option("CreateNamespace=true")
        || app.resources.iter().any(|resource| !resource.target.is_null() && is_it(resource))
    {
        return None;
    }
    let exists = app
        .resources
        .iter()
        .any(|resource| resource.live.is_some() && (is_it(resource) || resource.identity.namespace == name));
    let note = if application.namespace_metadata().is_some() {
        Some("It gets the labels and annotations of `managedNamespaceMetadata`, by server-side apply.".into())
    } else if exists {
        Some("The namespace exists already, so this does nothing.".into())
    } else {
        None
    };
    Some(PlanStep {
        phase: Phase::PreSync,
        wave: 0,
        kind: "Namespace".into(),
        namespace: String::new(),
        name: name.into(),
        does: StepKind::CreateNamespace,
        resource: None,
        is_awaited: false,
        stays: false,
        note,
    })
}

/// Prunes swap their waves end for end, so that what came last goes first. `PruneLast` puts them after all else.
fn place_prunes(app: &App, steps: &mut [PlanStep]) {
    let application = &app.settings.application;
    let mut waves = Vec::from_iter(steps.iter().filter(|step| step.does == StepKind::Prune).map(|step| step.wave));
    waves.sort_unstable();
    waves.dedup();
    let last = steps.iter().filter(|step| step.phase == Phase::Sync).map(|step| step.wave).fold(0, i64::max);
    let early_hooks = hooks::before_prunes(app);
    for step in steps {
        let (StepKind::Prune, Some(index)) = (step.does, step.resource) else { continue };
        let resource = &app.resources[index];
        let mirrored = waves[waves.len() - 1 - waves.partition_point(|wave| *wave < step.wave)];
        let is_last = application.has_option("PruneLast=true")
            || annotations::has(&resource.live_object()["metadata"], SYNC_OPTIONS, "PruneLast=true");
        let setting = options::prune_setting(application, resource);
        let is_replaced = early_hooks.contains(&resource.identity);
        step.stays = is_replaced || setting == Some(PruneSetting::Never);
        // The next wave waits until it is gone.
        step.is_awaited = !step.stays;
        step.note = match setting {
            _ if is_replaced => Some("The PreSync hook of its name has taken its place by now.".into()),
            Some(PruneSetting::Never) => Some("It has `Prune=false`, so it stays.".into()),
            Some(PruneSetting::AfterConfirmation) => {
                Some("It has `Prune=confirm`, so the sync waits here for a confirmation.".into())
            }
            None if is_last => Some("`PruneLast=true` puts it after all other waves.".into()),
            None => (mirrored != step.wave).then(|| format!("Its own wave is {}. Prunes run in reverse.", step.wave)),
        };
        step.wave = if is_last { last.saturating_add(1) } else { mirrored };
    }
}

/// Moves each step that provides something to just before its first user, into that one's phase and wave.
fn pull_ahead(
    steps: Vec<PlanStep>,
    provides: impl Fn(&PlanStep) -> Option<String>,
    uses: impl Fn(&PlanStep) -> Option<String>,
) -> Vec<PlanStep> {
    let mut first_users = FxHashMap::<String, usize>::default();
    // Each step that keeps its place, with those that are pulled ahead of it.
    let mut placed: Vec<(Vec<PlanStep>, PlanStep)> = Vec::new();
    for mut step in steps {
        let provided = provides(&step);
        if step.does != StepKind::Prune {
            if let Some(at) = provided.as_ref().and_then(|key| first_users.get(key)) {
                let (ahead, user) = &mut placed[*at];
                if step.phase != user.phase || step.wave != user.wave {
                    step.note = Some(format!(
                        "It is pulled ahead of {} `{}`, which needs it.",
                        user.kind,
                        user.name.replace('`', "'")
                    ));
                }
                ahead.push(PlanStep { phase: user.phase, wave: user.wave, ..step });
                continue;
            }
            if provided.is_none()
                && let Some(key) = uses(&step)
            {
                first_users.entry(key).or_insert(placed.len());
            }
        }
        placed.push((Vec::new(), step));
    }
    placed.into_iter().flat_map(|(ahead, step)| ahead.into_iter().chain([step])).collect()
}
