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

use std::collections::HashSet;

use driftlens_kube::schema::Origin;
use driftlens_model::Severity;

use super::{Context, Draft};
use crate::{
    sync::{
        known_options::{self, SKIP_DRY_RUN},
        retry::Policy,
    },
    words::{code, count},
};

pub(crate) const CODE: &str = "missing-definition";

pub(super) fn check(context: &mut Context<'_>) {
    let (analysis, application) = (context.analysis, &context.analysis.settings.application);
    let kinds = analysis
        .resources
        .iter()
        .filter(|subject| subject.live.is_some())
        .map(|subject| (&subject.identity.group, &subject.identity.kind));
    let mut seen: HashSet<_> = kinds.collect();
    for (subject, _) in context
        .writes()
        .filter(|(subject, _)| subject.kind.origin == Origin::Inferred && !subject.identity.kind.is_empty())
    {
        if !seen.insert((&subject.identity.group, &subject.identity.kind)) {
            continue;
        }
        let skips = application.has_option(SKIP_DRY_RUN) || subject.ever_has_option(SKIP_DRY_RUN);
        let until = "its apply fails until the definition arrives";
        let (severity, result) = match Policy::of(application).limit {
            _ if !skips => (Severity::Warning, "the dry run fails, and nothing at all is applied. `SkipDryRunOnMissingResource=true` and retries get past that".into()),
            0 => (Severity::Warning, format!("the dry run is skipped, {until}, and nothing retries it. Add a `retry` policy")),
            limit if limit < 0 => (Severity::Note, format!("the dry run is skipped, and {until}. The sync is retried until then")),
            limit => (Severity::Note, format!("the dry run is skipped, and {until}. Only a retry saves the sync, and it has {}", count(limit as usize, "further attempt"))),
        };
        let message = format!(
            "The definition of {} is not in this sync and was not pasted. If the cluster lacks it, {result}.",
            code(&subject.identity.kind)
        );
        let edits = if skips { Vec::new() } else { known_options::set(analysis, SKIP_DRY_RUN, true) };
        context.findings.push(
            Draft::new(CODE, severity, subject.desired_place(), message)
                .fix("Add `SkipDryRunOnMissingResource=true`", edits),
        );
    }
}
