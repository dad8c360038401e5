//! A rule's path leads nowhere in a resource that it selects, or cannot exist in its kind.
//!
//! The finding shows the step at which the lookup stops. It is a warning where the resource has something very like
//! what the rule asks for. It also fails a check where the kind's schema rules the path out, which needs no manifest for
//! a built-in kind or one whose definition is given. Otherwise it is a note, since the field may be there only in the
//! cluster, or only at times. A Secret's `stringData` is never there, since Argo CD first moves it into `data`.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /spec/replica
//! ```

use driftlens_jq::path_expression;
use driftlens_manifest::{Path, Step, Value};
use driftlens_model::{Outcome, RuleType};

use super::{
    Context, MOST_OF_A_CODE, Scope,
    context::{rewrite, typo_search},
    jq_fails_silently, jq_steps, schema_path, string_data,
};
use crate::{
    erase::{
        ErasedSide, Runner, pointer,
        rule_path::{Part, spell},
    },
    finding::{FindingBuilder, Findings, note, warning},
    read::settings::Rule,
    support::{
        route::{Route, RuleText, TypoSearch, item_name},
        words::{code, count, list, list_with, nearest},
    },
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// How many nodes are looked at in search of a key that is somewhere else.
const SEARCHED_NODES: usize = 2_000;

/// Where the lookup stops, and what was probably meant.
struct Miss {
    stop: String,
    meant: Option<RuleText>,
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let mut may_have_more_typos = false;
    for rule in context.rules().filter(|rule| rule.rule_type != RuleType::ManagedFieldsManager) {
        if string_data::is_named_by(context, rule) {
            findings.extend(string_data::finding(context, rule, findings));
            continue;
        }
        if !context.erased.selects_something(rule) {
            findings.extend(ruled_out(context, rule, findings));
            continue;
        }
        if context.erased.outcome(rule) != Outcome::FoundNothing
            || context.erased.finds_something(rule)
            || context.pointer_mistake(rule).is_some()
        {
            continue;
        }
        let documents = context.documents(rule);
        let typos = typo_search(findings.len());
        let miss = if rule.rule_type == RuleType::JsonPointer {
            of_pointer(&rule.text, &documents, typos)
        } else {
            documents.first().and_then(|document| of_expression(&rule.text, document, typos, context.runner))
        };
        let Miss { stop, meant } =
            miss.unwrap_or_else(|| Miss { stop: "It picks no field that the resource has.".into(), meant: None });
        may_have_more_typos |= meant.is_none() && matches!(typos, TypoSearch::InSmallMaps);
        let is_status = rule.text.starts_with("/status") || rule.text.starts_with(".status");
        let found = match &meant {
            Some(meant) => {
                warning(rule.place, format!("This erases nothing. {stop} Did you mean {}?", code(&meant.text)))
                    .failing_check_if(is_against_schema(context, rule, meant))
                    .with_fix(rewrite(rule, Some(meant), findings))
                    .about([rule.id])
            }
            None if rule.entry.is_for_many_kinds() || is_status => continue,
            None => ruled_out(context, rule, findings)
                .unwrap_or_else(|| note(rule.place, format!("This erases nothing here. {stop}")).about([rule.id])),
        };
        findings.push(found);
    }
    // The next typo would take the place of a mended one, so no fix could be seen to work, and none is worth a try.
    if may_have_more_typos {
        *findings = findings.drain(..).map(|finding| finding.with_fix(None)).collect();
    }
}

/// The finding for a path that no version of the rule's kind has.
fn ruled_out(context: &Context<'_>, rule: &Rule, so_far: &Findings) -> Option<FindingBuilder> {
    let fails_as_jq = jq_fails_silently::on_typical_object(context, rule).is_some();
    if fails_as_jq || context.pointer_mistake(rule).is_some() || context.erased.invalid.contains_key(&rule.id) {
        return None;
    }
    let paths = context.paths(rule);
    let objects = context.typical().selected_by(&rule.entry, paths);
    let roots = Vec::from_iter(objects.iter().flat_map(|object| &object.versions).map(|kind| &kind.root));
    let is_ruled_out = |parts: &&Vec<Part>| {
        parts.first().and_then(Part::key) != Some("status")
            && roots.iter().all(|root| schema_path::misfit(root, parts).is_some())
    };
    let parts = paths.branches.iter().find(is_ruled_out)?;
    let misfit = schema_path::misfit(roots[0], parts)?;
    // Under a glob some other kind may have the path, though hardly a misspelling, nor another `metadata`.
    let is_one_kind = !rule.entry.is_for_many_kinds() && rule.entry.selector.group == objects[0].identity.group;
    let is_sure = is_one_kind || parts.first().and_then(Part::key) == Some("metadata");
    if !is_sure && (rule.entry.is_for_many_kinds() || !misfit.is_typo(parts)) {
        return None;
    }
    let repaired = if so_far.len() < MOST_OF_A_CODE { schema_path::repair(roots[0], parts) } else { None };
    let meant = repaired.map(|parts| spell(&parts, rule.rule_type));
    let advice = meant.as_ref().map(|meant| format!(" Did you mean {}?", code(&meant.text))).unwrap_or_default();
    let kind = if rule.entry.is_for_many_kinds() { "resource" } else { &objects[0].identity.kind };
    let is_whole_rule = paths.branches.iter().all(|parts| is_ruled_out(&parts));
    let subject = if is_whole_rule { "This" } else { "Part of this" };
    let message =
        format!("{subject} erases nothing, since no {kind} has such a path: {}.{advice}", misfit.describe(parts));
    let fix = if paths.only().is_some() { rewrite(rule, meant.as_ref(), so_far) } else { None };
    Some(warning(rule.place, message).about([rule.id]).failing_check_if(is_sure && is_whole_rule).with_fix(fix))
}

/// Whether the rule lacks a key of the path that was meant, at a place where the kind has fixed fields. For a rule
/// that selects many kinds, some other kind may have the path as it is written.
fn is_against_schema(context: &Context<'_>, rule: &Rule, meant: &RuleText) -> bool {
    let words = Vec::from_iter(rule.text.split(|character: char| !character.is_alphanumeric()));
    let misses_field = |side: ErasedSide<'_>| {
        let run = context.runner.run(meant.rule_type, &meant.text, &side.manifest.value);
        let path = run.removed.first()?;
        let depth = path.iter().position(|step| step.key().is_some_and(|key| !words.contains(&key)))?;
        let holder = side.resource.kind.schema.root.at(&path[..depth]);
        let fields = holder.as_struct()?;
        // The rule may mean another field that is spelt much the same, and is not set here.
        let named = path[..depth].iter().filter_map(Step::key);
        let is_other_field =
            |word: &&str| fields.field(word).is_some() && !path.iter().any(|step| step.key() == Some(word));
        Some(
            fields.others.is_none()
                && !fields.is_inferred
                && !words.iter().skip(named.count()).take(3).any(is_other_field),
        )
    };
    !rule.entry.is_for_many_kinds()
        && context.erased.effects(rule).find_map(|(side, _)| misses_field(side)) == Some(true)
}

