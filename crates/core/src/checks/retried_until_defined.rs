//! A custom resource's definition may not be there yet, and the sync is set up to wait for it.
//!
//! `SkipDryRunOnMissingResource=true` lets the rest of the sync go ahead. The resource's own apply fails until an
//! operator or another app has installed the definition, so the retries must last that long.
//!
//! ```yaml
//! rules: |
//!   syncPolicy: {syncOptions: [SkipDryRunOnMissingResource=true], retry: {limit: 10}}
//! desired: |
//!   {apiVersion: example.com/v1, kind: Widget, metadata: {name: web}}
//! ```

use driftlens_model::Severity;

use super::{Context, Draft, missing_definition};
use crate::{sync::retry::Policy, words::count};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::RetriedUntilDefined;

pub(super) fn check(context: &mut Context<'_>) {
    let retries = match usize::try_from(Policy::of(&context.analysis.settings.application).limit) {
        Ok(0) => return,
        Ok(limit) => format!("Only a retry saves the sync, and it has {}", count(limit, "further attempt")),
        Err(_) => "The sync is retried until then".into(),
    };
    let result = format!("the dry run is skipped, and its apply fails until the definition arrives. {retries}");
    for (subject, _) in missing_definition::undefined(context.analysis).into_iter().filter(|(_, skips)| *skips) {
        let message = missing_definition::message(subject, &result);
        context.findings.push(Draft::new(CODE, Severity::Note, subject.desired_place(), message));
    }
}
