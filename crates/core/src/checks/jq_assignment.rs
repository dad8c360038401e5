//! A condition has `=`, which assigns, where `==` compares.
//!
//! An assignment gives the changed item, and that counts as true. So `select(.name = "proxy")` passes every item.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - .spec.template.spec.containers[] | select(.name = "sidecar") | .env
//! ```

use driftlens_model::RuleType;

use super::{Context, Scope, context::rewrite};
use crate::{
    finding::{Findings, warning},
    support::{route::RuleText, words::code},
};

pub(super) const SCOPE: Scope = Scope::Application;

/// Whether a word starts at this offset, and is no part of a longer one, a field or a variable.
fn is_keyword(expression: &str, at: usize, word: &str) -> bool {
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let before = &expression[..at];
    let is_at_start = !before.ends_with(is_in_name) && !before.ends_with(['.', '$']);
    is_at_start && expression[at..].strip_prefix(word).is_some_and(|after| !after.starts_with(is_in_name))
}

/// The offset of each lone `=` that stands inside a `select(…)` or between `if` and `then`, and outside strings.
fn assignments(expression: &str) -> Vec<usize> {
    let mut found = Vec::new();
    // For each open parenthesis, whether it is that of a `select`.
    let mut open = Vec::new();
    let mut is_after_if = false;
    let mut is_in_string = false;
    let mut characters = expression.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' if is_in_string => drop(characters.next()),
            '"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            '(' => open.push(expression[..at].trim_end().ends_with("select")),
            ')' => drop(open.pop()),
            'i' | 'e' if ["if", "elif"].iter().any(|word| is_keyword(expression, at, word)) => is_after_if = true,
            't' if is_keyword(expression, at, "then") => is_after_if = false,
            '=' if is_after_if || open.contains(&true) => {
                let is_part_of_operator = expression[..at]
                    .ends_with(['=', '!', '<', '>', '|', '+', '-', '*', '/', '%'])
                    || expression[at + 1..].starts_with('=');
                if !is_part_of_operator {
                    found.push(at);
                }
            }
            _ => {}
        }
    }
    found
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules_of(RuleType::JqPathExpression) {
        let assignments = assignments(&rule.text);
        if assignments.is_empty() {
            continue;
        }
        let mut meant = RuleText::jq(&*rule.text);
        for at in assignments.into_iter().rev() {
            meant.text.insert(at, '=');
        }
        let message = format!(
            "`=` assigns, so this condition holds for everything. To compare, use `==`: write {}.",
            code(&meant.text)
        );
        let fix = rewrite(rule, Some(&meant), findings);
        findings.push(warning(rule.place, message).about([rule.id]).failing_check().with_fix(fix));
    }
}
