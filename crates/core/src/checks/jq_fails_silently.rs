//! A jq expression ends in an error, which Argo CD swallows together with the whole expression.
//!
//! One container without `env` voids `.containers[].env[]` for all of them; `[]?` skips what is missing. `to_entries`,
//! `keys` and `map` compute values, and only a place in the resource can be erased. The finding is a note where the
//! expression would erase nothing from this resource anyway.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - .spec.template.spec.containers[].env[] | select(.name == "LOG_LEVEL")
//! ```

use driftlens_manifest::Value;
use driftlens_model::{RuleType, Severity};
use regex_lite::Regex;

use super::{Context, Draft, jq_steps};
use crate::{
    erase::Runner,
    jq::{Failure, syntax},
    words::code,
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::JqFailsSilently;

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

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules_of(RuleType::JqPathExpression) {
        let failed = context.analysis.effects(rule).find_map(|(copy, effect)| match effect.failure()? {
            Failure::Error(error) => Some((copy, error)),
            _ => None,
        });
        let Some((copy, error)) = failed else { continue };
        let document = &copy.manifest.value;
        let repairs = repairs(&rule.text, error, document, context.runner);
        let mut runs =
            repairs.into_iter().map(|text| (context.runner.run(rule.rule_type, &text.as_str().into(), document), text));
        // A `?` is right for what is missing at times. On any other fault it must make the rule erase something.
        let may_find_nothing = error.contains("null") || error.ends_with(syntax::NOT_A_PATH);
        let repaired = runs.find(|(run, _)| {
            run.failure.is_none() && !run.output().is_null() && (may_find_nothing || !run.removed.is_empty())
        });
        let computes = COMPUTING
            .iter()
            .find(|name| error.ends_with(syntax::NOT_A_PATH) && rule.text.contains(name.trim_end_matches("…)")));
        let cause =
            computes.map(|name| format!(" `{name}` builds a new value, which cannot be erased.")).unwrap_or_default();
        let is_harmless = repaired.as_ref().is_some_and(|(run, _)| run.removed.is_empty())
            && error.starts_with(syntax::CANNOT_ITERATE);
        if is_harmless && rule.entry.is_for_many_kinds() {
            continue;
        }
        let advice = repaired.as_ref().map(|(_, text)| format!(" Write {}.", code(text))).unwrap_or_default();
        let (severity, result) = if is_harmless {
            (Severity::Note, "Argo CD drops the expression in silence, though here it would erase nothing anyway.")
        } else {
            (Severity::Warning, "Argo CD drops the whole expression in silence, so it erases nothing there.")
        };
        let message = format!(
            "On {} this fails: {}.{cause} {result}{advice}",
            copy.manifest.identity,
            error.chars().take(300).collect::<String>()
        );
        context.findings.push(
            Draft::at_rule(CODE, severity, rule, message)
                .fix_rule(rule, repaired.map(|(_, text)| (rule.rule_type, text))),
        );
    }
}

/// Expressions that may do what this one was meant to, the smallest change first.
fn repairs(expression: &str, error: &str, document: &Value, runner: &mut Runner) -> Vec<String> {
    let expression = expression.trim();
    let inserted = |at: usize, text: &str| format!("{}{text}{}", &expression[..at], &expression[at..]);
    let mut repairs = Vec::new();
    if error.starts_with(syntax::CANNOT_ITERATE) {
        let bare =
            expression.match_indices("[]").map(|(at, _)| at + 2).filter(|end| !expression[*end..].starts_with('?'));
        repairs.extend(bare.take(8).map(|end| inserted(end, "?")));
        repairs.push(expression.replace("[]?", "[]").replace("[]", "[]?"));
    }
    if error.starts_with(syntax::CANNOT_LOOK_UP)
        && let Some(reach) = jq_steps::reach(expression, document, runner)
    {
        let skips_list = reach.values.iter().all(|value| value.as_list().is_some());
        repairs.push(if skips_list { inserted(reach.end, "[]?") } else { inserted(reach.next.end, "?") });
    }
    if ["to_entries", "with_entries", "keys", "map(", "del(", "//"].iter().any(|word| expression.contains(word))
        || error.ends_with(syntax::NOT_A_PATH)
    {
        let spaced = expression.split('|').map(str::trim).collect::<Vec<_>>().join(" | ");
        let spaced = if expression.contains("test(") { expression } else { &spaced };
        let rewrite = |(pattern, path): &(&str, &str)| {
            let pattern = Regex::new(pattern).ok().filter(|pattern| pattern.is_match(spaced))?;
            Some(pattern.replace_all(spaced, *path).into_owned())
        };
        repairs.extend(REAL_PATHS.iter().filter_map(rewrite));
    }
    // A condition that fails on some items, such as `startswith` on a missing field, is then false for them.
    let conditions =
        syntax::tokens(expression).into_iter().filter(|token| expression[..token.start].ends_with("select"));
    repairs.extend(conditions.take(4).map(|token| {
        format!("{}({}?){}", &expression[..token.start], &expression[token.clone()], &expression[token.end..])
    }));
    repairs
}
