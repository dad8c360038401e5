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

use super::undefined_kinds;
use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    sync::options,
    sync::options::SKIP_DRY_RUN,
    sync::retry::RetryPolicy,
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let retries = RetryPolicy::of(&context.app.settings.application).limit != 0;
    for kind in undefined_kinds::find(context) {
        let place = kind.resource.place();
        if !kind.skips_dry_run {
            let result = "the dry run fails, and nothing at all is applied. `SkipDryRunOnMissingResource=true` and retries get past that";
            let edits = options::set(context.app, SKIP_DRY_RUN, true);
            findings.push(warning(place, kind.message(result)).fix("Add `SkipDryRunOnMissingResource=true`", edits));
        } else if !retries {
            let result = "the dry run is skipped, its apply fails until the definition arrives, and nothing retries it. Add a `retry` policy";
            findings.push(warning(place, kind.message(result)));
        }
    }
}
