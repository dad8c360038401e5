//! A resource of which the text shows no single field: it is missing, up for pruning, or only listed as OutOfSync.

use driftlens_manifest::Value;
use driftlens_model::{Cause, Comparison, CureKind, ResourceRole, SyncStatus, intake::collect_command};

use super::cure::{comparison, cure, diagnosis};
use crate::{advice::cures, support::identity::Identity};

/// The kinds whose deletion takes data with it.
const KINDS_WITH_DATA: [&str; 4] =
    ["PersistentVolumeClaim", "PersistentVolume", "Namespace", "CustomResourceDefinition"];

fn on_one_side(resource: &Identity, standing: ResourceRole, shown: &Value) -> Comparison {
    let diagnoses = cures::resource_from_text(resource, standing, shown);
    Comparison { diagnoses, ..comparison(standing, SyncStatus::OutOfSync) }
}

/// `desired` is null where the text does not show it.
pub(super) fn missing(resource: &Identity, desired: &Value) -> Comparison {
    on_one_side(resource, ResourceRole::Missing, desired)
}

/// `live` is null where the text does not show it.
pub(super) fn extraneous(resource: &Identity, live: &Value) -> Comparison {
    let mut comparison = on_one_side(resource, ResourceRole::Extraneous, live);
    if KINDS_WITH_DATA.contains(&resource.kind.as_str()) {
        for diagnosis in &mut comparison.diagnoses {
            diagnosis.warning = Some("Pruning it loses the data that it holds.".into());
        }
    }
    comparison
}

pub(super) fn listed() -> Comparison {
    let explanation = "The text says that it is OutOfSync, and not which fields differ.";
    let summary = "With Git's and the cluster's copy, the cause is found and each cure is tried.";
    let collect = cure(CureKind::Manual, "Print the app's manifests, and paste those", summary, &collect_command(""));
    let diagnoses = vec![diagnosis(Cause::Unknown, explanation, vec![collect])];
    Comparison { diagnoses, ..comparison(ResourceRole::Compared, SyncStatus::OutOfSync) }
}
