//! A jq expression is not valid.
//!
//! Under ignoreDifferences, Argo CD then fails the whole comparison, whatever kind the rule is for. Under
//! ignoreResourceUpdates it only stops filtering updates. Argo CD compiles `del(` + expression + `)`, so a comment at
//! the end of an expression breaks it too.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - .spec.template.spec.containers[*].image
//! ```

use driftlens_manifest::Value;
use driftlens_model::{RuleSource, RuleType, Severity};

use super::{Context, Scope, context::rewrite};
use crate::{
    finding::{Findings, finding},
    support::{
        route::{Guess, Route, RuleText, TypoSearch},
        words::code,
    },
};

pub(super) const SCOPE: Scope = Scope::Application;

/// What people write for jq from habit, what jq wants there, and how to say that.
#[rustfmt::skip]
const HABITS: [(&str, &str, &str); 9] = [
    ("“", "\"", "It has curly quotes, as text from a document or a chat often does."),
    ("”", "\"", "It has curly quotes, as text from a document or a chat often does."),
    ("‘", "\"", "It has curly quotes, as text from a document or a chat often does."),
    ("’", "\"", "It has curly quotes, as text from a document or a chat often does."),
    ("\u{a0}", " ", "Text copied from a web page often has those."),
    ("[*]", "[]?", "Every item of a list is `[]`, not `[*]`."),
    ("'", "\"", "A jq string is in double quotes."),
    ("||", "or", "jq has `or` and `and`, not `||` and `&&`."),
    ("&&", "and", "jq has `or` and `and`, not `||` and `&&`."),
];

/// A text that starts with one of these was meant as a path, even where the pasted resource lacks the field.
const TOP_FIELDS: [&str; 4] = ["metadata", "spec", "data", "status"];

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules() {
        let Some(problem) = context.erased.invalid.get(&rule.id) else { continue };
        let (severity, result) = if !rule.is_for_diff() {
            (Severity::Warning, "Argo CD then ignores no resource update at all")
        } else if rule.entry.source == RuleSource::Application {
            (Severity::Error, "Argo CD then fails this Application's whole comparison")
        } else {
            (Severity::Error, "Argo CD then fails the comparison of every Application")
        };
        let (hint, meant) = diagnose(rule.text.trim(), &context.documents(rule));
        let meant = meant
            .filter(|meant| meant.rule_type == RuleType::JsonPointer || context.runner.compile(&meant.text).is_ok());
        let hint = hint.map(|hint| format!(" {hint}")).unwrap_or_default();
        let advice = match &meant {
            Some(meant) if meant.rule_type == rule.rule_type => format!(" Write {}.", code(&meant.text)),
            _ => String::new(),
        };
        let message = format!("This is not valid jq: {problem}.{hint} {result}.{advice}");
        let fix = rewrite(rule, meant.as_ref(), findings);
        findings.push(finding(severity, rule.place, message).about([rule.id]).failing_check().with_fix(fix));
    }
}

/// The likely cause, and what was meant.
fn diagnose(text: &str, documents: &[&Value]) -> (Option<&'static str>, Option<RuleText>) {
    if text.starts_with('/') {
        return (Some("It is a pointer, and belongs under `jsonPointers`."), Some(RuleText::pointer(text)));
    }
    let guessed = || {
        let Guess { route, is_there } = Route::guess(documents, text, TypoSearch::InSmallMaps);
        (route.is_plausible() || is_there).then(|| RuleText::jq(route.jq()))
    };
    if text.contains("[?(") {
        return (Some("`[?(…)]` is JSONPath. In jq, `[] | select(…)` picks list items."), guessed());
    }
    if let Some((_, _, hint)) = HABITS.iter().find(|(habit, ..)| text.contains(habit)) {
        let proper = HABITS.iter().fold(text.to_owned(), |text, (habit, proper, _)| text.replace(habit, proper));
        return (Some(hint), Some(RuleText::jq(proper)));
    }
    if let Some((before, comment)) = text.rsplit_once(" #")
        && !comment.contains(['\n', '"'])
    {
        let hint = "Argo CD puts `)` after the expression, and the comment swallows it.";
        return (Some(hint), Some(RuleText::jq(before.trim_end())));
    }
    let first_word = text.trim_start_matches(['$', '{', '.']).split(['.', '[', ' ', '}']).next().unwrap_or_default();
    let is_path = text.starts_with('.')
        || TOP_FIELDS.contains(&first_word)
        || documents.iter().any(|document| document.get(first_word).is_some());
    if is_path && !text.contains(['|', '(', ' ']) && text.contains('.') {
        let hint = if text.starts_with('.') {
            "A key with `-`, `.` or `/` in it goes in quotes and brackets."
        } else {
            "A jq path starts with a dot."
        };
        return (Some(hint), guessed());
    }
    if let Some(word) = text.split_once("== ").and_then(|(_, rest)| rest.split([')', ' ']).next())
        && word.starts_with(char::is_alphabetic)
        && !matches!(word, "true" | "false" | "null")
    {
        let quoted = text.replacen(&format!("== {word}"), &format!("== \"{word}\""), 1);
        return (Some("A string needs double quotes."), Some(RuleText::jq(quoted)));
    }
    if text.contains("] select") {
        return (Some("A `|` goes before `select`."), Some(RuleText::jq(text.replace("] select", "] | select"))));
    }
    (None, (is_path && text.starts_with(char::is_alphabetic)).then(|| RuleText::jq(format!(".{text}"))))
}
