//! Compares one resource's target with a live object. It sees values only, and no places.

use std::{cell::RefCell, rc::Rc};

use driftlens_jq::Failure;
use driftlens_kube::{
    go::{self, UnknownFields},
    ownership::TypedValue,
    schema::{Kind, Origin},
    server::{Request, check_last_applied},
};
use driftlens_manifest::Value;
use driftlens_model::Strategy;

use super::{
    Misfit, is_masked, known_types, missing_defaults, missing_ownership, normalize,
    strategy::{self, MANAGER, Prediction},
    watched,
};
use crate::{
    erase::{ActiveRule, Run, Runner, erase, managers},
    read::{ResourceKind, TrackingMethod},
    release::{Behaviour, Release},
    support::identity::Identity,
    unknown::UnknownReason,
};

/// All that comparing a resource depends on, other than the live object and the strategy.
#[derive(PartialEq)]
pub(crate) struct DiffSetup {
    pub(crate) identity: Identity,
    pub(crate) kind: ResourceKind,
    pub(crate) target: Value,
    /// In the order in which they run.
    pub(crate) rules: Rc<[ActiveRule]>,
    pub(crate) release: Release,
    pub(crate) tracking: TrackingMethod,
    pub(super) known_type_fields: Value,
    pub(super) ignores_aggregated_roles: bool,
    /// `IncludeMutationWebhook=true`.
    pub(super) takes_whole_dry_run: bool,
}

pub(crate) struct Differ<'a> {
    pub(super) setup: &'a DiffSetup,
    rules: Rc<[ActiveRule]>,
    runner: &'a Runner,
    /// Objects and what [`Differ::remarshal`] made of them.
    remarshalled: Rc<RefCell<Vec<(Value, Value)>>>,
}

/// Target and live as a strategy gets them: after tracking and the manager rules.
pub(crate) struct Objects {
    pub(crate) target: Value,
    pub(crate) live: Value,
    /// The live object as the API server has it.
    pub(crate) stored: Value,
}

/// Why a rule's run leaves no verdict, if so.
pub(super) fn obstacle(rule: driftlens_model::RuleId, run: &Run) -> Option<UnknownReason> {
    match &run.failure {
        Some(stop @ (Failure::Limit(_) | Failure::Unsupported(_))) => {
            Some(UnknownReason::RuleStopped { rule, why: stop.to_string() })
        }
        _ => run.destroys_document().then_some(UnknownReason::WholeResourceErased(rule)),
    }
}

impl<'a> Differ<'a> {
    pub(crate) fn new(setup: &'a DiffSetup, runner: &'a Runner) -> Self {
        Self { setup, rules: setup.rules.clone(), runner, remarshalled: Rc::default() }
    }

    /// The same with Argo CD's built-in rules only.
    pub(super) fn without_rules(&self) -> Self {
        let rules = self.rules.iter().filter(|rule| rule.is_built_in).cloned().collect();
        Self { rules, remarshalled: self.remarshalled.clone(), ..*self }
    }

    pub(super) fn kind(&self) -> &Kind {
        &self.setup.kind.schema
    }

    /// Compares with a live object, which need not be the pasted one. If that has no managedFields, there is an answer
    /// only where it is the same whoever owns what.
    pub(crate) fn compare(&self, live: &Value, strategy: Strategy) -> Result<Prediction, UnknownReason> {
        let prediction = self.compare_as_is(live, strategy)?;
        let agrees = |live: Value| {
            self.compare_as_is(&live, strategy).is_ok_and(|other| other.is_synced == prediction.is_synced)
        };
        if !watched::as_watched(live, &self.setup.target).is_none_or(agrees) {
            return Err(UnknownReason::HiddenTrafficPolicy);
        }
        // What Argo CD owns can only make a difference, and what a trusted manager owns can only hide one.
        let other_live = if !prediction.is_synced {
            missing_ownership::owned_by_trusted_managers(live, self.kind(), &self.rules)
        } else if strategy != Strategy::ThreeWay {
            missing_ownership::owned_by_argocd(live, &self.remarshal(&self.setup.target), self.kind())
        } else {
            None
        };
        if other_live.is_none_or(agrees) {
            Ok(prediction)
        } else {
            Err(UnknownReason::NoManagedFields(self.setup.identity.clone()))
        }
    }

