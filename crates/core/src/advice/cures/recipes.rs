//! Makes the cures that the table suggests for one case, and keeps those that work.

use std::collections::BTreeSet;

use driftlens_manifest::{Path, Value};
use driftlens_model::{ApplyMethod, Cause, CureKind, Strategy};

use super::{
    forecast::Forecast,
    git::{self, GitChange},
    prescription::{Prescription, Setting},
    search::{CureSearch, DraftCure},
    trial::Trial,
};
use crate::{
    advice::causes::table::{Recipe, Suggestion},
    compare::{Visibility, explain::preview},
    read::{Manifest, annotations::HOOK, settings::edit},
    support::{route::Route, sensitive, words::code},
    sync::Written,
};

impl CureSearch<'_> {
    /// The recommended one first.
    pub(super) fn drafts(&self) -> Vec<DraftCure> {
        let mut all = Vec::new();
        for suggestion in &self.case.entry.cures {
            let Some(mut draft) = self.follow(suggestion) else { continue };
            if draft.cure.summary.is_empty() {
                draft.cure.summary = reason(suggestion);
            }
            all.push(draft);
        }
        self.add_cures_for_immutable(&mut all);
        // A default has other cures, and one that is sure to work is better, unless it hides the field.
        if matches!(self.case.entry.cause, Cause::Default | Cause::Respelling) {
            all.sort_by_key(|draft| (draft.cure.kind == CureKind::IgnoreField, !draft.cure.verified));
        }
        // Deleting data to get past a refusal is never the recommendation.
        let is_drastic = |draft: &DraftCure| draft.loses_data && draft.cure.kind != CureKind::Sync;
        all.sort_by_key(is_drastic);
        if all.first().is_none_or(is_drastic) {
            all.insert(0, self.last_resort());
        }
        all
    }

    fn follow(&self, suggestion: &Suggestion) -> Option<DraftCure> {
        let routes = || self.case.changes().map(|change| &change.route);
        let manifest = self.resource.desired.as_deref();
        match suggestion.recipe {
            Recipe::Sync => self.sync(),
            Recipe::Prune => self.prune(),
            Recipe::LeaveOutOfGit => self.leave_out(git::leave_out(manifest?, routes())?),
            Recipe::DeclareInGit => {
                let change = git::declare(manifest?, self.case.changes().collect())
                    .filter(|change| !self.bench.has_secret(&change.snippet))?;
                self.in_git(CureKind::DeclareInGit, "Declare it in Git", change)
            }
            Recipe::MendManifest => self.mend(manifest?),
            Recipe::RemoveField => {
                self.in_git(CureKind::MendManifest, "Take the field out", git::leave_out(manifest?, routes())?)
            }
            Recipe::MakeHook => {
                self.in_git(CureKind::MendManifest, "Make it a hook", git::annotate(manifest?, HOOK, "Sync")?)
            }
            Recipe::RemoveTimeToLive => {
                let fields = ["ttlSecondsAfterFinished", "ttlStrategy"].map(|key| Path::of(&["spec", key]));
                let routes = fields.map(|path| Route::stable(&Value::Null, &path));
                self.in_git(
                    CureKind::LeaveOutOfGit,
                    "Take out the time to live",
                    git::leave_out(manifest?, routes.iter())?,
                )
            }
            Recipe::IgnoreField => self.ignore_field(),
            Recipe::TrustManager => self.trust_manager(),
            Recipe::RemoveRule => self.remove_rules(),
            Recipe::ServerSideDiff if self.compared().strategy == Strategy::ServerSide => None,
            Recipe::ServerSideDiff => self.set(Setting::ServerSideDiff),
            Recipe::ServerSideDiffWithWebhooks => self.diff_with_webhooks(),
            Recipe::IgnoreAggregatedRoles => self.set(Setting::IgnoreAggregatedRoles),
            Recipe::TrackByAnnotation => self.set(Setting::TrackByAnnotation),
            Recipe::Manual => Some(DraftCure::manual(suggestion)),
        }
    }

    fn try_in_git(&self, kind: CureKind, title: &str, change: GitChange) -> Option<(DraftCure, Option<Trial>)> {
        let (mut draft, trial) = self.try_out(kind, title, Prescription::in_git(change.edits))?;
        draft.cure.snippet = change.snippet;
        Some((draft, trial))
    }

    pub(super) fn in_git(&self, kind: CureKind, title: &str, change: GitChange) -> Option<DraftCure> {
        Some(self.try_in_git(kind, title, change)?.0)
    }

    fn mend(&self, manifest: &Manifest) -> Option<DraftCure> {
        let kind = self.bench.surroundings.kind_after_sync(self.resource);
        let mended = git::mend(manifest, self.case, &kind);
        if let Some(draft) = mended.and_then(|change| self.in_git(CureKind::MendManifest, "Mend the manifest", change))
        {
            return Some(draft);
        }
        let removal = git::leave_out(manifest, self.case.changes().map(|change| &change.route))?;
        let mut draft = self.in_git(CureKind::MendManifest, "Take the field out", removal)?;
        draft.cure.summary = "It does nothing where it is, and moving it to its right place is not enough.".into();
        draft.warn("If it was meant to take effect, move it by hand instead, together with whatever it depends on.");
        Some(draft)
    }

    /// Git's manifest must still do for a cluster that does not have the resource yet.
    fn leave_out(&self, change: GitChange) -> Option<DraftCure> {
        let (mut draft, trial) = self.try_in_git(CureKind::LeaveOutOfGit, "Leave it out of Git", change)?;
        let written = trial.as_ref().and_then(|trial| trial.after.sync.writes[trial.index].as_deref());
        let was_valid = || self.bench.analysis.sync.writes[self.index].as_ref().is_some_and(|old| old.is_valid_alone());
        if written.is_some_and(|written| !written.is_valid_alone()) && was_valid() {
            return None;
        }
        let warning = self.reset_warning(written);
        let is_replaced = written.is_some_and(|written| written.options().method == ApplyMethod::Replace);
        let is_reset_by_every_sync = is_replaced || self.is_in_custom_list();
        if self.case.has_writer() && is_reset_by_every_sync && (warning.is_some() || !draft.cure.verified) {
            return None;
        }
        if let Some(warning) = warning {
            draft.warn(&warning);
        }
        if let Some(summary) = self.critical_fields_in_git() {
            draft.warn(&format!("Argo CD would no longer notice a change to {summary}."));
        }
        Some(draft)
    }

    /// The critical fields among those that Git sets and someone else writes, for a sentence.
    fn critical_fields_in_git(&self) -> Option<String> {
        if !self.case.has_writer() {
            return None;
        }
        let manifest = &self.resource.desired.as_ref()?.value;
        let paths = self.case.changes().filter_map(|change| change.route.path_in(manifest));
        sensitive::summary(&Vec::from_iter(
            paths.flat_map(|path| sensitive::critical(&self.resource.identity, manifest, &path)),
        ))
    }

    /// Whether a sync takes away what the writer has put there, as sentences.
    pub(super) fn reset_warning(&self, written: Option<&Written>) -> Option<String> {
        if !self.case.has_writer() {
            return None;
        }
        let written = written?;
        let reset = written.changes.iter().find(|change| self.own.overlaps(change))?;
        let field = code(reset.route.label());
        let what = match (&reset.old, &reset.new) {
            (Some(old), Some(new)) if old.as_i64().and(new.as_i64()).is_some() => {
                format!("resets {field} from {} to {}", code(preview(reset, old)), code(preview(reset, new)))
            }
            (_, Some(_)) => format!("resets {field}"),
            (_, None) => format!("removes {field}"),
        };
        let way_around = if written.options().method == ApplyMethod::ClientSide {
            " To avoid that, first take it out of the last-applied copy too, with `kubectl apply edit-last-applied`."
        } else {
            ""
        };
        Some(format!("The first sync {what}, until it is written again.{way_around}"))
    }

    pub(super) fn set(&self, setting: Setting) -> Option<DraftCure> {
        let (draft, _) = self.try_out(setting.kind(), setting.title(), Prescription::setting(setting))?;
        Some(self.with_words_of(setting, draft))
    }

    fn with_words_of(&self, setting: Setting, mut draft: DraftCure) -> DraftCure {
        draft.cure.snippet = setting.snippet();
        draft.remark(setting.reach());
        if setting.kind() == CureKind::ServerSideDiff
            && self.bench.analysis.app().settings.application.generated().is_some()
        {
            draft.remark("It goes into the template, and so reaches every Application of the ApplicationSet.");
        }
        draft
    }

    /// No webhook is simulated, so all that is run is whether the options take effect and the dry run passes.
    fn diff_with_webhooks(&self) -> Option<DraftCure> {
        let setting = Setting::ServerSideDiffWithWebhooks;
        let prescription = Prescription::setting(setting);
        let trial = self.bench.run(self.resource, &prescription).ok()?;
        let failure = trial.compared().verdict.as_ref()?.with_rules.as_ref().err();
        if trial.edits.is_empty()
            || trial.compared().strategy != Strategy::ServerSide
            || failure.is_some_and(|reason| !reason.is_lack_of_input())
        {
            return None;
        }
        let mut draft = DraftCure { prescription, ..DraftCure::untried(setting.kind(), setting.title()) };
        draft.cure.edits = trial.edits;
        Some(self.with_words_of(setting, draft))
    }

    fn remove_rules(&self) -> Option<DraftCure> {
        let settings = &self.bench.analysis.app().settings;
        let differences =
            self.case.differences.iter().filter_map(|at| self.compared().verdict.as_ref()?.differences.get(*at));
        let made = differences.filter(|difference| difference.visibility == Visibility::MadeByRules);
        let ids = BTreeSet::from_iter(made.flat_map(|difference| &difference.rules));
        let rules = Vec::from_iter(ids.into_iter().map(|id| settings.rule(*id)));
        let rule_edits = rules.iter().map(|rule| edit::remove(rule, settings)).collect::<Option<_>>()?;
        let prescription = Prescription { rule_edits, ..Prescription::default() };
        let (mut draft, _) = self.try_out(CureKind::Setting, "Take the rule out", prescription)?;
        draft.cure.snippet = rules.iter().map(|rule| format!("# remove {}\n", rule.text.replace('\n', " "))).collect();
        draft.remark("What the rule hides in other resources then shows again.");
        Some(draft)
    }

    /// Where nothing that the table suggests works.
    fn last_resort(&self) -> DraftCure {
        let (title, summary) = match self.plain_sync() {
            Forecast::Fails(reason) => ("Mend what makes the sync fail", reason.clone()),
            _ => (
                "Bring Git and the cluster together by hand",
                "Neither a sync nor any narrow rule makes this difference go.".into(),
            ),
        };
        let mut draft = DraftCure::untried(CureKind::Manual, title);
        draft.cure.summary = summary;
        draft
    }
}

/// Why a suggested cure helps, as a sentence.
pub(super) fn reason(suggestion: &Suggestion) -> String {
    let usual = match suggestion.recipe {
        Recipe::TrustManager => "This also covers the fields that the same manager comes to write later.",
        Recipe::LeaveOutOfGit => "If it is meant to be gone, Git should not have it either.",
        _ => "The difference stays, and Argo CD no longer reports it.",
    };
    suggestion.why.as_deref().unwrap_or(usual).into()
}
