//! Is it in sync? Argo CD's comparison of desired and live, once with the rules and once without.

pub(crate) mod assumptions;
mod cures;
pub(crate) mod differences;
pub(crate) mod explain;
mod known_types;
pub(crate) mod managers;
mod normalize;
pub(crate) mod report;
pub(crate) mod rows;
mod standing;
pub(crate) mod strategy;
mod tracking;

use std::rc::Rc;

use driftlens_kube::{go::UnknownFields, server::Request};
use driftlens_manifest::Value;
use driftlens_model::{Purpose, RuleId, RuleType, Standing, Strategy, SyncStatus};

pub(crate) use self::{
    cures::cures,
    normalize::Normalizer,
    standing::{Filter, standing},
    tracking::Tracking,
};
use self::{
    differences::Change,
    strategy::{Objects, Prediction},
};
use crate::{
    analysis::Analysis,
    erase::Runner,
    rules::Settings,
    subject::{Copy, Subject},
};

/// A prediction, or why there is none.
pub(crate) type Attempt = Result<Prediction, String>;

/// The comparison of a resource that both sides have.
pub(crate) struct Verdict {
    pub(crate) with_rules: Attempt,
    /// With Argo CD's built-in rules only.
    pub(crate) without_rules: Attempt,
    /// Those that remain, then those that rules hide.
    pub(crate) differences: Vec<Difference>,
}

pub(crate) struct Difference {
    pub(crate) change: Change,
    pub(crate) role: Role,
    /// The rules that hide it, or that make it.
    pub(crate) rules: Vec<RuleId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Remains,
    /// It is there only with the rules.
    MadeByRules,
    Hidden,
}

pub(crate) fn status(attempt: &Attempt) -> SyncStatus {
    match attempt {
        Ok(prediction) if prediction.is_synced => SyncStatus::Synced,
        Ok(_) => SyncStatus::OutOfSync,
        Err(_) => SyncStatus::Unknown,
    }
}

/// Argo CD's web UI shows each of a Secret's values as a row of plus signs.
pub(crate) fn is_masked(secret: &Value) -> bool {
    let values = secret["data"].entries().iter().chain(secret["stringData"].entries());
    values.map(|(_, value)| value.text()).any(|text| text.len() >= 8 && text.bytes().all(|byte| byte == b'+'))
}

impl Subject {
    pub(crate) fn normalizer<'a>(&'a self, settings: &'a Settings, with_rules: bool) -> Normalizer<'a> {
        let rules = settings
            .rules_for(Purpose::IgnoreDifferences, &self.identity)
            .filter(|rule| with_rules || rule.is_built_in());
        Normalizer {
            identity: &self.identity,
            kind: &self.kind,
            settings,
            rules: rules.collect(),
            remarshalled: Rc::default(),
        }
    }

    /// Target and a live object as the comparison gets them: after tracking and the manager rules.
    pub(crate) fn objects<'a>(&self, stored: &'a Value, normalizer: &Normalizer<'_>) -> Objects<'a> {
        let live = Tracking::new(normalizer.settings).live(stored, &self.target);
        let [from_live, from_target] =
            managers::dropped(normalizer.rules.iter().copied(), &live, &self.target, &self.kind.root);
        Objects {
            target: managers::without(&self.target, &from_target),
            live: managers::without(&live, &from_live),
            stored,
        }
    }

    /// Compares the target with a live object, which need not be the pasted one.
    pub(crate) fn compare(
        &self,
        live: &Value,
        strategy: Strategy,
        normalizer: &Normalizer<'_>,
        runner: &mut Runner,
    ) -> Attempt {
        // A dry run comes back with all defaults. The cluster's object has them too, though a trimmed paste may not.
        let request = Request {
            object: &self.target,
            live,
            kind: &self.kind,
            manager: strategy::MANAGER,
            unknown: UnknownFields::Drop,
        };
        if let Some(fault) = (strategy == Strategy::ServerSide).then(|| request.beyond_schema()).flatten() {
            return Err(assumptions::beyond_schema(&fault));
        }
        let stored = if strategy == Strategy::ServerSide { request.live_as_read() } else { live.clone() };
        let prediction = strategy::predict(strategy, &self.objects(&stored, normalizer), normalizer, runner)?;
        let is_secret = self.identity.is("", "Secret");
        if is_secret
            && [live, &self.target].into_iter().any(is_masked)
            && !prediction.predicted["data"].entries().is_empty()
        {
            return Err(
                "Argo CD's web UI has masked this Secret's values with plus signs, so they cannot be compared.".into(),
            );
        }
        let manager_rule = normalizer.rules.iter().find(|rule| rule.rule_type == RuleType::ManagedFieldsManager);
        match manager_rule.filter(|_| live["metadata"].get("managedFields").is_none() && !prediction.is_synced) {
            Some(rule) => Err(format!(
                "Rule {} needs the live object's managedFields. {}",
                rule.id,
                assumptions::GET_MANAGED_FIELDS
            )),
            None => Ok(prediction),
        }
    }
}

