//! Makes the cures that the table suggests for one case, and keeps those that work.

use std::collections::BTreeSet;

use driftlens_manifest::{Path, Value, to_yaml};
use driftlens_model::{ApplyMethod, Cause, CureKind, ResourceRole, Strategy, SyncStatus};

use super::{
    forecast::Forecast,
    git::{self, GitChange},
    patient::{Patient, Treatment},
    prescription::{Prescription, Setting},
    trial::Trial,
};
use crate::{
    advice::causes::table::{Recipe, Suggestion},
    compare::{Visibility, explain::preview, strategy::SERVER_SIDE_APPLY},
    read::{
        Manifest,
        annotations::{self, HOOK, SYNC_OPTIONS},
        settings::edit,
    },
    support::{identity::Identity, route::Route, words::code},
    sync::{
        Written, data_loss,
        options::{self, FORCE, REPLACE, RESPECT},
    },
};

/// Ways past a refusal, the mildest first: the resource's options, a title, a reason and a warning.
const PAST_REFUSAL: [(&[&str], &str, &str, Option<&str>); 3] = [
    (&[SERVER_SIDE_APPLY], "Apply it server-side", "A plain sync is refused, and a server-side apply is not.", None),
    (
        &[REPLACE],
        "Sync it once with `Replace=true`",
        "A plain sync is refused, and one that replaces the whole object is not.",
        Some("A replace drops all that others have added. Take the annotation off again afterwards."),
    ),
    (
        &[REPLACE, FORCE],
        "Delete it and create it anew",
        "The change cannot be made to the object that is there.",
        Some("It is gone for a moment, and again at each sync until the annotation is taken off."),
    ),
];

