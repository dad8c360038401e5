//! A rule erases on one side only, and so makes a difference where there was none.
//!
//! Argo CD runs each rule on desired and on live apart. A condition that holds on one side, or a position that means
//! another item there, leaves the two unequal.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - select(.data.rotated == "yes") | .data.mode
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {mode: fast}}
//! live: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {mode: fast, rotated: "yes"}}
//! ```

use rustc_hash::FxHashSet;

use super::{Context, Scope};
use crate::{
    compare::Visibility,
    finding::{Findings, warning},
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let mut reported = FxHashSet::default();
    for (compared, difference) in
        context.differences().filter(|(_, difference)| difference.visibility == Visibility::MadeByRules)
    {
        let (erased, kept) = if difference.change.old.is_none() { ("live", "desired") } else { ("desired", "live") };
        for &id in difference.rules.iter().filter(|id| reported.insert(**id)) {
            let message = format!(
                "In {}, this erases {} from {erased} and not from {kept}, which makes a difference where there was none. Write it so that it picks the same on both sides.",
                compared.resource.identity,
                code(difference.change.route.label())
            );
            findings.push(warning(context.app.settings.rule(id).place, message).about([id]));
        }
    }
}
