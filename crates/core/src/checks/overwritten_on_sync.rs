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

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::{
    compare::explain,
    sync::{
        known_options::{self, RESPECT},
        report::hiding,
    },
    words::list,
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::OverwrittenOnSync;

pub(super) fn check(context: &mut Context<'_>) {
    let (analysis, respect) = (context.analysis, OnceCell::new());
    for (subject, written) in context.writes() {
        let reset: Vec<_> = written.changes.iter().filter(|change| !hiding(subject, change).is_empty()).collect();
        let Some(first) = reset.first() else { continue };
        let advice = if written.way.respects {
            "`RespectIgnoreDifferences=true` does not keep it here."
        } else {
            "To keep the live value, add the sync option `RespectIgnoreDifferences=true`, or leave the field out of Git."
        };
        let what = list(reset.iter().map(|change| explain::transition(subject, change)));
        let message =
            format!("The next sync of {} overwrites what the diff ignores: {what}. {advice}", subject.identity);
        let rules = hiding(subject, first).iter().map(|id| analysis.settings.rule(*id));
        let respect = || respect.get_or_init(|| known_options::set(analysis, RESPECT, true)).clone();
        let edits = if written.way.respects { Vec::new() } else { respect() };
        let draft =
            Draft::new(CODE, Severity::Warning, rules.clone().find_map(|rule| rule.place()), message).about(rules);
        context.findings.push(draft.fix("Add `RespectIgnoreDifferences=true`", edits));
    }
}