/// Nothing, unless the resource is compared.
pub(crate) fn verdict(analysis: &Analysis, subject: &Subject, runner: &mut Runner) -> Option<Verdict> {
    let live = &subject.live.as_ref().filter(|_| subject.standing == Standing::Compared)?.manifest.object;
    let (strategy, _) = strategy::choose(&analysis.settings, &subject.target);
    let without = subject.normalizer(&analysis.settings, false);
    let with =
        Normalizer { remarshalled: without.remarshalled.clone(), ..subject.normalizer(&analysis.settings, true) };
    let mut without_rules = subject.compare(live, strategy, &without, runner);
    let mut with_rules = match analysis.failure.clone() {
        Some(failure) => Err(failure),
        None if with.rules.len() == without.rules.len() => without_rules.clone(),
        None => subject.compare(live, strategy, &with, runner),
    };
    let changes =
        |attempt: &Attempt| attempt.as_ref().ok().map(|sides| differences::between(&sides.live, &sides.predicted));
    let (remaining, all) = (changes(&with_rules), changes(&without_rules));
    with_rules.iter_mut().chain(&mut without_rules).for_each(Prediction::forget_defaults);
    // With no verdict, what differs without the rules is still worth seeing.
    let (remaining, all) =
        (remaining.clone().or(all.clone()).unwrap_or_default(), all.or(remaining).unwrap_or_default());
    let erasing = |change: &Change| erasing(&analysis.settings, subject, change);
    let mut differences: Vec<_> = remaining
        .iter()
        .map(|change| {
            let is_new = !all.iter().any(|other| other.overlaps(change));
            let rules = if is_new { erasing(change) } else { Vec::new() };
            Difference {
                change: change.clone(),
                role: if rules.is_empty() { Role::Remains } else { Role::MadeByRules },
                rules,
            }
        })
        .collect();
    let hidden = all.into_iter().filter(|change| !remaining.iter().any(|other| other.overlaps(change)));
    differences.extend(hidden.map(|change| Difference { rules: erasing(&change), change, role: Role::Hidden }));
    Some(Verdict { with_rules, without_rules, differences })
}

/// The rules that erase at, above or below a change, on either side. Failing that, the nearest ones around it.
pub(crate) fn erasing(settings: &Settings, subject: &Subject, change: &Change) -> Vec<RuleId> {
    let touching = |depth: usize| {
        let route = crate::route::Route(change.route.0[..depth].to_vec());
        let of_copy = |copy: &Copy| {
            let (path, is_whole) = route.walk(&copy.manifest.value);
            let touches =
                |erased: &driftlens_manifest::Path| path.starts_with(erased) || (is_whole && erased.starts_with(&path));
            let effects = copy
                .effects
                .iter()
                .filter(|(id, _)| settings.rule(**id).is_for_diff() && !settings.rule(**id).is_built_in());
            effects
                .filter(|(_, effect)| effect.erases.iter().chain(&effect.rewrites).any(touches))
                .map(|(id, _)| *id)
                .collect::<Vec<_>>()
        };
        let mut rules: Vec<_> = subject.copies().flat_map(of_copy).collect();
        rules.sort();
        rules.dedup();
        rules
    };
    let nearest = (0..=change.route.0.len()).rev().map(touching).find(|rules| !rules.is_empty());
    // A rule can also act on the last-applied copy alone.
    let selecting = || {
        settings
            .rules_for(Purpose::IgnoreDifferences, &subject.identity)
            .filter(|rule| !rule.is_built_in())
            .map(|rule| rule.id)
            .collect()
    };
    nearest.unwrap_or_else(selecting)
}