fn lacks(place: &str, value: &Value, wanted: &str) -> String {
    let place = if place.is_empty() { "The resource".into() } else { code(place) };
    let wanted = code(wanted);
    match value {
        Value::List(items) if items.is_empty() => {
            format!("{place} is a list of 0 items, and {wanted} is not a position in it.")
        }
        Value::List(items) => {
            let names = list((0..items.len().min(8)).map(|index| item_name(value, index)));
            format!(
                "{place} is a list of {}: {names}, and {wanted} is not a position in it.",
                count(items.len(), "item")
            )
        }
        Value::Map(_) if value.entries().is_empty() => format!("{place} is empty, so it has no {wanted}."),
        Value::Map(_) => {
            format!("{place} has no {wanted}. It has {}.", list_with(value.entries(), |(key, _)| code(key)))
        }
        Value::String(_) => {
            format!("{place} is a string, and a rule cannot reach into one, even if it holds YAML or JSON.")
        }
        other => format!("{place} is {}, with nothing inside.", other.description()),
    }
}

/// The only place below `from` that has a list under this key, for a path that left out some levels.
fn elsewhere(from: &Value, key: &str, typos: TypoSearch) -> Option<Path> {
    let mut found = Vec::new();
    let mut pending = vec![(Path::default(), from)];
    for _ in 0..SEARCHED_NODES {
        let Some((path, map)) = pending.pop() else { break };
        if typos.covers(map) {
            let inner = map.entries().iter().filter(|(key, member)| member.as_map().is_some() && &**key != "status");
            pending.extend(inner.map(|(key, member)| (path.join(&**key), member)));
        }
        if map[key].as_list().is_some() {
            found.push(path);
        }
    }
    if found.len() == 1 { found.pop() } else { None }
}

