//! A jq expression ends in an error, which Argo CD swallows together with the whole expression.
//!
//! One container without `env` voids `.containers[].env[]` for all of them; `[]?` skips what is missing. `to_entries`,
//! `keys` and `map` compute values, and only a place in the resource can be erased. The finding is a note where the
//! expression would erase nothing from this resource anyway. With no manifest, the expression is tried on a typical object.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - .spec.template.spec.containers[].env[] | select(.name == "LOG_LEVEL")
//! ```

use driftlens_jq::{Failure, RunError, RunErrorKind, tokens};
use driftlens_manifest::Value;
use driftlens_model::{RuleType, Severity};
use regex::Regex;

use super::{
    Context, Scope,
    context::{TypicalRun, rewrite},
    jq_steps, schema_path,
};
use crate::{
    erase::{Runner, rule_path::Part},
    finding::{Findings, finding},
    read::settings::Rule,
    support::{route::RuleText, words::code},
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// Ways to compute what should have been a path, each with the path. Spaces around `|` are normalised first.
#[rustfmt::skip]
const REAL_PATHS: [(&str, &str); 9] = [
    (r#"^(.+?) \| to_entries(?:\[\]\??| \| \.\[\]) \| select\(\s*\.key\s*==\s*("[^"]*")\s*\)(?:(?: \| )?\.(?:key|value))?$"#, "$1[$2]"),
    (r"^(.+?) \| to_entries(?:\[\]\??| \| \.\[\]) \| (select\(.+\))(?:(?: \| )?\.(?:key|value))?$", "$1 | objects | .[to_entries[] | $2 | .key]"),
    (r"^(.+?) \| (?:with_entries|to_entries \| map)\((select\(.+\))\)(?: \| from_entries)?$", "$1 | objects | .[to_entries[] | $2 | .key]"),
    (r"^(.+?)(?:\?? // \{\})? \| keys(?:\[\]\??| \| \.\[\]) \| (select\s*\(.+\))$", "$1 | objects | .[keys[] | $2]"),
    (r"^(.+?) \| map\((.+)\)$", "$1[]? | $2"),
    (r"\((\.[\w.]+) // \[\]\)\[\]\??", "$1[]?"),
    (r"^del\((.+)\)$", "$1"),
    (r"^\[(.+)\]$", "$1"),
    (r#"^"(\..+)"$"#, "$1"),
];

/// Functions that people expect to lead to a place in the resource.
const COMPUTING: [&str; 5] = ["to_entries", "with_entries", "keys", "map(…)", "fromjson"];

/// An expression that runs where the rule fails.
struct Repaired {
    meant: RuleText,
    erases_something: bool,
}

/// An error, and where it came up.
pub(super) struct Failed<'a> {
    /// What a message calls the resource.
    subject: String,
    document: &'a Value,
    error: &'a RunError,
    /// Whether the user's own resources give it too.
    is_telling: bool,
}

fn on_manifest<'a>(context: &Context<'a>, rule: &Rule) -> Option<Failed<'a>> {
    context.erased.effects(rule).find_map(|(side, effect)| {
        let Failure::Error(error) = effect.failure()? else { return None };
        Some(Failed {
            subject: side.resource.identity.to_string(),
            document: &side.manifest.value,
            error,
            is_telling: true,
        })
    })
}

