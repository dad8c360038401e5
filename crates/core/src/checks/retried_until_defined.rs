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

use super::undefined_kinds;
use super::{Context, Scope};
use crate::{
    finding::{Findings, note},
    support::words::count,
    sync::retry::RetryPolicy,
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let retries = match usize::try_from(RetryPolicy::of(&context.app.settings.application).limit) {
        Ok(0) => return,
        Ok(limit) => format!("Only a retry saves the sync, and it has {}", count(limit, "further attempt")),
        Err(_) => "The sync is retried until then".into(),
    };
    let result = format!("the dry run is skipped, and its apply fails until the definition arrives. {retries}");
    for kind in undefined_kinds::find(context).iter().filter(|kind| kind.skips_dry_run) {
        findings.push(note(kind.resource.place(), kind.message(&result)));
    }
}
