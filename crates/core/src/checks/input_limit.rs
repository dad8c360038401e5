//! The input is past one of Driftlens's own limits.
//!
//! An input can have 16 MiB and 256 levels of nesting, and its aliases can stand for 200,000 nodes. A document past a
//! limit is not read at all. A table can have 2,000 strings. Applications with rules of their own are judged until their
//! number times that of the resources reaches 20,000. Costly jq runs can take 64 million steps together for the
//! Application in use, and as many again for all others. Each of these fails a check. A report lists 500 differences of
//! one resource, which fails none, since all are checked.
//!
//! ```yaml
//! live: |
//!   a: &a [x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x]
//!   b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
//!   c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
//!   d: [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
//! ```

use super::{Context, Scope};
use crate::{
    compare::differences::LISTED_DIFFERENCES,
    erase::{table, table::MAX_COLUMNS},
    finding::{Findings, error, warning},
    read::{Problem, yaml_error::YamlErrorKind},
    support::words::count,
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for problem in context.app.problems() {
        if let Problem::Unreadable(unreadable) = problem
            && unreadable.kind == YamlErrorKind::Limit
        {
            findings.push(error(unreadable.place, &unreadable.message));
        }
    }
    if table::given_columns(&context.app.inputs.scenario).nth(MAX_COLUMNS).is_some() {
        let message =
            format!("The scenario has more than {MAX_COLUMNS} strings, and those past that limit are not looked for.");
        findings.push(warning(None, message).failing_check());
    }
    if context.unjudged_applications > 0 {
        let message = format!(
            "The limit on resources or on jq's steps left {} unjudged. Check fewer at once, or choose one Application.",
            count(context.unjudged_applications, "Application")
        );
        findings.push(warning(None, message).failing_check());
    }
    if context.is_over_budget {
        let message = "Together, the jq expressions go past the limit on steps. Every run of more than a few thousand steps was stopped, on all resources alike.";
        findings.push(warning(None, message).failing_check());
    }
    for compared in &context.compared.resources {
        if compared.verdict.as_ref().is_some_and(|verdict| verdict.differences.len() > LISTED_DIFFERENCES) {
            let message = format!(
                "{} is past the limit of {LISTED_DIFFERENCES} differences. Its status and its findings take in all, but later ones are not listed.",
                compared.resource.identity
            );
            findings.push(warning(compared.resource.place(), message));
        }
    }
}
