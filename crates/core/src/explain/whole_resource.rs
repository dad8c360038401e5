//! A resource of which the text shows no single field: it is missing, up for pruning, or only listed as OutOfSync.

use driftlens_kube::LAST_APPLIED;
use driftlens_manifest::Value;
use driftlens_model::{
    Cause, Comparison, Cure, CureKind, Diagnosis, ResourceRole, SyncStatus, intake::collect_command,
};

use super::cure::{comparison, cure, diagnosis};
use crate::support::identity::Identity;

/// The kinds whose deletion takes data with it.
const KINDS_WITH_DATA: [&str; 4] =
    ["PersistentVolumeClaim", "PersistentVolume", "Namespace", "CustomResourceDefinition"];

const HOOK: &str = "metadata:\n  annotations:\n    argocd.argoproj.io/hook: Sync\n    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation\n";

fn out_of_sync(standing: ResourceRole, diagnosis: Diagnosis) -> Comparison {
    Comparison { diagnoses: vec![diagnosis], ..comparison(standing, SyncStatus::OutOfSync) }
}

/// `desired` is null where the text does not show it.
pub(super) fn missing(desired: &Value) -> Comparison {
    let diagnosis = if desired["kind"].text() == "Job" && desired["spec"].get("ttlSecondsAfterFinished").is_some() {
        let explanation =
            "The Job has `ttlSecondsAfterFinished`, so the cluster deletes it after each run. No ignore rule helps.";
        let hook = cure(CureKind::Setting, "Make it a hook", "A hook does not count for the sync status.", HOOK);
        diagnosis(Cause::DeletesItself, explanation, vec![hook])
    } else {
        let explanation = "Git has it and the cluster does not. It is new in Git, or someone has deleted it.";
        diagnosis(Cause::GitAhead, explanation, vec![cure(CureKind::Sync, "Sync", "That creates it.", "")])
    };
    out_of_sync(ResourceRole::Missing, diagnosis)
}

/// `live` is null where the text does not show it.
pub(super) fn extraneous(resource: &Identity, live: &Value) -> Comparison {
    let managers =
        Vec::from_iter(live["metadata"]["managedFields"].items().iter().map(|entry| entry["manager"].text()));
    let was_applied = managers.iter().any(|manager| manager.starts_with("argocd"))
        || (managers.is_empty() && live["metadata"]["annotations"].get(LAST_APPLIED).is_some());
    let mut diagnosis = if was_applied {
        let prune = cure(
            CureKind::Sync,
            "Sync with pruning",
            "That deletes it. If it is still needed, put it back into Git.",
            "",
        );
        diagnosis(Cause::GitAhead, "Argo CD applied it, and Git no longer has it.", vec![prune])
    } else if managers.is_empty() {
        let explanation = "The cluster has it and Git does not. The text does not show whether Git ever had it.";
        diagnosis(Cause::Unknown, explanation, vec![paste_live(resource)])
    } else {
        let explanation =
            "Argo CD never wrote it. Whatever made it copied the app's tracking, so it counts as the app's.";
        let summary =
            "Have its maker leave the tracking out. If that is a label, tracking by annotation ends this too.";
        let tracking = "application.resourceTrackingMethod: annotation\n";
        diagnosis(
            Cause::CopiedTracking,
            explanation,
            vec![cure(CureKind::Setting, "Do not prune it, and stop the copying", summary, tracking)],
        )
    };
    if KINDS_WITH_DATA.contains(&resource.kind.as_str()) {
        diagnosis.warning = Some("Pruning it loses the data that it holds.".into());
    }
    out_of_sync(ResourceRole::Extraneous, diagnosis)
}

pub(super) fn listed() -> Comparison {
    let explanation = "The text says that it is OutOfSync, and not which fields differ.";
    let summary = "With Git's and the cluster's copy, the cause is found and each cure is tried.";
    let collect = cure(CureKind::Manual, "Print the app's manifests, and paste those", summary, &collect_command(""));
    out_of_sync(ResourceRole::Compared, diagnosis(Cause::Unknown, explanation, vec![collect]))
}

fn paste_live(resource: &Identity) -> Cure {
    cure(
        CureKind::Manual,
        "Look who made it before you prune",
        "Its managedFields say so.",
        &resource.kubectl_get(None),
    )
}