fn of_pointer(text: &str, documents: &[&Value], typos: TypoSearch) -> Option<Miss> {
    let (path, value) =
        documents.iter().map(|document| pointer::walk(document, text)).max_by_key(|(path, _)| path.len())?;
    let rest = Vec::from_iter(pointer::segments(text).skip(path.len()));
    let wanted = rest.first()?;
    let rest: Path = rest.iter().map(|key| Step::from(&**key)).collect();
    let with_levels = elsewhere(value, wanted, typos).map(|levels| format!("{path}{levels}{rest}"));
    let guesses = std::iter::once(text).chain(with_levels.as_deref()).map(|text| Route::guess(documents, text, typos));
    let meant = guesses.filter(|guess| guess.is_there).map(|guess| guess.route.rule()).find(|meant| meant.text != text);
    Some(Miss { stop: lacks(&path.to_string(), value, wanted), meant })
}

fn of_expression(expression: &str, document: &Value, typos: TypoSearch, runner: &Runner) -> Option<Miss> {
    let reach = jq_steps::reach(expression, document, runner)?;
    let before = &expression[..reach.end];
    let next = &expression[reach.next.clone()];
    let values = Vec::from_iter(&reach.values);
    let with_next =
        |text: String| format!("{}{text}{}", &expression[..reach.next.start], &expression[reach.next.end..]);
    let mut candidates = Vec::new();
    let stop = if next.starts_with("select") {
        candidates.extend(respelt_conditions(next, &values).into_iter().map(with_next));
        if before.is_empty() {
            format!("The resource does not pass {}.", code(next))
        } else {
            format!("{} gives {}, and none passes {}.", code(before), count(values.len(), "value"), code(next))
        }
    } else {
        let key = next.trim_matches(['.', '[', ']', '"', '?']);
        candidates.extend(typos.nearest_key(key, &values).map(|near| with_next(next.replacen(key, near, 1))));
        let levels = elsewhere(values.first()?, key, typos).filter(|levels| !levels.is_empty());
        candidates.extend(levels.map(|levels| with_next(path_expression(&levels) + next)));
        let guess = Route::guess(&[document], expression, typos);
        if guess.is_there && !expression.contains(['|', '(']) {
            candidates.push(guess.route.jq());
        }
        if key.is_empty() { format!("{} has no items.", code(before)) } else { lacks(before, values.first()?, key) }
    };
    let works = |text: &String| !runner.run(RuleType::JqPathExpression, text, document).removed.is_empty();
    Some(Miss { stop, meant: candidates.into_iter().find(works).map(RuleText::jq) })
}

/// A `select(…)` with one of its strings spelt as the values have it, or as a number.
fn respelt_conditions(select: &str, values: &[&Value]) -> Vec<String> {
    let strings = || {
        values
            .iter()
            .flat_map(|value| value.members().map(|(_, member)| member).chain([*value]))
            .filter_map(Value::as_str)
    };
    let respell = |literal: &str| {
        let near = nearest(literal, strings()).map(Value::from).or_else(|| literal.parse().ok().map(Value::Int))?;
        Some(select.replacen(&format!("\"{literal}\""), &near.to_string(), 1))
    };
    select.split('"').skip(1).step_by(2).filter_map(respell).collect()
}
