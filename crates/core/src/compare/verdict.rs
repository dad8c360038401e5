//! The comparison of a resource that both sides have, and which rules are behind each difference.

use std::{cell::OnceCell, rc::Rc};

use driftlens_kube::server::last_applied;
use driftlens_manifest::{Path, Value};
use driftlens_model::{Purpose, RuleId, Strategy, SyncStatus};

use super::{
    DiffSetup, Differ, differ,
    differences::{self, Change, ChangeIndex},
    strategy::Prediction,
};
use crate::{
    erase::{Erasures, Runner},
    support::{
        cache::{ByAddress, Fingerprint},
        route::Route,
    },
    unknown::UnknownReason,
};

/// All that a [`Verdict`] depends on.
#[derive(PartialEq)]
pub(crate) struct VerdictInput {
    pub(super) erasures: ByAddress<Erasures>,
    pub(super) setup: Rc<DiffSetup>,
    pub(super) live: Value,
    pub(super) strategy: Strategy,
    /// Why the rules as a whole give no answer.
    pub(super) failure: Option<UnknownReason>,
    /// Why there is none without them either.
    pub(super) doubt: Option<UnknownReason>,
}

impl Fingerprint for VerdictInput {
    fn fingerprint(&self) -> u64 {
        self.erasures.fingerprint()
    }
}

pub(crate) struct Verdict {
    pub(crate) with_rules: Result<Prediction, UnknownReason>,
    /// With Argo CD's built-in rules only.
    pub(crate) without_rules: Result<Prediction, UnknownReason>,
    /// Those that remain, then those that rules hide.
    pub(crate) differences: Vec<Difference>,
    /// The listed ones in words, once a report has had them. They have no places, since those move with every edit.
    pub(crate) described: OnceCell<Vec<driftlens_model::Difference>>,
    /// Whether live has a last-applied copy that can be read.
    pub(crate) has_last_applied: bool,
    /// Those of `differences` that are hidden.
    hidden: ChangeIndex,
}

pub(crate) struct Difference {
    pub(crate) change: Change,
    pub(crate) visibility: Visibility,
    /// The rules that hide it, or that make it.
    pub(crate) rules: Vec<RuleId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visibility {
    Remains,
    /// It is there only with the rules.
    MadeByRules,
    Hidden,
}

pub(crate) fn status(result: &Result<Prediction, UnknownReason>) -> SyncStatus {
    match result {
        Ok(prediction) if prediction.is_synced => SyncStatus::Synced,
        Ok(_) => SyncStatus::OutOfSync,
        Err(_) => SyncStatus::Unknown,
    }
}

impl Verdict {
    pub(super) fn new(input: &VerdictInput, runner: &Runner) -> Self {
        let erasures = &*input.erasures.0;
        let differ = Differ::new(&input.setup, runner);
        let mut without_rules = match &input.doubt {
            Some(doubt) => Err(doubt.clone()),
            None => differ.without_rules().compare(&input.live, input.strategy),
        };
        let mut with_rules = match input.failure.clone().or(input.doubt.clone()).or_else(|| stopped_rule(erasures)) {
            Some(reason) => Err(reason),
            None if input.setup.rules.iter().all(|rule| rule.is_built_in) => without_rules.clone(),
            None => differ.compare(&input.live, input.strategy),
        };
        let changes = |sides: &Prediction| differences::between(&sides.live, &sides.predicted);
        // With no verdict, what differs without the rules is still worth seeing.
        let (remaining, all) = match (&with_rules, &without_rules) {
            (Ok(with), Ok(without)) => (changes(with), changes(without)),
            (Ok(only), Err(_)) | (Err(_), Ok(only)) => (changes(only), changes(only)),
            (Err(_), Err(_)) => Default::default(),
        };
        with_rules.iter_mut().chain(&mut without_rules).for_each(Prediction::forget_defaults);
        let differences = attribute(remaining, all, &input.setup, erasures);
        let hidden =
            differences.iter().enumerate().filter(|(_, difference)| difference.visibility == Visibility::Hidden);
        let hidden = ChangeIndex::new(hidden.map(|(at, difference)| (at, &difference.change)));
        let has_last_applied = last_applied(&input.live).is_some();
        Self { with_rules, without_rules, differences, described: OnceCell::new(), hidden, has_last_applied }
    }

