//! The cures that add an ignore rule. None may hide a critical field beyond its aim, nor hold back a release.

use driftlens_kube::ownership::{Ownership, TypedValue};
use driftlens_manifest::{Path, Step, Value};
use driftlens_model::{Cause, CureKind, RuleSource};

use super::{
    forecast::Forecast,
    patient::{Patient, Treatment, shown_changes},
    prescription::{Prescription, Setting},
    rules::{self, Candidate},
    trial::Trial,
};
use crate::{
    advice::new_rule::selector_for,
    compare::differences::{Change, ChangeIndex},
    erase::ErasedSide,
    read::settings::edit::{self, ListEnd, NewEntry},
    support::{
        route::{Route, RuleText},
        sensitive,
        words::{code, count, list_with},
    },
    sync::options::RESPECT,
};

/// The nodes that a trial's rules erase from one side, and that were not erased before.
fn newly_erased<'a>(before: Option<ErasedSide<'_>>, after: Option<ErasedSide<'a>>) -> Vec<&'a Path> {
    let (Some(before), Some(after)) = (before, after) else { return Vec::new() };
    after.erasure.diff.removed.iter().filter(|path| !path.is_within(&before.erasure.diff.removed)).collect()
}

impl Patient<'_> {
    pub(super) fn ignore_field(&self) -> Option<Treatment> {
        let mut candidates = rules::candidates(self.case);
        candidates.retain(|candidate| {
            !candidate.rules.iter().any(|rule| rule.text.contains('"') && self.bench.has_secret(&rule.text))
        });
        candidates.iter().find_map(|candidate| self.ignore(candidate))
    }

    fn ignore(&self, candidate: &Candidate) -> Option<Treatment> {
        let (mut treatment, trial) = self.add_rules(CureKind::IgnoreField, "Ignore the field", &candidate.rules)?;
        let before = &self.compared().erased;
        let after = &trial.compared().erased;
        let in_live = newly_erased(before.live(), after.live());
        let in_git = newly_erased(before.desired(), after.desired());
        let is_only_items = in_git.is_empty() && in_live.iter().all(|path| matches!(path.last(), Some(Step::Index(_))));
        let mut critical = Vec::new();
        for (manifest, paths) in [(&self.resource.live, &in_live), (&self.resource.desired, &in_git)] {
            let value = &manifest.as_ref()?.value;
            critical.extend(paths.iter().flat_map(|path| sensitive::critical(&self.resource.identity, value, path)));
        }
        let texts = list_with(&candidate.rules, |rule| code(&rule.text));
        if is_only_items {
            treatment.cure.title = "Ignore what is added".into();
            treatment.remark(&format!("It hides each item that {texts} picks, whoever adds or changes it."));
        } else {
            treatment.remark(&format!("It hides every later change to {texts}, by anyone, also in Git."));
        }
        if let Some(summary) = sensitive::summary(&critical) {
            // Only evidence of who writes this very field or item is a reason to stop watching it.
            let is_single = |path: &&Path| self.resource.live_object().at(path).is_some_and(Value::is_scalar);
            let is_small = in_live.iter().all(is_single) || (in_git.is_empty() && !self.resource.identity.is_secret());
            let is_aimed = (self.case.entry.names_fields() && is_small)
                || (is_only_items && self.case.entry.cause != Cause::Unknown);
            if !candidate.is_exact || !is_aimed {
                return None;
            }
            treatment.warn(&format!("Argo CD would no longer notice a change to {summary}."));
        }
        treatment.suits_whole_kind = is_only_items && critical.is_empty();
        Some(self.with_respect_if_needed(treatment, &trial))
    }

    pub(super) fn trust_manager(&self) -> Option<Treatment> {
        let manager = self.case.writer.as_deref()?;
        let live = self.resource.live_object();
        let all = TypedValue::new(live, &self.resource.kind.schema.root).paths(&Ownership::read(live).of(manager));
        if all.iter().any(|path| !sensitive::critical(&self.resource.identity, live, path).is_empty()) {
            return None;
        }
        let title = format!("Trust the manager {}", code(manager));
        let (mut treatment, trial) = self.add_rules(CureKind::TrustManager, &title, &[RuleText::manager(manager)])?;
        let owned = Vec::from_iter(all.iter().filter(|path| path.first().and_then(Step::key) != Some("status")));
        treatment.remark(&format!(
            "It hides whatever {} changes, now or later. It owns {} today: {}.",
            code(manager),
            count(owned.len(), "field"),
            list_with(&owned, |path| code(Route::stable(live, path).label()))
        ));
        Some(self.with_respect_if_needed(treatment, &trial))
    }

    /// The rules must make the case's differences go at once, and no other's. They go after the others, or before them
    /// where one of those takes away what they select by.
    fn add_rules(&self, kind: CureKind, title: &str, rules: &[RuleText]) -> Option<(Treatment, Trial)> {
        let identity = &self.resource.identity;
        let settings = &self.bench.analysis.app().settings;
        let entry = NewEntry {
            selector: selector_for(identity, self.bench.surroundings),
            rules: rules.iter().map(|rule| (rule.clone(), rules::reason(self.case))).collect(),
        };
        let has_rules = settings
            .rules
            .iter()
            .any(|rule| rule.entry.source == RuleSource::Application && rule.entry.selects(identity));
        let ends = if has_rules { &[ListEnd::Last, ListEnd::First][..] } else { &[ListEnd::Last] };
        ends.iter().find_map(|end| {
            let prescription =
                Prescription { entries: vec![entry.clone()], entries_go: *end, ..Prescription::default() };
            let (mut treatment, trial) = self.try_out(kind, title, prescription)?;
            let trial = trial?;
            let shown = ChangeIndex::new(shown_changes(trial.compared())?.into_iter().enumerate());
            if self.case.changes().any(|own| shown.overlaps(own))
                || !self.to_deliver().all(|other| shown.overlaps(other))
            {
                return None;
            }
            treatment.cure.snippet = edit::entries_snippet(&treatment.prescription.entries, settings);
            if let Some(reach) = settings.application.why_edits_reach_all() {
                treatment.remark(&reach);
            }
            Some((treatment, trial))
        })
    }

    /// The resource's other differences that a sync is to put right.
    fn to_deliver(&self) -> impl Iterator<Item = &Change> {
        let others = self.cases.iter().filter(|other| !other.recurs() && !std::ptr::eq(*other, self.case));
        others.flat_map(|other| other.changes()).filter(|change| !self.own.overlaps(change))
    }

    fn is_undone(&self, trial: &Trial) -> bool {
        let written = trial.after.sync.writes[trial.index].as_ref();
        written.is_some_and(|written| written.changes.iter().any(|change| self.own.overlaps(change)))
    }

    /// A rule only changes the diff. Where a sync would still undo the writer's work, it needs the option too.
    fn with_respect_if_needed(&self, mut treatment: Treatment, trial: &Trial) -> Treatment {
        if !self.has_writer() || !self.is_undone(trial) {
            return treatment;
        }
        let prescription = Prescription { settings: vec![Setting::Respect], ..treatment.prescription.clone() };
        let is_on = self.bench.analysis.app().settings.application.has_option(RESPECT);
        let respected = if is_on { None } else { self.bench.run(self.resource, &prescription).ok() };
        let Some(respected) = respected.filter(|respected| !self.is_undone(respected)) else {
            treatment.warn("Each sync still undoes the live value, until it is written again. `RespectIgnoreDifferences` does not prevent that here.");
            return treatment;
        };
        let forecast = self.forecast(&respected);
        let delivers = |left: &[Change]| {
            let left = ChangeIndex::new(left.iter().enumerate());
            !self.to_deliver().any(|change| left.overlaps(change))
        };
        if !matches!(&forecast, Forecast::Compared(left) if delivers(left)) {
            treatment.warn(
                "Each sync still undoes the live value. `RespectIgnoreDifferences` would prevent that, but would also hold back the other changes to this resource.",
            );
            return treatment;
        }
        if self.is_in_custom_list() {
            treatment.warn("In a custom resource the option keeps the whole live list, so a later change to that list in Git can be lost.");
        }
        treatment.cure.snippet += &Setting::Respect.snippet();
        treatment.remark(Setting::Respect.reach());
        treatment.cure.status = forecast.status();
        treatment.cure.edits = respected.edits;
        Treatment { prescription, ..treatment }
    }
}