impl Patient<'_> {
    /// The recommended one first.
    pub(super) fn treatments(&self) -> Vec<Treatment> {
        let mut all = Vec::new();
        for suggestion in &self.case.entry.cures {
            let Some(mut treatment) = self.follow(suggestion) else { continue };
            if treatment.cure.summary.is_empty() {
                treatment.cure.summary = reason(suggestion);
            }
            all.push(treatment);
        }
        // A default has other cures, and one that is sure to work is better.
        if matches!(self.case.entry.cause, Cause::Default | Cause::Respelling) {
            all.sort_by_key(|treatment| !treatment.cure.verified);
        }
        if all.is_empty() {
            all.push(self.last_resort());
        }
        all
    }

    fn follow(&self, suggestion: &Suggestion) -> Option<Treatment> {
        let routes = || self.case.changes().map(|change| &change.route);
        let manifest = self.resource.desired.as_deref();
        match suggestion.recipe {
            Recipe::Sync => self.sync(),
            Recipe::Prune => self.prune(),
            Recipe::LeaveOutOfGit => self.leave_out(git::leave_out(manifest?, routes())?),
            Recipe::DeclareInGit => {
                let change =
                    git::declare(manifest?, self.case).filter(|change| !self.bench.has_secret(&change.snippet))?;
                self.in_git(CureKind::DeclareInGit, "Declare it in Git", change)
            }
            Recipe::MendManifest => {
                let kind = self.bench.surroundings.kind_after_sync(self.resource);
                let mend = |change| self.in_git(CureKind::MendManifest, "Mend the manifest", change);
                git::mend(manifest?, self.case, &kind)
                    .and_then(mend)
                    .or_else(|| mend(git::leave_out(manifest?, routes())?))
            }
            Recipe::RemoveField => {
                self.in_git(CureKind::MendManifest, "Take the field out", git::leave_out(manifest?, routes())?)
            }
            Recipe::MakeHook => {
                self.in_git(CureKind::MendManifest, "Make it a hook", annotated(manifest?, HOOK, "Sync")?)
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
            Recipe::Manual => Some(Treatment::manual(suggestion)),
        }
    }

    fn sync(&self) -> Option<Treatment> {
        let app = self.bench.analysis.app();
        if let Some((mut treatment, _)) = self.try_out(CureKind::Sync, "Sync", Prescription::default()) {
            treatment.cure.snippet = self.sync_command(&[]);
            if self.case.recurs() {
                treatment.cure.warning = self.reset_warning(self.bench.analysis.sync.writes[self.index].as_deref());
            }
            return Some(treatment);
        }
        if self.case.recurs() {
            return None;
        }
        if matches!(self.plain_sync(), Forecast::Fails(_)) {
            return self.get_past_refusal();
        }
        if !app.settings.application.has_option(RESPECT) {
            return None;
        }
        let mut treatment = self.set(Setting::NoRespect)?;
        treatment.cure.summary =
            "With that option a sync takes the whole list from the cluster, and so never delivers this.".into();
        Some(treatment)
    }

    fn sync_command(&self, flags: &[&str]) -> String {
        let name = self.bench.analysis.app().settings.application.name().unwrap_or("APP");
        let words = ["argocd", "app", "sync", name].into_iter().chain(flags.iter().copied());
        shlex::try_join(words).map_or(String::new(), |command| command + "\n")
    }

    fn get_past_refusal(&self) -> Option<Treatment> {
        let manifest = self.resource.desired.as_deref()?;
        PAST_REFUSAL.into_iter().find_map(|(wanted, title, reason, warning)| {
            let own = annotations::values(&manifest.object["metadata"], SYNC_OPTIONS);
            let others = own.filter(|own| wanted.iter().all(|option| options::name(option) != options::name(own)));
            let text = Vec::from_iter(others.chain(wanted.iter().copied())).join(",");
            let mut treatment = self.in_git(CureKind::Setting, title, annotated(manifest, SYNC_OPTIONS, &text)?)?;
            treatment.cure.summary = reason.into();
            treatment.cure.warning = warning.map(str::to_owned);
            if wanted.contains(&FORCE)
                && let Some(loss) = data_loss::of_deleting(self.resource)
            {
                treatment.warn(&format!("That loses data. {loss}"));
                treatment.loses_data = true;
            }
            Some(treatment)
        })
    }

    fn prune(&self) -> Option<Treatment> {
        let setting = options::prune_setting(&self.bench.analysis.app().settings.application, self.resource);
        if self.resource.role != ResourceRole::Extraneous || setting == Some(options::PruneSetting::Never) {
            return None;
        }
        let mut treatment = Treatment::untried(CureKind::Sync, "Sync with pruning");
        let Identity { group, kind, namespace, name } = &self.resource.identity;
        let place = if namespace.is_empty() { name.clone() } else { format!("{namespace}/{name}") };
        treatment.cure.snippet = self.sync_command(&["--prune", "--resource", &format!("{group}:{kind}:{place}")]);
        treatment.cure.status = SyncStatus::Synced;
        treatment.cure.verified = true;
        treatment.cure.side_effects = "It deletes this resource.".into();
        if let Some(loss) = data_loss::of_deleting(self.resource) {
            treatment.warn(&format!("That loses data. {loss}"));
            treatment.loses_data = true;
        }
        Some(treatment)
    }

    fn try_in_git(&self, kind: CureKind, title: &str, change: GitChange) -> Option<(Treatment, Option<Trial>)> {
        let (mut treatment, trial) = self.try_out(kind, title, Prescription::in_git(change.edits))?;
        treatment.cure.snippet = change.snippet;
        Some((treatment, trial))
    }

    fn in_git(&self, kind: CureKind, title: &str, change: GitChange) -> Option<Treatment> {
        Some(self.try_in_git(kind, title, change)?.0)
    }

    /// Git's manifest must still do for a cluster that does not have the resource yet.
    fn leave_out(&self, change: GitChange) -> Option<Treatment> {
        let (mut treatment, trial) = self.try_in_git(CureKind::LeaveOutOfGit, "Leave it out of Git", change)?;
        let written = trial.as_ref().and_then(|trial| trial.after.sync.writes[trial.index].as_deref());
        let was_valid = || self.bench.analysis.sync.writes[self.index].as_ref().is_some_and(|old| old.is_valid_alone());
        if written.is_some_and(|written| !written.is_valid_alone()) && was_valid() {
            return None;
        }
        let warning = self.reset_warning(written);
        // Such a list is written whole by every sync, not only by the first.
        if self.has_writer() && self.is_in_custom_list() && (warning.is_some() || !treatment.cure.verified) {
            return None;
        }
        if let Some(warning) = warning {
            treatment.warn(&warning);
        }
        Some(treatment)
    }

    /// Whether a sync takes away what the writer has put there, as sentences.
    fn reset_warning(&self, written: Option<&Written>) -> Option<String> {
        if !self.has_writer() {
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

    fn set(&self, setting: Setting) -> Option<Treatment> {
        let (treatment, _) = self.try_out(setting.kind(), setting.title(), Prescription::setting(setting))?;
        Some(self.with_words_of(setting, treatment))
    }

    fn with_words_of(&self, setting: Setting, mut treatment: Treatment) -> Treatment {
        treatment.cure.snippet = setting.snippet();
        treatment.remark(setting.reach());
        if setting.kind() == CureKind::ServerSideDiff
            && self.bench.analysis.app().settings.application.generated().is_some()
        {
            treatment.remark("It goes into the template, and so reaches every Application of the ApplicationSet.");
        }
        treatment
    }

    /// No webhook is simulated, so all that is run is whether the options take effect and the dry run passes.
    fn diff_with_webhooks(&self) -> Option<Treatment> {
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
        let mut treatment = Treatment { prescription, ..Treatment::untried(setting.kind(), setting.title()) };
        treatment.cure.edits = trial.edits;
        Some(self.with_words_of(setting, treatment))
    }

    fn remove_rules(&self) -> Option<Treatment> {
        let settings = &self.bench.analysis.app().settings;
        let differences =
            self.case.differences.iter().filter_map(|at| self.compared().verdict.as_ref()?.differences.get(*at));
        let made = differences.filter(|difference| difference.visibility == Visibility::MadeByRules);
        let ids = BTreeSet::from_iter(made.flat_map(|difference| &difference.rules));
        let rules = Vec::from_iter(ids.into_iter().map(|id| settings.rule(*id)));
        let rule_edits = rules.iter().map(|rule| edit::remove(rule, settings)).collect::<Option<_>>()?;
        let prescription = Prescription { rule_edits, ..Prescription::default() };
        let (mut treatment, _) = self.try_out(CureKind::Setting, "Take the rule out", prescription)?;
        treatment.cure.snippet =
            rules.iter().map(|rule| format!("# remove {}\n", rule.text.replace('\n', " "))).collect();
        treatment.remark("What the rule hides in other resources then shows again.");
        Some(treatment)
    }

    /// Where nothing that the table suggests works.
    fn last_resort(&self) -> Treatment {
        let (title, summary) = match self.plain_sync() {
            Forecast::Fails(reason) => ("Mend what makes the sync fail", reason.clone()),
            _ => (
                "Bring Git and the cluster together by hand",
                "Neither a sync nor any narrow rule makes this difference go.".into(),
            ),
        };
        let mut treatment = Treatment::untried(CureKind::Manual, title);
        treatment.cure.summary = summary;
        treatment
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

fn annotated(manifest: &Manifest, key: &str, text: &str) -> Option<GitChange> {
    let edit = annotations::annotate(&manifest.node, key, text)?;
    let snippet = to_yaml(&Value::Null.with(&["metadata", "annotations", key], text));
    Some(GitChange { edits: vec![edit], snippet })
}
