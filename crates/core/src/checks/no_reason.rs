//! No comment beside a rule says why it is there.
//!
//! Nobody dares to remove a rule whose reason is forgotten. A comment counts on the rule's line or above it, or above
//! its list or entry. There is one note for all such rules, and none for JSON or for text from the web UI or the
//! cluster, which cannot keep comments.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /spec/replicas
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, note},
    read::settings::Rule,
    support::words::list,
};

pub(super) const SCOPE: Scope = Scope::Application;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let commentless = &context.app.inputs.configuration.commentless;
    let can_have_one =
        |rule: &&Rule| rule.place.is_some_and(|place| !commentless.iter().any(|document| document.contains(&place)));
    let rules = Vec::from_iter(context.rules().filter(can_have_one).filter(|rule| rule.reason().is_none()));
    let subject = match &rules[..] {
        [] => return,
        [only] => format!("Rule {} has", only.id),
        several => format!("Rules {} have", list(several.iter().map(|rule| rule.id))),
    };
    let message = format!(
        "{subject} no comment that gives the reason. Write who changes the field and why, so that someone can tell later whether the rule is still needed."
    );
    findings.push(note(rules[0].place, message).about(rules.iter().map(|rule| rule.id)));
}
