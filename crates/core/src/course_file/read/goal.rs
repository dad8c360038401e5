//! A step's goal.

use driftlens_manifest::Node;
use driftlens_model::{
    Expect, FindingCode, Input, Probe, RuleType, Scenario,
    course::{Goal, Replacement, SyncGoal, Variation},
};

use super::{
    fields::{Result, at_most, flag, known_keys, line, list_of, name, optional, required, suggestion},
    overlay,
};
use crate::{
    read::scenario_file::{self, error},
    support::words::code,
};

const GOAL_KEYS: [&str; 13] = [
    "strings",
    "expect",
    "inTable",
    "nothingElse",
    "ruleTypes",
    "managers",
    "sameApplications",
    "resources",
    "mayChange",
    "cause",
    "cures",
    "sync",
    "later",
];
const STRING_KEYS: [&str; 2] = ["text", "expect"];
const SYNC_KEYS: [&str; 3] = ["succeeds", "statusAfter", "never"];
const VARIATION_KEYS: [&str; 4] = ["when", "live", "edit", "goal"];

/// Each variation is evaluated on each keystroke.
const MAX_VARIATIONS: usize = 5;

pub(super) fn read(node: &Node) -> Result<Goal> {
    let mut goal = without_variations(node)?;
    at_most(node, "later", MAX_VARIATIONS)?;
    goal.later = list_of(node, "later", |item| variation(item, &goal))?;
    if goal == Goal::default() {
        return Err(error(node, "a goal needs something to ask for, such as `strings` or `expect`"));
    }
    Ok(goal)
}

fn without_variations(node: &Node) -> Result<Goal> {
    known_keys(node, "a goal", &GOAL_KEYS)?;
    let Scenario { strings, expect, .. } = scenario_file::from_node(node)?;
    check_strings(node, &strings)?;
    check_expect(node, &expect)?;
    let pointers = list_of(node, "mayChange", pointer)?;
    Ok(Goal {
        strings,
        expect,
        in_table: flag(node, "inTable")?.unwrap_or(false),
        nothing_else: flag(node, "nothingElse")?.unwrap_or(false),
        rule_types: list_of(node, "ruleTypes", rule_type)?,
        managers: list_of(node, "managers", line)?,
        same_applications: flag(node, "sameApplications")?.unwrap_or(false),
        resources: list_of(node, "resources", resource)?,
        may_change: optional(node, "mayChange").map(|_| pointers),
        cause: optional(node, "cause").as_ref().map(name).transpose()?,
        cures: list_of(node, "cures", name)?,
        sync: optional(node, "sync").as_ref().map(sync).transpose()?.unwrap_or_default(),
        later: Vec::new(),
    })
}

fn check_strings(goal: &Node, strings: &[Probe]) -> Result<()> {
    for (item, string) in goal.get("strings").iter().flat_map(Node::members).zip(strings) {
        if string.expect.is_none() || string.text.trim().is_empty() {
            return Err(error(&item, "a goal's string needs `text` and `expect`, such as `expect: erased`"));
        }
        known_keys(&item, "a string", &STRING_KEYS)?;
    }
    Ok(())
}

fn check_expect(goal: &Node, expect: &Expect) -> Result<()> {
    let expected = goal.get("expect").map(|expect| expect.members()).unwrap_or_default();
    if let Some(unknown) = expected.iter().find(|member| expect.unknown.contains_key(member.key())) {
        return Err(error(unknown, format!("`expect` has no key {}", code(unknown.key()))));
    }
    let lists = expected.iter().filter(|member| matches!(member.key(), "findings" | "noFindings"));
    for item in lists.flat_map(Node::members) {
        let name = item.value().text();
        if name.parse::<FindingCode>().is_err() {
            let advice = suggestion(name, FindingCode::ALL.iter().map(|code| code.as_str()));
            return Err(error(&item, format!("no finding has the code {}{advice}", code(name))));
        }
    }
    Ok(())
}

fn rule_type(node: &Node) -> Result<RuleType> {
    let found = RuleType::ALL.into_iter().find(|rule_type| rule_type.list_name() == node.value().text());
    found.ok_or_else(|| error(node, format!("`ruleTypes` takes {}", RuleType::ALL.map(RuleType::list_name).join(", "))))
}

fn resource(node: &Node) -> Result<String> {
    let written = line(node)?;
    if written.contains('/') { Ok(written) } else { Err(error(node, "write a resource as `Kind/name`")) }
}

fn pointer(node: &Node) -> Result<String> {
    let written = line(node)?;
    if written.starts_with('/') {
        Ok(written)
    } else {
        Err(error(node, "`mayChange` takes pointers, such as `/spec/replicas`"))
    }
}

fn sync(node: &Node) -> Result<SyncGoal> {
    known_keys(node, "`sync`", &SYNC_KEYS)?;
    Ok(SyncGoal {
        succeeds: flag(node, "succeeds")?,
        status_after: optional(node, "statusAfter").as_ref().map(name).transpose()?,
        never: list_of(node, "never", name)?,
    })
}

/// Without a goal of its own, what the step asks of the report must still hold.
fn variation(node: &Node, usual: &Goal) -> Result<Variation> {
    known_keys(node, "an item of `later`", &VARIATION_KEYS)?;
    let when = line(&required(node, "an item of `later`", "when")?)?;
    let mut replacements = Vec::new();
    if optional(node, "live").is_some() {
        replacements.push(Replacement { input: Input::Live, old: None, new: scenario_file::from_node(node)?.live });
    }
    replacements.extend(list_of(node, "edit", overlay::replacement)?);
    if replacements.is_empty() {
        return Err(error(node, "an item of `later` needs `live` or `edit`"));
    }
    let goal = match optional(node, "goal") {
        Some(own) if own.get("later").is_some() => return Err(error(&own, "`later` cannot be nested")),
        Some(own) => read(&own)?,
        None => usual.clone(),
    };
    Ok(Variation { when, replacements, goal })
}
