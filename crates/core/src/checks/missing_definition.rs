//! A custom resource's definition is neither in the sync nor among the cluster's.
//!
//! If the cluster lacks it, the dry run fails, and with it the whole sync, before anything is applied. With
//! `SkipDryRunOnMissingResource=true` the apply fails instead, until the definition arrives, and only retries save the
//! sync. A live resource of the kind counts as proof that the cluster has it.
//!
//! ```yaml
//! desired: |
//!   {apiVersion: example.com/v1, kind: Widget, metadata: {name: web}}
//! ```

use driftlens_kube::schema::Origin;
use driftlens_model::Severity;
use rustc_hash::FxHashSet;

use super::{Context, Draft};
use crate::{
    analysis::Analysis,
    subject::Subject,
    sync::{
        known_options::{self, SKIP_DRY_RUN},
        retry::Policy,
    },
    words::code,
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::MissingDefinition;

/// One resource for each kind that nothing defines, and whether its dry run is skipped. Of several, one whose dry run
/// is not skipped comes first, since that one fails the sync.
pub(super) fn undefined<'a>(analysis: &'a Analysis) -> Vec<(&'a Subject, bool)> {
    let kind = |subject: &'a Subject| (&subject.identity.group, &subject.identity.kind);
    let skips = |subject: &Subject| {
        analysis.settings.application.has_option(SKIP_DRY_RUN) || subject.ever_has_option(SKIP_DRY_RUN)
    };
    let mut found: Vec<_> = (analysis.resources.iter())
        .filter(|subject| subject.written.is_some() && subject.kind.origin == Origin::Inferred)
        .filter(|subject| !subject.identity.kind.is_empty())
        .map(|subject| (subject, skips(subject)))
        .collect();
    found.sort_by_key(|(_, skips)| *skips);
    let mut seen: FxHashSet<_> = analysis.resources.iter().filter(|subject| subject.live.is_some()).map(kind).collect();
    found.retain(|(subject, _)| seen.insert(kind(subject)));
    found
}

/// The message, given what happens if the cluster lacks the definition.
pub(super) fn message(subject: &Subject, result: &str) -> String {
    let kind = code(&subject.identity.kind);
    format!("The definition of {kind} is not in this sync and was not pasted. If the cluster lacks it, {result}.")
}

pub(super) fn check(context: &mut Context<'_>) {
    let analysis = context.analysis;
    let retries = Policy::of(&analysis.settings.application).limit != 0;
    for (subject, skips) in undefined(analysis) {
        let (result, edits) = match (skips, retries) {
            (true, true) => continue,
            (true, false) => (
                "the dry run is skipped, its apply fails until the definition arrives, and nothing retries it. Add a `retry` policy",
                Vec::new(),
            ),
            (false, _) => (
                "the dry run fails, and nothing at all is applied. `SkipDryRunOnMissingResource=true` and retries get past that",
                known_options::set(analysis, SKIP_DRY_RUN, true),
            ),
        };
        let draft = Draft::new(CODE, Severity::Warning, subject.desired_place(), message(subject, result));
        context.findings.push(draft.fix("Add `SkipDryRunOnMissingResource=true`", edits));
    }
}
