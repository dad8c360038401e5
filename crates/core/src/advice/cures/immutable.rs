//! The cures for a change in Git that the live object cannot take.

use driftlens_kube::validation::{Cause as Violated, Refusal};
use driftlens_manifest::Path;
use driftlens_model::CureKind;

use super::{
    git,
    search::{CureSearch, DraftCure},
};
use crate::{compare::differences::Change, read::printed::known_errors};

const SELECTOR: [&str; 2] = ["spec", "selector"];
const POD_LABELS: [&str; 4] = ["spec", "template", "metadata", "labels"];

impl CureSearch<'_> {
    /// Adds the ways that delete no pods. They come first for a selector, which mostly changes by accident, and for a
    /// StatefulSet. Elsewhere the change is likely the release, as with a Job's image.
    pub(super) fn add_cures_for_immutable(&self, drafts: &mut Vec<DraftCure>) {
        let written = self.bench.analysis.sync.writes[self.index].as_deref();
        let Some(refusal) = written.and_then(|written| written.refusal()) else { return };
        let fixed = fixed_paths(refusal);
        let is_declared = drafts.first().is_some_and(|first| first.cure.kind == CureKind::DeclareInGit);
        if fixed.is_empty() || self.case.recurs() || is_declared {
            return;
        }
        let is_selector = fixed.contains(&&Path::of(&SELECTOR));
        let mut gentle = Vec::from_iter(self.put_back(&fixed, is_selector));
        let known = known_errors::find(&refusal.to_string()).into_iter().flat_map(|known| &known.cures);
        for known in known.filter(|known| known.kind == CureKind::Manual) {
            let mut draft = DraftCure::untried(CureKind::Manual, &known.title);
            draft.cure.summary = known.summary.clone();
            draft.cure.snippet = known.snippet.clone();
            gentle.push(draft);
        }
        let at = if is_selector || self.resource.identity.kind == "StatefulSet" { 0 } else { drafts.len() };
        drafts.splice(at..at, gentle);
    }

    fn put_back(&self, fixed: &[&Path], is_selector: bool) -> Option<DraftCure> {
        let manifest = self.resource.desired.as_deref()?;
        let live = self.resource.live_object();
        let selected_by = &live["spec"]["selector"]["matchLabels"];
        let must_go_back = |change: &&Change| {
            let paths = [live, &manifest.value].map(|object| change.route.path_in(object));
            paths.iter().flatten().any(|path| {
                let label = path.strip_prefix(&Path::of(&POD_LABELS)[..]).and_then(|rest| rest.first()?.key());
                let is_selected_label = is_selector && label.is_some_and(|label| selected_by.get(label).is_some());
                is_selected_label || fixed.iter().any(|field| path.starts_with(field))
            })
        };
        let to_deliver = self.cases.iter().filter(|case| !case.recurs()).flat_map(|case| case.changes());
        let change = git::declare(manifest, to_deliver.filter(must_go_back).collect())?;
        if self.bench.has_secret(&change.snippet) {
            return None;
        }
        let title = if is_selector { "Put the selector back in Git" } else { "Put the live value back in Git" };
        let mut draft = self.in_git(CureKind::MendManifest, title, change)?;
        draft.cure.summary = if is_selector {
            "A selector cannot change. With the old one the sync goes through, and the pods can still get new labels."
        } else {
            "The field cannot change. With the old value the sync goes through, and nothing is deleted."
        }
        .into();
        Some(draft)
    }
}

fn fixed_paths(refusal: &Refusal) -> Vec<&Path> {
    let immutable = refusal.violations.iter().filter(|violation| violation.cause == Violated::Immutable);
    immutable.flat_map(|violation| &violation.paths).collect()
}
