//! The cures for a last-applied copy that does not fit into the annotations.

use driftlens_manifest::scalar_to_yaml;
use driftlens_model::{ANNOTATION_LIMIT, ApplyMethod, Cure, CureKind, Edit, SyncStatus};

use super::Trials;
use crate::{
    checks::Analysis,
    compare::strategy::SERVER_SIDE_APPLY,
    erase::Runner,
    read::{AppResource, annotations::SYNC_OPTIONS, settings::Application},
    sync::{next_status, options},
};

const SUMMARY: &str = "Server-side apply keeps no last-applied copy, so the annotations fit.";

/// The narrowest first. Each is offered only if the resource then fits.
pub(crate) fn cures(analysis: &Analysis, index: usize, trials: &dyn Trials, runner: &Runner) -> Vec<Cure> {
    let app = analysis.app();
    let resource = &app.resources[index];
    let status_after = |edits: &[Edit]| {
        let after = trials.analyse_edited(analysis, edits);
        let written = after.sync.writes.get(index)?.as_ref()?;
        let fits = written.options().method == ApplyMethod::ServerSide && written.annotation_bytes <= ANNOTATION_LIMIT;
        fits.then(|| next_status(&after.compared, index, written, runner).unwrap_or(SyncStatus::Unknown))
    };
    let side_effects = |reach: &str| {
        format!(
            "It also changes how {reach} compared: from the three-way diff to the structured-merge diff, which can show differences that were not there before."
        )
    };
    let mut cures = Vec::new();
    let edits = Vec::from_iter(options::annotate(resource, SERVER_SIDE_APPLY));
    if let Some(status) = status_after(&edits) {
        let snippet = format!("metadata:\n  annotations:\n    {SYNC_OPTIONS}: {SERVER_SIDE_APPLY}\n");
        cures.push(Cure {
            kind: CureKind::Setting,
            summary: SUMMARY.into(),
            verified: true,
            warning: None,
            title: "Annotate this resource".into(),
            snippet,
            edits,
            status,
            side_effects: side_effects("this resource is"),
        });
        let title = format!("Patch every {} with kustomize", resource.identity.kind);
        cures.push(Cure {
            kind: CureKind::Setting,
            summary: SUMMARY.into(),
            verified: true,
            warning: None,
            title,
            snippet: kustomize_patch(resource),
            edits: Vec::new(),
            status,
            side_effects: side_effects("each of them is"),
        });
    }
    let edits = options::set(app, SERVER_SIDE_APPLY, true);
    if let Some(status) = status_after(&edits) {
        let (title, snippet) = option_on_application(&app.settings.application);
        cures.push(Cure {
            kind: CureKind::Setting,
            summary: SUMMARY.into(),
            verified: true,
            warning: None,
            title: title.into(),
            snippet,
            edits,
            status,
            side_effects: side_effects("all its resources are"),
        });
    }
    cures
}

/// The title and the snippet for the sync option, which depend on whether an ApplicationSet makes the Application.
fn option_on_application(application: &Application) -> (&'static str, String) {
    let option = format!("syncPolicy:\n  syncOptions:\n  - {SERVER_SIDE_APPLY}\n");
    match options::patch(application, SERVER_SIDE_APPLY, true) {
        Some((_, snippet)) => ("Set the option on this Application alone, with a templatePatch", snippet),
        None if application.generated().is_some() => ("Set the option on every Application, in the template", option),
        None => ("Set the option on the Application", option),
    }
}

fn kustomize_patch(resource: &AppResource) -> String {
    let [version, kind] = ["apiVersion", "kind"].map(|key| scalar_to_yaml(&resource.target[key]));
    format!(
        "patches:
- target:
    kind: {kind}
  patch: |
    apiVersion: {version}
    kind: {kind}
    metadata:
      name: any
      annotations:
        {SYNC_OPTIONS}: {SERVER_SIDE_APPLY}
"
    )
}