    /// The rules that keep a change out of the diff.
    pub(crate) fn hiding(&self, change: &Change) -> &[RuleId] {
        self.hidden.first_overlapping(change).map_or(&[], |at| &self.differences[at].rules)
    }
}

/// A rule that was stopped on a pasted side is not given its time again.
pub(super) fn stopped_rule(erasures: &Erasures) -> Option<UnknownReason> {
    let turns = erasures.live.iter().chain(&erasures.desired).flat_map(|side| &side.diff.turns);
    turns.filter(|turn| turn.run.is_unknown()).find_map(|turn| differ::obstacle(turn.rule, &turn.run))
}

fn attribute(remaining: Vec<Change>, all: Vec<Change>, setup: &DiffSetup, erasures: &Erasures) -> Vec<Difference> {
    if remaining.is_empty() && all.is_empty() {
        return Vec::new();
    }
    let erasers = Erasers::new(setup, erasures);
    let with_rules = ChangeIndex::new(remaining.iter().enumerate());
    let without_rules = ChangeIndex::new(all.iter().enumerate());
    let mut differences = Vec::new();
    for change in remaining {
        let rules = if without_rules.overlaps(&change) { Vec::new() } else { erasers.of(&change) };
        let visibility = if rules.is_empty() { Visibility::Remains } else { Visibility::MadeByRules };
        differences.push(Difference { change, visibility, rules });
    }
    for change in all.into_iter().filter(|change| !with_rules.overlaps(change)) {
        differences.push(Difference { rules: erasers.of(&change), change, visibility: Visibility::Hidden });
    }
    differences
}

/// Finds the user's rules that erase around a place.
pub(super) struct Erasers<'a> {
    rules: Vec<RuleId>,
    /// For each side its document, and what each rule erases or rewrites there, sorted.
    sides: Vec<(&'a Value, Vec<(&'a Path, RuleId)>)>,
}

impl<'a> Erasers<'a> {
    pub(super) fn new(setup: &DiffSetup, erasures: &'a Erasures) -> Self {
        let written = setup.rules.iter().filter(|rule| !rule.is_built_in && rule.purpose == Purpose::IgnoreDifferences);
        let rules = Vec::from_iter(written.map(|rule| rule.id));
        let mut sides = Vec::new();
        for side in erasures.live.iter().chain(&erasures.desired) {
            let mut paths = Vec::new();
            for (id, effect) in rules.iter().filter_map(|id| side.effects.get_key_value(id)) {
                paths.extend(effect.erases.iter().chain(&effect.in_turn.rewritten).map(|path| (path, *id)));
            }
            paths.sort();
            sides.push((&side.original, paths));
        }
        Self { rules, sides }
    }

    /// The rules that erase at, above or below a change, on either side. Failing that, the nearest ones around it.
    pub(super) fn of(&self, change: &Change) -> Vec<RuleId> {
        let hops = &change.route.0;
        let mut around = (0..=hops.len()).rev().map(|depth| self.touching(&Route(hops[..depth].to_vec())));
        // A rule can also act on the last-applied copy alone.
        around.find(|rules| !rules.is_empty()).unwrap_or_else(|| self.rules.clone())
    }

    fn touching(&self, route: &Route) -> Vec<RuleId> {
        let mut rules = Vec::new();
        for (document, erased) in &self.sides {
            let path = route.walk(document);
            for depth in 0..=path.len() {
                let start = &path[..depth];
                let takes_below = depth == route.0.len();
                let from_there = &erased[erased.partition_point(|(other, _)| other[..] < *start)..];
                let found = from_there
                    .iter()
                    .take_while(|(other, _)| if takes_below { other.starts_with(start) } else { other[..] == *start });
                rules.extend(found.map(|(_, rule)| *rule));
            }
        }
        rules.sort();
        rules.dedup();
        rules
    }
}
