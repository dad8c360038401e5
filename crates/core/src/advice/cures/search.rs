//! One case of one resource, and the judgement of whether a cure works for it.

use std::{cell::OnceCell, collections::BTreeSet};

use driftlens_model::{Cure, CureKind, SyncStatus};

use super::{
    forecast::Forecast,
    prescription::Prescription,
    trial::{Bench, Trial, TrialError},
};
use crate::{
    advice::causes::{Case, table::Suggestion},
    compare::{
        ComparedResource, Visibility,
        differences::{Change, ChangeIndex},
    },
    erase::Runner,
    read::AppResource,
};

/// A cure, with what is needed to merge it with others.
#[derive(Clone)]
pub(super) struct DraftCure {
    pub(super) cure: Cure,
    pub(super) prescription: Prescription,
    pub(super) loses_data: bool,
    /// Whether its rules are harmless on another resource of the kind.
    pub(super) suits_whole_kind: bool,
}

impl DraftCure {
    pub(super) fn untried(kind: CureKind, title: &str) -> Self {
        let cure = Cure {
            kind,
            title: title.into(),
            summary: String::new(),
            snippet: String::new(),
            edits: Vec::new(),
            status: SyncStatus::Unknown,
            verified: false,
            side_effects: String::new(),
            warning: None,
        };
        Self { cure, prescription: Prescription::default(), loses_data: false, suits_whole_kind: false }
    }

    pub(super) fn manual(suggestion: &Suggestion) -> Self {
        let mut draft = Self::untried(CureKind::Manual, suggestion.title.as_deref().unwrap_or_default());
        draft.cure.snippet = suggestion.snippet.clone();
        draft
    }

    pub(super) fn remark(&mut self, sentence: &str) {
        add_sentence(&mut self.cure.side_effects, sentence);
    }

    /// Puts a sentence before its other side effects.
    pub(super) fn lead_with(&mut self, sentence: &str) {
        self.cure.side_effects = format!("{sentence} {}", self.cure.side_effects).trim_end().into();
    }

    pub(super) fn warn(&mut self, sentence: &str) {
        add_sentence(self.cure.warning.get_or_insert_default(), sentence);
    }
}

fn add_sentence(text: &mut String, sentence: &str) {
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(sentence);
}

/// The differences that Argo CD shows for a resource, if it has a verdict on it.
pub(super) fn shown_changes(compared: &ComparedResource) -> Option<Vec<&Change>> {
    let verdict = compared.verdict.as_ref().filter(|verdict| verdict.with_rules.is_ok())?;
    let shown = verdict.differences.iter().filter(|difference| difference.visibility != Visibility::Hidden);
    Some(shown.map(|difference| &difference.change).collect())
}

pub(super) struct CureSearch<'a> {
    pub(super) bench: Bench<'a>,
    pub(super) runner: &'a Runner,
    pub(super) index: usize,
    pub(super) resource: &'a AppResource,
    /// All of the resource's.
    pub(super) cases: &'a [Case],
    pub(super) case: &'a Case,
    pub(super) own: ChangeIndex,
    plain_sync: OnceCell<Forecast>,
}

impl<'a> CureSearch<'a> {
    pub(super) fn new(bench: Bench<'a>, runner: &'a Runner, index: usize, cases: &'a [Case], case: &'a Case) -> Self {
        let resource = &bench.analysis.app().resources[index];
        let own = ChangeIndex::new(case.changes().enumerate());
        Self { bench, runner, index, resource, cases, case, own, plain_sync: OnceCell::new() }
    }

