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

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::words::list;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::UpdatesOnly;

pub(super) fn check(context: &mut Context<'_>) {
    let analysis = context.analysis;
    let written = analysis.settings.rules.iter().filter(|rule| !rule.is_for_diff() && !rule.is_built_in());
    let rules: Vec<_> =
        written.filter(|rule| analysis.resources.is_empty() || analysis.selected_by(rule).next().is_some()).collect();
    let subject = match &rules[..] {
        [] => return,
        [only] => format!("Rule {} is", only.id),
        several => format!("Rules {} are", list(several.iter().map(|rule| rule.id))),
    };
    let message = format!(
        "{subject} under ignoreResourceUpdates. A change to such a field alone does not wake the controller, and it still counts for the sync status. To keep it out of the diff, use ignoreDifferences."
    );
    context.findings.push(Draft::new(CODE, Severity::Note, rules[0].place(), message).about(rules));
}
