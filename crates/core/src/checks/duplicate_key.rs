//! A map has the same key twice, and only the last one counts.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - group: apps
//!     kind: Deployment
//!     jsonPointers: [/spec/replicas]
//!     jsonPointers: [/spec/paused]
//! ```

use driftlens_model::{Input, RuleType};

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::Problem,
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for problem in context.app.problems() {
        let Problem::DuplicateKey { source, key } = problem else { continue };
        let written = &source.text()[key.clone()];
        let place = source.place(key.clone());
        let is_list_of_rules = RuleType::ALL.iter().any(|rule_type| written.contains(rule_type.list_name()));
        let loses_rules = place.input == Input::Rules && (is_list_of_rules || written.contains("ignoreDifferences"));
        let message =
            format!("{} comes again further down in the same map, so what it says here is lost.", code(written));
        findings.push(warning(place, message).failing_check_if(loses_rules));
    }
}