    pub(super) fn compared(&self) -> &'a ComparedResource {
        &self.bench.analysis.compared.resources[self.index]
    }

    /// Whether a field of the case is inside a list of a custom kind, which is most often written as one value.
    pub(super) fn is_in_custom_list(&self) -> bool {
        let crosses_list = |change: &Change| change.route.0.iter().any(|hop| hop.key().is_none());
        !self.resource.kind.schema.is_built_in() && self.case.changes().any(crosses_list)
    }

    /// What comes of a sync with nothing changed.
    pub(super) fn plain_sync(&self) -> &Forecast {
        self.plain_sync.get_or_init(|| Forecast::of(self.bench.analysis, self.index, self.cases, self.runner))
    }

    pub(super) fn forecast(&self, trial: &Trial) -> Forecast {
        Forecast::of(&trial.after, trial.index, self.cases, self.runner)
    }

    /// The cure, unless it was run and does not work. A plain sync, and what could not be run, have no trial.
    pub(super) fn try_out(
        &self,
        kind: CureKind,
        title: &str,
        prescription: Prescription,
    ) -> Option<(DraftCure, Option<Trial>)> {
        let mut draft = DraftCure::untried(kind, title);
        if kind == CureKind::Sync {
            return self.judge(self.plain_sync(), None, &mut draft).then_some((draft, None));
        }
        let result = self.bench.run(self.resource, &prescription);
        draft.prescription = prescription;
        match result {
            Ok(trial) => {
                draft.cure.edits = trial.edits.clone();
                let works = !trial.edits.is_empty() && self.judge(&self.forecast(&trial), Some(&trial), &mut draft);
                works.then_some((draft, Some(trial)))
            }
            Err(TrialError::NotRun(edits)) => {
                draft.cure.edits = edits;
                Some((draft, None))
            }
            Err(TrialError::Broken) => None,
        }
    }

    /// Says whether the cure can be offered, and notes its result on it.
    fn judge(&self, forecast: &Forecast, trial: Option<&Trial>, draft: &mut DraftCure) -> bool {
        let at_once = trial.and_then(|trial| shown_changes(trial.compared()));
        let is_cured_at_once = at_once.map(|changes| self.is_cured(&changes));
        let works = match forecast {
            // What a plain sync brings to light is not its doing.
            Forecast::Compared(changes) if trial.is_none() => !changes.iter().any(|change| self.own.overlaps(change)),
            Forecast::Compared(changes) => self.is_cured(&Vec::from_iter(changes)),
            Forecast::NoStatus => true,
            Forecast::Extraneous => false,
            // Another of the resource's causes may be what makes the sync fail.
            Forecast::Fails(reason) => {
                draft.warn(&format!("The sync still fails. {reason}"));
                !self.case.fields.is_empty()
                    && is_cured_at_once == Some(true)
                    && matches!(self.plain_sync(), Forecast::Fails(_))
            }
            Forecast::Unknown(reason) => {
                draft.remark(&format!("What comes of it could not be worked out. {reason}"));
                let needs_no_sync = !matches!(draft.cure.kind, CureKind::Sync | CureKind::LeaveOutOfGit);
                let is_hopeless = draft.cure.kind == CureKind::Sync && self.case.recurs();
                return !(is_hopeless || (needs_no_sync && is_cured_at_once == Some(false)));
            }
        };
        if matches!(forecast, Forecast::Compared(changes) if !changes.is_empty()) {
            draft.remark("The resource's other differences remain.");
        }
        draft.cure.status = forecast.status();
        draft.cure.verified = true;
        works
    }

    /// Whether none of these changes is the case's own, and none is new.
    fn is_cured(&self, left: &[&Change]) -> bool {
        if left.iter().any(|change| self.own.overlaps(change)) {
            return false;
        }
        let Some(before) = shown_changes(self.compared()) else { return true };
        // A list item can go by its position before a sync, and by its key afterwards.
        let keys = |change: &Change| Vec::from_iter(change.route.0.iter().map(|hop| hop.key().map(str::to_owned)));
        let known = BTreeSet::from_iter(before.iter().map(|change| keys(change)));
        let before = ChangeIndex::new(before.into_iter().enumerate());
        left.iter().all(|change| before.overlaps(change) || known.contains(&keys(change)))
    }
}