    fn compare_as_is(&self, live: &Value, strategy: Strategy) -> Result<Prediction, UnknownReason> {
        let target = &self.setup.target;
        let mut stored = live.clone();
        if !self.setup.release.has(Behaviour::ManagerRulesTolerateMisfits)
            && self.rules.iter().any(ActiveRule::is_manager)
        {
            for object in [live, target] {
                let checked = TypedValue::new(object, &self.kind().root).check();
                checked.map_err(|error| Misfit { error, object, kind: self.kind() }.fails_comparison(None))?;
            }
        }
        if strategy == Strategy::ThreeWay {
            check_last_applied(live)
                .map_err(|error| Misfit { error, object: live, kind: self.kind() }.in_three_way_diff())?;
        }
        if strategy == Strategy::ServerSide {
            let request =
                Request { object: target, live, kind: self.kind(), manager: MANAGER, unknown: UnknownFields::Drop };
            if let Some(error) = request.beyond_schema() {
                return Err(UnknownReason::BeyondSchema(error));
            }
            // A dry run comes back with all defaults. The cluster's object has them too, though a trimmed paste may not.
            stored = request.live_as_read();
        }
        let prediction = strategy::predict(strategy, &self.objects(&stored), self)?;
        let has_masked_values = self.setup.identity.is_secret() && (is_masked(live) || is_masked(target));
        if has_masked_values && !prediction.predicted["data"].entries().is_empty() {
            return Err(UnknownReason::MaskedSecret);
        }
        if strategy == Strategy::ServerSide { self.with_unseen_defaults(prediction, live) } else { Ok(prediction) }
    }

    /// A dry run comes back with a custom kind's defaults, which only its definition shows.
    fn with_unseen_defaults(&self, prediction: Prediction, live: &Value) -> Result<Prediction, UnknownReason> {
        match missing_defaults::restore(&prediction.live, &prediction.predicted, live, self.kind()) {
            Some(restored) if restored.is_certain => Ok(Prediction::new(prediction.live, restored.object)),
            Some(restored) if restored.object == prediction.live => {
                Err(UnknownReason::NoDefinition(self.setup.identity.clone().into()))
            }
            _ => Ok(prediction),
        }
    }

    pub(crate) fn objects(&self, stored: &Value) -> Objects {
        let target = &self.setup.target;
        let live = self.setup.tracking.migrated(stored, target);
        let [from_live, from_target] = managers::dropped(&self.rules, &live, target, &self.kind().root);
        Objects {
            target: managers::without(target, &from_target),
            live: managers::without(&live, &from_live),
            stored: stored.clone(),
        }
    }

    /// A built-in kind goes through its Go type, which respells quantities and drops zeros, and gains no field by that.
    /// With a field that the type lacks, it stays as it is.
    pub(super) fn remarshal(&self, object: &Value) -> Value {
        if self.kind().origin != Origin::Client {
            return object.clone();
        }
        let mut known = self.remarshalled.borrow_mut();
        if let Some((_, result)) = known.iter().find(|(other, _)| other.is(object)) {
            return result.clone();
        }
        let typed = go::round_trip(object, &self.kind().root, UnknownFields::Refuse);
        let result = typed.map_or_else(|_| object.clone(), |typed| go::within_outline(&typed, object));
        known.push((object.clone(), result.clone()));
        result
    }

    pub(super) fn normalize(&self, object: &Value) -> Value {
        normalize::normalize(object, &self.setup.identity, self.setup.ignores_aggregated_roles)
    }

    /// Pointers, jq and knownTypeFields.
    pub(crate) fn apply_rules(&self, object: &Value) -> Result<Value, UnknownReason> {
        let erasure = erase(object, &*self.rules, self.runner);
        if let Some(reason) = erasure.turns.iter().find_map(|turn| obstacle(turn.rule, &turn.run)) {
            return Err(reason);
        }
        Ok(known_types::normalize(&erasure.value, &self.setup.identity, self.setup.known_type_fields.items()))
    }
}
