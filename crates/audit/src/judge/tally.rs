//! What the judgements add up to. Adding tallies in the order of the files gives one result, however they were split.

use std::collections::{BTreeMap, BTreeSet};

use driftlens_model::{
    Edit, FindingCode, Purpose, RuleSource, RuleType, Selector, Severity,
    audit::{Level, Summary, Verdict},
};

use crate::{checkout::Location, find::Skip, manifests::Charts};

/// A rule, apart from its place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Written {
    /// Group, kind, name and namespace.
    selector: [String; 4],
    pub(crate) text: String,
    pub(crate) rule_type: RuleType,
    pub(crate) purpose: Purpose,
    pub(crate) source: RuleSource,
}

impl Written {
    pub(crate) fn new(rule: &driftlens_core::repository::JudgedRule) -> Self {
        let Selector { group, kind, name, namespace } = rule.selector.clone();
        Self {
            selector: [group, kind, name, namespace],
            text: rule.text.clone(),
            rule_type: rule.rule_type,
            purpose: rule.purpose,
            source: rule.source,
        }
    }

    pub(crate) fn selector(&self) -> Selector {
        let [group, kind, name, namespace] = self.selector.clone();
        Selector { group, kind, name, namespace }
    }
}

/// Why a rule has a verdict.
#[derive(Clone, Debug)]
pub(crate) struct Reason {
    pub(crate) code: Option<FindingCode>,
    pub(crate) message: String,
}

/// What one rule at one place came to in the apps that have it.
#[derive(Debug, Default)]
pub(crate) struct Evidence {
    /// Each verdict that it got in some app, with the first reason.
    pub(crate) verdicts: BTreeMap<Verdict, Reason>,
    /// Whether it erases something in some app.
    pub(crate) erases: bool,
    pub(crate) apps: BTreeSet<String>,
}

impl Evidence {
    pub(crate) fn add(&mut self, verdict: Verdict, reason: Reason) {
        self.verdicts.entry(verdict).or_insert(reason);
    }

    /// A rule is too broad if it is so in one app, and dead or redundant only if it is idle in all.
    pub(crate) fn verdict(&self) -> Option<(Verdict, &Reason)> {
        let order =
            [Verdict::Broken, Verdict::TooBroad, Verdict::Ok, Verdict::NeedsLive, Verdict::Redundant, Verdict::Dead];
        // A path that a manifest has is not impossible, whatever the schema says.
        let is_refuted = |verdict, reason: &Reason| {
            verdict == Verdict::Broken && self.erases && reason.code == Some(FindingCode::PathNotFound)
        };
        order.into_iter().find_map(|verdict| {
            self.verdicts.get(&verdict).filter(|reason| !is_refuted(verdict, reason)).map(|reason| (verdict, reason))
        })
    }
}

/// A finding at one place.
#[derive(Debug)]
pub(crate) struct Remark {
    pub(crate) severity: Severity,
    /// Where nothing is configured.
    pub(crate) level: Level,
    pub(crate) apps: BTreeSet<String>,
}

/// A fix that is safe if it works. Its places are in the document that was judged.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidate<'a> {
    pub(crate) code: FindingCode,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) location: Location<'a>,
    pub(crate) title: String,
    pub(crate) edits: Vec<Edit>,
}

#[derive(Default)]
pub(crate) struct Tally<'a> {
    pub(crate) summary: Summary,
    pub(crate) rules: BTreeMap<(Location<'a>, Written), Evidence>,
    /// By code, message and place.
    pub(crate) remarks: BTreeMap<(&'static str, String, Location<'a>), Remark>,
    pub(crate) skips: Vec<Skip<'a>>,
    pub(crate) rendered_charts: Charts,
    /// Every warning and error, also those behind a verdict. A fix must make them fewer.
    pub(crate) problems: BTreeSet<(FindingCode, Location<'a>)>,
    pub(crate) candidates: Vec<Candidate<'a>>,
}

impl<'a> Tally<'a> {
    pub(crate) fn remark(
        &mut self,
        key: (&'static str, String, Location<'a>),
        severity: Severity,
        level: Level,
        app: &str,
    ) {
        let remark = self.remarks.entry(key).or_insert(Remark { severity, level, apps: BTreeSet::new() });
        if !app.is_empty() {
            remark.apps.insert(app.into());
        }
    }

    /// What only fixes need is left behind.
    pub(crate) fn absorb(&mut self, later: Self) {
        self.summary.applications += later.summary.applications;
        self.summary.with_manifests += later.summary.with_manifests;
        self.summary.need_rendering += later.summary.need_rendering;
        self.summary.installations += later.summary.installations;
        for (key, evidence) in later.rules {
            let own = self.rules.entry(key).or_default();
            evidence.verdicts.into_iter().for_each(|(verdict, reason)| own.add(verdict, reason));
            own.erases |= evidence.erases;
            own.apps.extend(evidence.apps);
        }
        for (key, remark) in later.remarks {
            self.remarks.entry(key).or_insert(Remark { apps: BTreeSet::new(), ..remark }).apps.extend(remark.apps);
        }
        self.skips.extend(later.skips);
        self.rendered_charts.absorb(later.rendered_charts);
    }
}
