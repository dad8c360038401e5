//! A rule is under ignoreResourceUpdates, which never changes the sync status.
//!
//! It only keeps a change to the field from waking the controller. At the next refresh the difference still shows. A
//! change in health wakes the controller all the same.
//!
//! ```yaml
//! rules: |
//!   resource.customizations.ignoreResourceUpdates.apps_Deployment: |
//!     jsonPointers:
//!     - /spec/replicas
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, note},
    read::settings::Rule,
    support::words::list,
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let is_relevant = |rule: &&Rule| context.app.resources.is_empty() || context.erased.selects_something(rule);
    let written = context.app.settings.rules.iter().filter(|rule| !rule.is_for_diff() && !rule.is_built_in());
    let rules = Vec::from_iter(written.filter(is_relevant));
    let subject = match &rules[..] {
        [] => return,
        [only] => format!("Rule {} is", only.id),
        several => format!("Rules {} are", list(several.iter().map(|rule| rule.id))),
    };
    let message = format!(
        "{subject} under ignoreResourceUpdates. A change to such a field alone does not wake the controller, and it still counts for the sync status. To keep it out of the diff, use ignoreDifferences."
    );
    findings.push(note(rules[0].place, message).about(rules.iter().map(|rule| rule.id)));
}
