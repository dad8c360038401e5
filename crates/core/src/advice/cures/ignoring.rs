//! The cures that add an ignore rule. None may hide a critical field beyond its aim, nor hold back a release.

use driftlens_kube::ownership::{Ownership, TypedValue};
use driftlens_manifest::{Path, Step};
use driftlens_model::{Action, Cause, CureKind, RuleSource};

use super::{
    forecast::Forecast,
    prescription::{Prescription, Setting},
    rules::{self, Candidate},
    search::{CureSearch, DraftCure, shown_changes},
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
};

const STILL_UNDONE: &str = "Each sync still undoes the live value, until it is written again.";

/// The nodes that a trial's rules erase from one side, and that were not erased before.
fn newly_erased<'a>(before: Option<ErasedSide<'_>>, after: Option<ErasedSide<'a>>) -> Vec<&'a Path> {
    let (Some(before), Some(after)) = (before, after) else { return Vec::new() };
    after.erasure.diff.removed.iter().filter(|path| !path.is_within(&before.erasure.diff.removed)).collect()
}

impl CureSearch<'_> {
    pub(super) fn ignore_field(&self) -> Option<DraftCure> {
        let mut candidates = rules::candidates(self.case);
        candidates.retain(|candidate| {
            !candidate.rules.iter().any(|rule| rule.text.contains('"') && self.bench.has_secret(&rule.text))
        });
        candidates.iter().find_map(|candidate| self.ignore(candidate))
    }

    fn ignore(&self, candidate: &Candidate) -> Option<DraftCure> {
        let (mut draft, trial) = self.add_rules(CureKind::IgnoreField, "Ignore the field", &candidate.rules)?;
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
            draft.cure.title = "Ignore what is added".into();
            draft.lead_with(&format!("It hides each item that {texts} picks, whoever adds or changes it."));
        } else {
            draft.lead_with(&format!("It hides every later change to {texts}, by anyone, also in Git."));
        }
        if !candidate.is_exact || (!is_only_items && self.case.fields.iter().any(|field| !field.added.is_empty())) {
            draft.cure.summary = "No narrower rule makes the difference go, so this one hides the whole field.".into();
        }
        if let Some(summary) = sensitive::summary(&critical) {
            // An item that is known to be injected is the one critical thing worth hiding, since Git cannot have it.
            if !candidate.is_exact || !is_only_items || self.case.entry.cause == Cause::Unknown {
                return None;
            }
            draft.warn(&format!("Argo CD would no longer notice a change to {summary}."));
            if candidate.rules.iter().any(|rule| rule.text.contains("select(.image")) {
                draft.warn("Only an image from another repository would still show.");
            }
        }
        draft.suits_whole_kind = is_only_items && critical.is_empty();
        Some(draft)
    }

    pub(super) fn trust_manager(&self) -> Option<DraftCure> {
        let manager = self.case.writer.as_deref()?;
        let live = self.resource.live_object();
        let all = TypedValue::new(live, &self.resource.kind.schema.root).paths(&Ownership::read(live).of(manager));
        if all.iter().any(|path| !sensitive::critical(&self.resource.identity, live, path).is_empty()) {
            return None;
        }
        let title = format!("Trust the manager {}", code(manager));
        let (mut draft, _) = self.add_rules(CureKind::TrustManager, &title, &[RuleText::manager(manager)])?;
        let owned = Vec::from_iter(all.iter().filter(|path| path.first().and_then(Step::key) != Some("status")));
        draft.lead_with(&format!(
            "It hides whatever {} changes, now or later. It owns {} today: {}.",
            code(manager),
            count(owned.len(), "field"),
            list_with(&owned, |path| code(Route::stable(live, path).label()))
        ));
        Some(draft)
    }

    /// The rules must make the case's differences go at once, and no other's. They go after the others, or before them
    /// where one of those takes away what they select by.
    fn add_rules(&self, kind: CureKind, title: &str, rules: &[RuleText]) -> Option<(DraftCure, Trial)> {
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
            let (draft, trial) = self.try_out(kind, title, prescription)?;
            let trial = trial?;
            let shown = ChangeIndex::new(shown_changes(trial.compared())?.into_iter().enumerate());
            if self.case.changes().any(|own| shown.overlaps(own))
                || !self.to_deliver().all(|other| shown.overlaps(other))
            {
                return None;
            }
            let mut draft = self.with_respect_if_needed(draft, &trial);
            draft.cure.snippet.insert_str(0, &edit::entries_snippet(&draft.prescription.entries, settings));
            if let Some(reach) = settings.application.why_edits_reach_all() {
                draft.remark(&reach);
            }
            Some((draft, trial))
        })
    }

    /// The resource's other differences that a sync is to put right.
    fn to_deliver(&self) -> impl Iterator<Item = &Change> {
        let others = self.cases.iter().filter(|other| !other.recurs() && !std::ptr::eq(*other, self.case));
        others.flat_map(|other| other.changes()).filter(|change| !self.own.overlaps(change))
    }

    /// Whether the sync writes over the live value, or is refused, as it is where that value cannot go back.
    fn is_undone(&self, trial: &Trial) -> bool {
        trial.after.sync.writes[trial.index].as_ref().is_some_and(|written| {
            written.action == Action::Fail || written.changes.iter().any(|change| self.own.overlaps(change))
        })
    }

    /// A rule only changes the diff. Where a sync would still undo the writer's work, it needs the option too.
    fn with_respect_if_needed(&self, mut draft: DraftCure, trial: &Trial) -> DraftCure {
        if !self.case.has_writer() || !self.is_undone(trial) {
            return draft;
        }
        let prescription = Prescription { settings: vec![Setting::Respect], ..draft.prescription.clone() };
        let (mut respecting, trial) = match self.try_out(draft.cure.kind, &draft.cure.title, prescription) {
            Some((respecting, Some(trial))) if !self.is_undone(&trial) => (respecting, trial),
            _ if draft.cure.warning.is_some() => return draft,
            _ => {
                draft.warn(&format!("{STILL_UNDONE} `RespectIgnoreDifferences` does not prevent that here."));
                return draft;
            }
        };
        let delivers = |left: &[Change]| {
            let left = ChangeIndex::new(left.iter().enumerate());
            !self.to_deliver().any(|change| left.overlaps(change))
        };
        if !matches!(self.forecast(&trial), Forecast::Compared(left) if delivers(&left)) {
            draft.warn(&format!(
                "{STILL_UNDONE} `RespectIgnoreDifferences` would prevent that, but could also hold back other changes to this resource."
            ));
            return draft;
        }
        if self.is_in_custom_list() {
            respecting.warn(
                "In a custom resource the option keeps the whole live list, so a later change to that list in Git can be lost.",
            );
        }
        respecting.cure.snippet = Setting::Respect.snippet();
        respecting.remark(Setting::Respect.reach());
        respecting
    }
}
