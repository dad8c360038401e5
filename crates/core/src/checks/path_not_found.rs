//! A rule selects a resource, and its path leads nowhere in it.
//!
//! The finding shows the step at which the lookup stops. It is a warning where the resource has something very like
//! what the rule asks for. Otherwise it is a note, since the field may be there only in the cluster, or only at times.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /spec/replica
//! ```

use driftlens_manifest::{Path, Step, Value};
use driftlens_model::{Outcome, RuleType, Severity};

use super::{Context, Draft, jq_steps, pointer_fault};
use crate::{
    erase::{Runner, pointer},
    jq::syntax::path_expression,
    route::{Route, item_name},
    rules::Rule,
    words::{code, count, list, nearest},
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::PathNotFound;

/// How many nodes are looked at in search of a key that is somewhere else.
const SEARCHED_NODES: usize = 2_000;

/// Where the lookup stops, and what was probably meant.
struct Miss {
    stop: String,
    meant: Option<(RuleType, String)>,
}

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules().filter(|rule| rule.rule_type != RuleType::ManagedFieldsManager) {
        let is_status = rule.text.starts_with("/status") || rule.text.starts_with(".status");
        if context.analysis.outcome(rule) != Outcome::FoundNothing || context.finds_something(rule) {
            continue;
        }
        let documents = context.documents(rule);
        let miss = match (rule.rule_type, documents.first()) {
            (RuleType::JsonPointer, _) if pointer_fault::diagnose(context, rule).is_some() => continue,
            (RuleType::JsonPointer, _) => of_pointer(rule, &documents),
            (_, document) => document.and_then(|document| of_expression(&rule.text, document, context.runner)),
        };
        let Miss { stop, meant } =
            miss.unwrap_or_else(|| Miss { stop: "It picks no field that the resource has.".into(), meant: None });
        let draft = match &meant {
            Some((_, text)) => Draft::at_rule(
                CODE,
                Severity::Warning,
                rule,
                format!("This erases nothing. {stop} Did you mean {}?", code(text)),
            ),
            None if rule.entry.is_for_many_kinds() || is_status => continue,
            None => Draft::at_rule(CODE, Severity::Note, rule, format!("This erases nothing here. {stop}")),
        };
        context.findings.push(draft.fix_rule(rule, meant));
    }
}

fn lacks(place: &str, values: &[&Value], wanted: &str) -> String {
    let place = if place.is_empty() { "The resource".into() } else { code(place) };
    match values.first() {
        Some(Value::List(items)) => {
            let names = list((0..items.len().min(8)).map(|index| item_name(items, index)));
            format!(
                "{place} is a list of {}{}{names}, and {} is not a position in it.",
                count(items.len(), "item"),
                if items.is_empty() { "" } else { ": " },
                code(wanted)
            )
        }
        Some(map @ Value::Map(_)) if map.entries().is_empty() => {
            format!("{place} is empty, so it has no {}.", code(wanted))
        }
        Some(map @ Value::Map(_)) => {
            format!("{place} has no {}. It has {}.", code(wanted), list(map.entries().iter().map(|(key, _)| code(key))))
        }
        Some(Value::String(_)) => {
            format!("{place} is a string, and a rule cannot reach into one, even if it holds YAML or JSON.")
        }
        other => format!("{place} is {}, with nothing inside.", other.map_or("empty", |value| value.description())),
    }
}

/// The only place below `from` that has this key, for a path that left out some levels.
fn elsewhere(from: &Value, key: &str) -> Option<Path> {
    let (mut found, mut pending) = (Vec::new(), vec![(Path::default(), from)]);
    for _ in 0..SEARCHED_NODES {
        let Some((path, value)) = pending.pop() else { break };
        found.extend(value.get(key).is_some_and(|member| member.as_list().is_some()).then(|| path.clone()));
        pending.extend(
            value
                .entries()
                .iter()
                .filter(|(key, _)| &**key != "status")
                .map(|(key, member)| (path.join(&**key), member)),
        );
    }
    found.pop().filter(|_| found.is_empty())
}

fn of_pointer(rule: &Rule, documents: &[&Value]) -> Option<Miss> {
    let (path, value) =
        documents.iter().map(|document| pointer::walk(document, &rule.text)).max_by_key(|(path, _)| path.len())?;
    let rest: Vec<_> = pointer::segments(&rule.text).skip(path.len()).collect();
    let skipped = elsewhere(value, rest.first()?)
        .map(|levels| format!("{path}{levels}{}", rest.iter().map(|key| Step::from(&**key)).collect::<Path>()));
    let guesses =
        [Some(rule.text.to_string()), skipped].into_iter().flatten().map(|text| Route::guess(documents, &text));
    let meant =
        guesses.filter(|(_, is_there)| *is_there).map(|(route, _)| route.rule()).find(|(_, text)| *text != *rule.text);
    Some(Miss { stop: lacks(&path.to_string(), &[value], rest.first()?), meant })
}

fn of_expression(expression: &str, document: &Value, runner: &mut Runner) -> Option<Miss> {
    let reach = jq_steps::reach(expression, document, runner)?;
    let (before, next, values) =
        (&expression[..reach.end], &expression[reach.next.clone()], Vec::from_iter(&reach.values));
    let with = |text: &str| format!("{}{text}{}", &expression[..reach.next.start], &expression[reach.next.end..]);
    let (stop, candidates) = if let Some(condition) = next.strip_prefix("select") {
        let strings = || {
            values
                .iter()
                .flat_map(|value| value.members().map(|(_, member)| member).chain([*value]))
                .filter_map(Value::as_str)
        };
        let respelt = condition.split('"').skip(1).step_by(2).filter_map(|literal| {
            let near = nearest(literal, strings()).map(|near| Value::from(near).to_string());
            let number = literal.parse::<i64>().ok().map(|number| number.to_string());
            Some(with(&next.replacen(&format!("\"{literal}\""), &near.or(number)?, 1)))
        });
        let stop = match values.len() {
            _ if before.is_empty() => format!("The resource does not pass {}.", code(next)),
            found => format!("{} gives {}, and none passes {}.", code(before), count(found, "value"), code(next)),
        };
        (stop, respelt.collect())
    } else {
        let key = next.trim_matches(['.', '[', ']', '"', '?']);
        let keys = values.iter().flat_map(|value| value.entries()).map(|(key, _)| &**key);
        let near = nearest(key, keys).map(|near| with(&next.replacen(key, near, 1)));
        let skipped = elsewhere(values.first()?, key)
            .filter(|levels| !levels.is_empty())
            .map(|levels| with(&(path_expression(&levels) + next)));
        let (route, is_there) = Route::guess(&[document], expression);
        let dotted = (is_there && !expression.contains(['|', '('])).then(|| route.jq());
        let stop = if key.is_empty() { format!("{} has no items.", code(before)) } else { lacks(before, &values, key) };
        (stop, Vec::from_iter([near, skipped, dotted].into_iter().flatten()))
    };
    let mut works =
        |text: &String| !runner.run(RuleType::JqPathExpression, &text.as_str().into(), document).removed.is_empty();
    Some(Miss {
        stop,
        meant: candidates.into_iter().find(|text| works(text)).map(|text| (RuleType::JqPathExpression, text)),
    })
}
