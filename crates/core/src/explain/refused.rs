//! A sync is no cure for a field that cannot change. The API server's own validation says which those are.

use driftlens_kube::{
    go::UnknownFields,
    server::Request,
    validation::{Cause as Violated, Refusal},
};
use driftlens_manifest::{Path, Step, Value};
use driftlens_model::{CureKind, Diagnosis};

use super::{diff, errors::known_cure, fields::ChangedField};
use crate::{
    compare::strategy::MANAGER,
    read::{Kinds, printed::known_errors},
    support::{identity::Identity, route::Route, words::code},
};

/// Each field costs a write.
const MOST_TRIED: usize = 50;

/// The resource that a diff is about, as far as it is known.
pub(super) struct ShownResource<'a> {
    pub(super) identity: &'a Identity,
    /// Whether it has `immutable: true`.
    pub(super) is_frozen: bool,
    pub(super) kinds: &'a Kinds,
}

/// Where a sync is recommended and would be refused, puts the cures for that refusal in its place.
pub(super) fn replace_syncs(diagnoses: &mut [Diagnosis], fields: &[ChangedField], resource: &ShownResource<'_>) {
    // Argo CD's default sync recreates a binding whose role changes.
    if resource.identity.kind.is_empty() || resource.identity.group == "rbac.authorization.k8s.io" {
        return;
    }
    let has_sync = |diagnosis: &Diagnosis| diagnosis.cures.iter().any(|cure| cure.kind == CureKind::Sync);
    let to_sync = diagnoses.iter().filter(|diagnosis| has_sync(diagnosis)).flat_map(|diagnosis| &diagnosis.differences);
    let mut certain = None;
    let mut possible = None;
    for field in to_sync.take(MOST_TRIED).map(|index| &fields[*index]) {
        let routes = if field.is_whole { std::slice::from_ref(&field.route) } else { &field.candidates[..] };
        let refused = Vec::from_iter(routes.iter().filter_map(|route| Some((route, resource.refusal(route, field)?))));
        let Some((route, refusal)) = refused.first() else { continue };
        if refused.len() == routes.len() {
            certain = Some((field.label(), refusal.to_string()));
            break;
        }
        possible.get_or_insert_with(|| route.label());
    }
    for diagnosis in diagnoses.iter_mut() {
        let Some(at) = diagnosis.cures.iter().position(|cure| cure.kind == CureKind::Sync) else { continue };
        if let Some((field, refusal)) = &certain {
            diagnosis.explanation +=
                &format!(" A sync is refused, since {} cannot change once it is live.", code(field));
            let cures = known_errors::find(refusal).into_iter().flat_map(|known| &known.cures);
            diagnosis.cures.splice(at..=at, cures.map(known_cure));
        } else if let Some(field) = &possible {
            let warning = format!("If the hunk is in {}, which cannot change, the sync is refused.", code(field));
            diagnosis.cures[at].warning = Some(warning);
        }
    }
}

impl ShownResource<'_> {
    /// What the API server says to an update of this one field, if that is immutable.
    fn refusal(&self, route: &Route, field: &ChangedField) -> Option<Refusal> {
        let path = Path(route.0.iter().map(|hop| hop.key().map_or(Step::Index(0), Step::from)).collect());
        let is_withheld = field.live.is_some() && field.live == field.desired;
        let [live, desired] = if is_withheld || (self.identity.is_secret() && path.first()?.key() == Some("data")) {
            ["YQ==", "Yg=="].map(|stand_in| self.with(&path, Some(&stand_in.into())))
        } else {
            [&field.live, &field.desired].map(|value| self.with(&path, value.as_ref()))
        };
        let kind = self.kinds.of(&live, &Value::Null).schema;
        let request =
            Request { object: &desired, live: &live, kind: &kind, manager: MANAGER, unknown: UnknownFields::Drop };
        let mut refusal = request.replace().ok()?.refusal?;
        let overlaps = |other: &Path| path.starts_with(other) || other.starts_with(&path);
        refusal
            .violations
            .retain(|violation| violation.cause == Violated::Immutable && violation.paths.iter().any(overlaps));
        (!refusal.violations.is_empty()).then_some(refusal)
    }

    /// An object that has this one field, or all above it.
    fn with(&self, path: &Path, value: Option<&Value>) -> Value {
        let wrap = |inner: Option<Value>, step: &Step| match step {
            Step::Key(key) => Some(Value::from_iter(inner.map(|inner| (key.clone(), inner)))),
            Step::Index(_) => Some(Value::from(Vec::from_iter(inner))),
        };
        let object = path.iter().rev().fold(value.cloned(), wrap).unwrap_or_default();
        let object = object
            .with(&["apiVersion"], diff::api_version(self.identity))
            .with(&["kind"], &*self.identity.kind)
            .with(&["metadata", "name"], &*self.identity.name);
        if self.is_frozen && object.get("immutable").is_none() { object.with(&["immutable"], true) } else { object }
    }
}
