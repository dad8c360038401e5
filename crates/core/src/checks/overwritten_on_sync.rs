//! A field is ignored in the diff, and the next sync resets it all the same.
//!
//! Rules only change the comparison. A sync applies the whole manifest, for whatever reason it runs, unless the
//! Application has `RespectIgnoreDifferences=true`. Leaving the field out of Git works too.
//!
//! ```yaml
//! rules: |
//!   jsonPointers: [/data/token]
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {token: placeholder}}
//! live: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {token: rotated}}
//! ```

use std::cell::OnceCell;

use super::{Context, Scope};
use crate::{
    compare::explain,
    finding::{Findings, warning},
    support::words::list_with,
    sync::options,
    sync::options::RESPECT,
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let respecting = OnceCell::new();
    for (compared, written) in context.writes() {
        let resource = &*compared.resource;
        let reset = Vec::from_iter(written.changes.iter().filter(|change| !compared.hiding(change).is_empty()));
        let Some(first) = reset.first() else { continue };
        let (advice, edits) = if written.options().respects_rules {
            ("`RespectIgnoreDifferences=true` does not keep it here.", Vec::new())
        } else {
            (
                "To keep the live value, add the sync option `RespectIgnoreDifferences=true`, or leave the field out of Git.",
                respecting.get_or_init(|| options::set(context.app, RESPECT, true)).clone(),
            )
        };
        let what = list_with(&reset, |change| explain::transition(resource, change));
        let message =
            format!("The next sync of {} overwrites what the diff ignores: {what}. {advice}", resource.identity);
        let rules = compared.hiding(first);
        let place = rules.iter().find_map(|id| context.app.settings.rule(*id).place);
        findings.push(warning(place, message).about(rules.to_vec()).fix("Add `RespectIgnoreDifferences=true`", edits));
    }
}
