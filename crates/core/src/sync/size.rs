//! The cures for a last-applied copy that does not fit into the annotations.

use driftlens_model::{ANNOTATION_LIMIT, ApplyMethod, Cure, Edit, SyncStatus};

use super::known_options;
use crate::{
    Engine,
    analysis::Analysis,
    compare::strategy::SERVER_SIDE_APPLY,
    options::{self, SYNC_OPTIONS},
    subject::Subject,
};

/// Adds `ServerSideApply=true` to the resource's own sync options.
pub(crate) fn annotation_edit(subject: &Subject) -> Option<Edit> {
    let others = options::values(&subject.target["metadata"], SYNC_OPTIONS)
        .filter(|option| known_options::name(option) != "ServerSideApply");
    options::annotate(
        &subject.desired.as_ref()?.manifest.node,
        SYNC_OPTIONS,
        &Vec::from_iter(others.chain([SERVER_SIDE_APPLY])).join(","),
    )
}

/// The narrowest first. Each is offered only if the resource then fits.
pub(super) fn cures(analysis: &Analysis, index: usize, engine: &mut Engine) -> Vec<Cure> {
    let subject = &analysis.resources[index];
    let mut status_with = |edits: &[Edit]| {
        let variant = analysis.scenario.edited(edits);
        let (after, _) = engine.try_out(variant.clone());
        let subject = after.resources.get(index)?;
        let written = subject.written.as_ref().filter(|written| {
            written.way.method == ApplyMethod::ServerSide && written.annotation_bytes <= ANNOTATION_LIMIT
        })?;
        let next = super::report::next_status(&after, subject, written, &mut engine.runner);
        Some(next.unwrap_or(SyncStatus::Unknown))
    };
    let (on_resource, on_application) =
        (Vec::from_iter(annotation_edit(subject)), known_options::set(analysis, SERVER_SIDE_APPLY, true));
    let (kind, annotation) = (&subject.identity.kind, format!("{SYNC_OPTIONS}: {SERVER_SIDE_APPLY}"));
    let quoted_kind = driftlens_manifest::scalar_to_yaml(&kind.as_str().into());
    let kustomize = format!(
        "patches:\n- target:\n    kind: {quoted_kind}\n  patch: |\n    apiVersion: {}\n    kind: {quoted_kind}\n    metadata:\n      name: any\n      annotations:\n        {annotation}\n",
        driftlens_manifest::scalar_to_yaml(&subject.target["apiVersion"])
    );
    let (own_status, app_status) = (status_with(&on_resource), status_with(&on_application));
    let cure = |title: String, snippet: String, edits: Vec<Edit>, status: Option<SyncStatus>, reach: &str| {
        let side_effects = format!(
            "It also changes how {reach} compared: from the three-way diff to the structured-merge diff, which can show differences that were not there before."
        );
        Some(Cure { title, snippet, edits, status: status?, side_effects })
    };
    let option = format!("syncPolicy:\n  syncOptions:\n  - {SERVER_SIDE_APPLY}\n");
    let (title, snippet) = match known_options::patch(analysis, SERVER_SIDE_APPLY, true) {
        Some((_, snippet)) => ("Set the option on this Application alone, with a templatePatch", snippet),
        None if analysis.settings.application.generated().is_some() => {
            ("Set the option on every Application, in the template", option)
        }
        None => ("Set the option on the Application", option),
    };
    let cures = [
        cure(
            "Annotate this resource".into(),
            format!("metadata:\n  annotations:\n    {annotation}\n"),
            on_resource,
            own_status,
            "this resource is",
        ),
        cure(format!("Patch every {kind} with kustomize"), kustomize, Vec::new(), own_status, "each of them is"),
        cure(title.into(), snippet, on_application, app_status, "all its resources are"),
    ];
    cures.into_iter().flatten().collect()
}
