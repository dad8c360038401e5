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

use driftlens_model::{RuleSource, RuleType, Severity};

use super::{Context, Draft};
use crate::{jq::Failure, route::Route, rules::Rule, words::code};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::JqDoesNotCompile;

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

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules() {
        let Some(Failure::Invalid(problem)) = context.analysis.unrunnable.get(&rule.id) else { continue };
        let (severity, result) = match (rule.is_for_diff(), rule.entry.source) {
            (false, _) => (Severity::Warning, "Argo CD then ignores no resource update at all"),
            (true, RuleSource::Application) => {
                (Severity::Error, "Argo CD then fails this Application's whole comparison")
            }
            (true, _) => (Severity::Error, "Argo CD then fails the comparison of every Application"),
        };
        let (hint, meant) = diagnose(context, rule);
        let meant = meant.filter(|(rule_type, text)| {
            *rule_type == RuleType::JsonPointer || context.runner.compile(&text.as_str().into()).is_ok()
        });
        let advice = meant
            .as_ref()
            .filter(|(rule_type, _)| *rule_type == rule.rule_type)
            .map(|(_, text)| format!("Write {}.", code(text)));
        let sentences = [
            Some(format!("This is not valid jq: {problem}.")),
            hint.map(str::to_owned),
            Some(format!("{result}.")),
            advice,
        ];
        let message = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
        context.findings.push(Draft::at_rule(CODE, severity, rule, message).fix_rule(rule, meant));
    }
}

/// The likely cause, and what was meant.
fn diagnose(context: &Context<'_>, rule: &Rule) -> (Option<&'static str>, Option<(RuleType, String)>) {
    let (text, jq) = (rule.text.trim(), |text: String| Some((RuleType::JqPathExpression, text)));
    if text.starts_with('/') {
        return (
            Some("It is a pointer, and belongs under `jsonPointers`."),
            Some((RuleType::JsonPointer, text.into())),
        );
    }
    let documents = context.documents(rule);
    let first_word = text.trim_start_matches(['$', '{', '.']).split(['.', '[', ' ', '}']).next().unwrap_or_default();
    let is_path = text.starts_with('.')
        || TOP_FIELDS.contains(&first_word)
        || documents.iter().any(|document| document.get(first_word).is_some());
    let guessed = || {
        let (route, is_there) = Route::guess(&documents, text);
        (route.is_plausible() || is_there).then(|| route.jq()).and_then(jq)
    };
    if text.contains("[?(") {
        return (Some("`[?(…)]` is JSONPath. In jq, `[] | select(…)` picks list items."), guessed());
    }
    if let Some((_, _, hint)) = HABITS.iter().find(|(habit, ..)| text.contains(habit)) {
        return (
            Some(hint),
            jq(HABITS.iter().fold(text.into(), |text, (habit, proper, _)| text.replace(habit, proper))),
        );
    }
    if let Some((before, _)) = text.rsplit_once(" #").filter(|(_, comment)| !comment.contains(['\n', '"'])) {
        return (
            Some("Argo CD puts `)` after the expression, and the comment swallows it."),
            jq(before.trim_end().into()),
        );
    }
    if is_path && !text.contains(['|', '(', ' ']) && text.contains('.') {
        let hint = if text.starts_with('.') {
            "A key with `-`, `.` or `/` in it goes in quotes and brackets."
        } else {
            "A jq path starts with a dot."
        };
        return (Some(hint), guessed());
    }
    let bare_word = text
        .split_once("== ")
        .and_then(|(_, rest)| rest.split([')', ' ']).next())
        .filter(|word| word.starts_with(char::is_alphabetic));
    match bare_word.filter(|word| !matches!(*word, "true" | "false" | "null")) {
        Some(word) => (
            Some("A string needs double quotes."),
            jq(text.replacen(&format!("== {word}"), &format!("== \"{word}\""), 1)),
        ),
        None if text.contains("] select") => {
            (Some("A `|` goes before `select`."), jq(text.replace("] select", "] | select")))
        }
        None => (None, (is_path && text.starts_with(char::is_alphabetic)).then(|| format!(".{text}")).and_then(jq)),
    }
}
