//! Argo CD's three ways to predict what a sync would make of the live object, and how it picks one.

use driftlens_kube::{
    FieldError, LAST_APPLIED, defaults, go,
    ownership::{Ownership, TypedValue},
    patch::{self, Sides},
    schema::{Kind, Origin},
    server::last_applied,
};
use driftlens_manifest::Value;
use driftlens_model::Strategy;

use super::{Differ, Misfit, differ::Objects, dry_run};
use crate::{
    read::{
        annotations::{self, COMPARE_OPTIONS, SYNC_OPTIONS},
        settings::{Settings, parse_bool},
    },
    unknown::UnknownReason,
};

/// The field manager under which Argo CD writes.
pub(crate) const MANAGER: &str = "argocd-controller";

pub(crate) const SERVER_SIDE_APPLY: &str = "ServerSideApply=true";

/// The strategy, and the setting that chooses it.
///
/// A resource's `ServerSideApply=false` changes its apply and not its diff, and the controller's setting the reverse.
pub(crate) fn choose(settings: &Settings, target: &Value) -> (Strategy, &'static str) {
    let asks_for = |option| annotations::has(settings.application.metadata(), COMPARE_OPTIONS, option);
    let opts_out = asks_for("ServerSideDiff=false");
    let by_controller =
        settings.installation.parameter("controller.diff.server.side").and_then(|text| parse_bool(&text));
    if asks_for("ServerSideDiff=true") && !opts_out {
        (Strategy::ServerSide, "The Application's annotation has `ServerSideDiff=true`")
    } else if by_controller == Some(true) && !opts_out {
        (Strategy::ServerSide, "`controller.diff.server.side` is on")
    } else if settings.application.has_option(SERVER_SIDE_APPLY) {
        (Strategy::StructuredMerge, "The Application has the sync option `ServerSideApply=true`")
    } else if annotations::has(&target["metadata"], SYNC_OPTIONS, SERVER_SIDE_APPLY) {
        (Strategy::StructuredMerge, "The resource's annotation has `ServerSideApply=true`")
    } else {
        (Strategy::ThreeWay, "Nothing asks for another strategy")
    }
}

/// The two sides of Argo CD's diff.
#[derive(Clone, Debug)]
pub(crate) struct Prediction {
    pub(crate) live: Value,
    pub(crate) predicted: Value,
    /// Whether the sides are equal as Argo CD has them.
    pub(crate) is_synced: bool,
    /// The sides without their defaults, if Argo CD gives them any. Equal sides are spared theirs until they are shown.
    bare: Option<[Value; 2]>,
}

impl Prediction {
    pub(super) fn new(live: Value, predicted: Value) -> Self {
        Self { is_synced: live == predicted, live, predicted, bare: None }
    }

    /// Lets go of the defaults, which are a copy of most of each side. [`Prediction::shown`] makes them again.
    pub(crate) fn forget_defaults(&mut self) {
        if let Some([live, predicted]) = self.bare.clone() {
            self.live = live;
            self.predicted = predicted;
        }
    }

    /// Live and predicted as Argo CD shows them.
    pub(crate) fn shown(&self, kind: &Kind) -> [Value; 2] {
        let Some([live, predicted]) = &self.bare else { return [self.live.clone(), self.predicted.clone()] };
        let live = defaults::overlay(live, &kind.root);
        [live.clone(), if self.is_synced { live } else { defaults::overlay(predicted, &kind.root) }]
    }
}

pub(super) fn predict(strategy: Strategy, objects: &Objects, differ: &Differ<'_>) -> Result<Prediction, UnknownReason> {
    let kind = differ.kind();
    let [target, live] = [&objects.target, &objects.live].map(|object| differ.normalize(&differ.remarshal(object)));
    if strategy == Strategy::ServerSide {
        return dry_run::predict(&target, &live, &objects.stored, differ);
    }
    let target = differ.apply_rules(&target)?;
    let live = differ.apply_rules(&live)?;
    if strategy == Strategy::StructuredMerge {
        return structured_merge(&target, live, kind);
    }
    // The rules erase from the last-applied copy too. Without that copy, or if it is of no use, the diff is two-way.
    if let Some(applied) = last_applied(&live)
        && let Ok(three_way) = merge(&differ.apply_rules(&differ.normalize(&applied))?, &target, &live, kind)
    {
        return Ok(three_way);
    }
    merge(&target, &target, &live, kind).map_err(|error| Misfit { error, object: &target, kind }.in_three_way_diff())
}