/// An error counts only if it does not come of something that the made-up object happens to lack.
pub(super) fn on_typical_object<'a>(context: &'a Context<'_>, rule: &Rule) -> Option<Failed<'a>> {
    let TypicalRun { object, run } = context.typical_runs(rule).first()?;
    let Some(Failure::Error(error)) = &run.failure else { return None };
    let paths = context.paths(rule);
    let is_for_one_kind = !rule.entry.is_for_many_kinds();
    let is_ruled_out =
        |parts: &Vec<Part>| object.versions.iter().all(|kind| schema_path::misfit(&kind.root, parts).is_some());
    let is_telling =
        error.kind() == RunErrorKind::NotAPath || (is_for_one_kind && paths.branches.iter().any(is_ruled_out));
    let has_all_it_asks_for = is_for_one_kind && paths.is_understood();
    if !is_telling && !has_all_it_asks_for {
        return None;
    }
    // Where the path itself is impossible, that is the better thing to say.
    if is_telling && error.message.contains("null") && error.kind() != RunErrorKind::NotAPath {
        return None;
    }
    Some(Failed { subject: object.to_string(), document: &object.value, error, is_telling })
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules_of(RuleType::JqPathExpression) {
        let Some(failed) = on_manifest(context, rule).or_else(|| on_typical_object(context, rule)) else { continue };
        let Failed { subject, document, error, is_telling } = failed;
        let repaired = repair(&rule.text, error, document, context.runner);
        let is_harmless = error.kind() == RunErrorKind::CannotIterate
            && repaired.as_ref().is_some_and(|repaired| !repaired.erases_something);
        if is_harmless && rule.entry.is_for_many_kinds() {
            continue;
        }
        let cause = match COMPUTING.iter().find(|name| rule.text.contains(name.trim_end_matches("…)"))) {
            Some(name) if error.kind() == RunErrorKind::NotAPath => {
                format!(" `{name}` builds a new value, which cannot be erased.")
            }
            _ => String::new(),
        };
        let (severity, result) = if is_harmless {
            (Severity::Note, "Argo CD drops the expression in silence, though here it would erase nothing anyway.")
        } else {
            (Severity::Warning, "Argo CD drops the whole expression in silence, so it erases nothing there.")
        };
        let meant = repaired.map(|repaired| repaired.meant);
        let advice = meant.as_ref().map(|meant| format!(" Write {}.", code(&meant.text))).unwrap_or_default();
        let quoted: String = error.message.chars().take(300).collect();
        let message = format!("On {subject} this fails: {quoted}.{cause} {result}{advice}");
        let never_works = is_telling && !is_harmless && !context.erased.finds_something(rule);
        let fix = rewrite(rule, meant.as_ref(), findings);
        findings
            .push(finding(severity, rule.place, message).about([rule.id]).failing_check_if(never_works).with_fix(fix));
    }
}

fn repair(expression: &str, error: &RunError, document: &Value, runner: &Runner) -> Option<Repaired> {
    // A `?` is right for what is missing at times. On any other fault it must make the rule erase something.
    let may_find_nothing = error.message.contains("null") || error.kind() == RunErrorKind::NotAPath;
    candidates(expression.trim(), error.kind(), document, runner).into_iter().find_map(|text| {
        let run = runner.run(RuleType::JqPathExpression, &text, document);
        let erases_something = !run.removed.is_empty();
        let works = run.failure.is_none() && !run.destroys_document() && (may_find_nothing || erases_something);
        works.then(|| Repaired { meant: RuleText::jq(text), erases_something })
    })
}

/// Expressions that may do what this one was meant to, the smallest change first.
fn candidates(expression: &str, error: RunErrorKind, document: &Value, runner: &Runner) -> Vec<String> {
    let inserted = |at: usize, text: &str| format!("{}{text}{}", &expression[..at], &expression[at..]);
    let mut candidates = Vec::new();
    if error == RunErrorKind::CannotIterate {
        let bare =
            expression.match_indices("[]").map(|(at, _)| at + 2).filter(|end| !expression[*end..].starts_with('?'));
        candidates.extend(bare.take(8).map(|end| inserted(end, "?")));
        candidates.push(expression.replace("[]?", "[]").replace("[]", "[]?"));
    }
    if error == RunErrorKind::CannotLookUp
        && let Some(reach) = jq_steps::reach(expression, document, runner)
    {
        let skips_list = reach.values.iter().all(|value| value.as_list().is_some());
        candidates.push(if skips_list { inserted(reach.end, "[]?") } else { inserted(reach.next.end, "?") });
    }
    let computes =
        ["to_entries", "with_entries", "keys", "map(", "del(", "//"].iter().any(|word| expression.contains(word));
    if computes || error == RunErrorKind::NotAPath {
        candidates.extend(as_real_paths(expression));
    }
    // A condition that fails on some items, such as `startswith` on a missing field, is then false for them.
    for condition in
        tokens(expression).into_iter().filter(|token| expression[..token.start].ends_with("select")).take(4)
    {
        candidates.push(format!(
            "{}({}?){}",
            &expression[..condition.start],
            &expression[condition.clone()],
            &expression[condition.end..]
        ));
    }
    candidates
}

fn as_real_paths(expression: &str) -> Vec<String> {
    static PATTERNS: std::sync::LazyLock<Vec<(Regex, &str)>> = std::sync::LazyLock::new(|| {
        REAL_PATHS.iter().filter_map(|(pattern, path)| Some((Regex::new(pattern).ok()?, *path))).collect()
    });
    // A `|` inside a regular expression is no pipe.
    let spaced = if expression.contains("test(") {
        expression.into()
    } else {
        Vec::from_iter(expression.split('|').map(str::trim)).join(" | ")
    };
    let matching = PATTERNS.iter().filter(|(pattern, _)| pattern.is_match(&spaced));
    matching.map(|(pattern, path)| pattern.replace_all(&spaced, *path).into_owned()).collect()
}
