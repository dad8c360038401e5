//! The likely causes of the fields in a diff, from the table of causes.

use driftlens_manifest::Value;
use driftlens_model::{CureKind, Diagnosis};

use super::fields::ChangedField;
use crate::{
    advice::{causes::SeenField, cures},
    support::identity::Identity,
};

/// `live` is as much of the live object as is shown.
pub(super) fn diagnoses(fields: &[ChangedField], resource: &Identity, live: &Value) -> Vec<Diagnosis> {
    let seen = |ChangedField { route, is_whole, live, desired, .. }: &ChangedField| SeenField {
        route: route.clone(),
        is_whole: *is_whole,
        live: live.clone(),
        desired: desired.clone(),
    };
    let mut all = cures::from_text(resource, live, &Vec::from_iter(fields.iter().map(seen)));
    for diagnosis in &mut all {
        diagnosis.fields = diagnosis.differences.iter().map(|index| fields[*index].label()).collect();
        // A rule selects by its kind, so there is none for a resource that is not named.
        if resource.kind.is_empty() {
            diagnosis.cures.retain(|cure| cure.kind != CureKind::IgnoreField);
        }
    }
    all
}