fn without_namespace(object: &Value) -> Value {
    let object = object.without(&["metadata", "namespace"]);
    if object["metadata"]["annotations"].entries().is_empty() {
        object.without(&["metadata", "annotations"])
    } else {
        object
    }
}

/// CRDs and APIServices are not in the Go client, so they get JSON merge like custom kinds.
fn merge(applied: &Value, target: &Value, live: &Value, kind: &Kind) -> Result<Prediction, FieldError> {
    let applied = &without_namespace(applied);
    let wanted = &without_namespace(target);
    if kind.origin != Origin::Client || applied.get("kind").and(applied.get("apiVersion")).is_none() {
        // Only what was applied is compared, so a default inside a list is no difference.
        let predicted = patch::json_merge(Sides { applied, wanted, live }, &go::within_outline(live, applied));
        return Ok(Prediction::new(live.clone(), predicted));
    }
    // The API server adds to claim templates, which do not merge. Argo CD compares only what was applied of them.
    let claims = ["spec", "volumeClaimTemplates"];
    let [applied_claims, wanted_claims, live_claims] =
        [applied, wanted, live].map(|object| &object[claims[0]][claims[1]]);
    let keeps_claims = applied_claims.as_list().is_some()
        && live_claims.as_list().is_some()
        && *wanted_claims == go::within_outline(live_claims, applied_claims);
    let wanted = &if keeps_claims { wanted.with(&claims, live_claims.clone()) } else { wanted.clone() };
    let predicted = patch::strategic_merge(Sides { applied, wanted, live }, &kind.root)?;
    Ok(with_defaults(live, &predicted, kind))
}

fn with_defaults(live: &Value, predicted: &Value, kind: &Kind) -> Prediction {
    let mut prediction = Prediction::new(live.clone(), predicted.clone());
    if kind.origin != Origin::Client {
        return prediction;
    }
    if !prediction.is_synced {
        prediction = Prediction::new(defaults::overlay(live, &kind.root), defaults::overlay(predicted, &kind.root));
    }
    Prediction { bare: Some([live.clone(), predicted.clone()]), ..prediction }
}

fn structured_merge(target: &Value, live: Value, kind: &Kind) -> Result<Prediction, UnknownReason> {
    let root = &kind.root;
    TypedValue::new(&live, root)
        .check()
        .map_err(|error| Misfit { error, object: &live, kind }.in_structured_diff("live"))?;
    if kind.is_built_in()
        && let Some(version) = other_owned_version(&live, target)
    {
        let name = target["kind"].text();
        let own = target["apiVersion"].text().rsplit('/').next().unwrap_or_default();
        return Err(UnknownReason::OwnedInOtherVersion([format!("{own}.{name}"), format!("{version}.{name}")].into()));
    }
    let (merged, _) = Ownership::read(&live)
        .apply(&live, target, root, MANAGER)
        .map_err(|error| Misfit { error, object: target, kind }.in_structured_diff("config"))?;
    if merged == live {
        return Ok(Prediction::new(live, merged));
    }
    let [live, merged] = [live, merged].map(|object| object.without(&["metadata", "annotations", LAST_APPLIED]));
    Ok(with_defaults(&live, &merged, kind))
}

/// Another version of the same group, in which some manager wrote the object.
fn other_owned_version<'a>(live: &'a Value, target: &Value) -> Option<&'a str> {
    let (group, version) = target["apiVersion"].text().split_once('/')?;
    let records = live["metadata"]["managedFields"].items().iter();
    let mut versions = records.filter_map(|record| record["apiVersion"].text().split_once('/'));
    versions.find(|(own_group, own)| *own_group == group && *own != version).map(|(_, own)| own)
}
