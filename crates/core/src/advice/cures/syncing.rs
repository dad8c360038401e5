//! The cures that are a sync, and the ways past one that is refused.

use driftlens_model::{CureKind, ResourceRole, SyncStatus};

use super::{
    forecast::Forecast,
    git,
    prescription::{Prescription, Setting},
    search::{CureSearch, DraftCure},
};
use crate::{
    compare::{differences::ChangeIndex, strategy::SERVER_SIDE_APPLY},
    read::annotations::{self, SYNC_OPTIONS},
    support::{
        identity::Identity,
        words::{code, list_with},
    },
    sync::{
        data_loss,
        options::{self, FORCE, REPLACE, RESPECT},
    },
};

/// Ways past a refusal, the mildest first: the resource's options, a title, a reason and a warning.
const PAST_REFUSAL: [(&[&str], &str, &str, Option<&str>); 4] = [
    (&[SERVER_SIDE_APPLY], "Apply it server-side", "A plain sync is refused, and a server-side apply is not.", None),
    (
        &["ServerSideApply=false"],
        "Sync it once client-side",
        "A server-side apply keeps a field that stands in the way, and a client-side one removes it.",
        Some("Take the annotation off again afterwards."),
    ),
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

impl CureSearch<'_> {
    /// A plain sync, or what it takes for one to deliver the change.
    pub(super) fn sync(&self) -> Option<DraftCure> {
        let app = self.bench.analysis.app();
        if let Some((mut draft, _)) = self.try_out(CureKind::Sync, "Sync", Prescription::default()) {
            draft.cure.snippet = self.sync_command(&[]);
            if self.case.recurs() {
                draft.cure.warning = self.reset_warning(self.bench.analysis.sync.writes[self.index].as_deref());
            } else if let Some(warning) = self.side_effect_on_controllers() {
                draft.warn(&warning);
            }
            return Some(draft);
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
        let mut draft = self.set(Setting::NoRespect)?;
        draft.cure.summary =
            "With that option a sync takes the whole list from the cluster, and so never delivers this.".into();
        Some(draft)
    }

    /// A sync writes the whole resource, and so also undoes what an autoscaler or the like has set in it.
    fn side_effect_on_controllers(&self) -> Option<String> {
        let written = self.bench.analysis.sync.writes[self.index].as_ref()?;
        let by_sync = ChangeIndex::new(written.changes.iter().enumerate());
        let of_controllers = self.cases.iter().filter(|other| other.recurs() && other.has_writer());
        let undone =
            Vec::from_iter(of_controllers.flat_map(|other| other.changes()).filter(|change| by_sync.overlaps(change)));
        if undone.is_empty() {
            return None;
        }
        let fields = list_with(&undone, |change| code(change.route.label()));
        Some(format!("On its own, the sync also overwrites {fields}. Cure that first."))
    }

    fn sync_command(&self, flags: &[&str]) -> String {
        let name = self.bench.analysis.app().settings.application.name().unwrap_or("APP");
        let words = ["argocd", "app", "sync", name].into_iter().chain(flags.iter().copied());
        shlex::try_join(words).map_or(String::new(), |command| command + "\n")
    }

    fn get_past_refusal(&self) -> Option<DraftCure> {
        let manifest = self.resource.desired.as_deref()?;
        let without_nulls = git::leave_out_nulls(manifest)
            .and_then(|change| self.in_git(CureKind::MendManifest, "Take out the empty fields", change));
        if let Some(mut draft) = without_nulls {
            draft.cure.summary =
                "The API server refuses null in these fields, and takes the manifest without them.".into();
            return Some(draft);
        }
        PAST_REFUSAL.into_iter().find_map(|(wanted, title, reason, warning)| {
            if wanted.contains(&REPLACE) && self.resource.live.is_none() {
                return None;
            }
            let own = annotations::values(&manifest.object["metadata"], SYNC_OPTIONS);
            let others = own.filter(|own| wanted.iter().all(|option| options::name(option) != options::name(own)));
            let text = Vec::from_iter(others.chain(wanted.iter().copied())).join(",");
            let mut draft = self.in_git(CureKind::Setting, title, git::annotate(manifest, SYNC_OPTIONS, &text)?)?;
            draft.cure.summary = reason.into();
            draft.cure.warning = warning.map(str::to_owned);
            if wanted.contains(&FORCE)
                && let Some(loss) = data_loss::of_deleting(self.resource)
            {
                draft.warn(&format!("That loses data. {loss}"));
                draft.loses_data = true;
            }
            Some(draft)
        })
    }

    pub(super) fn prune(&self) -> Option<DraftCure> {
        let setting = options::prune_setting(&self.bench.analysis.app().settings.application, self.resource);
        if self.resource.role != ResourceRole::Extraneous || setting == Some(options::PruneSetting::Never) {
            return None;
        }
        let mut draft = DraftCure::untried(CureKind::Sync, "Sync with pruning");
        let Identity { group, kind, namespace, name } = &self.resource.identity;
        let place = if namespace.is_empty() { name.clone() } else { format!("{namespace}/{name}") };
        draft.cure.snippet = self.sync_command(&["--prune", "--resource", &format!("{group}:{kind}:{place}")]);
        draft.cure.status = SyncStatus::Synced;
        draft.cure.verified = true;
        draft.cure.side_effects = "It deletes this resource.".into();
        if let Some(loss) = data_loss::of_deleting(self.resource) {
            draft.warn(&format!("That loses data. {loss}"));
            draft.loses_data = true;
        }
        Some(draft)
    }
}
