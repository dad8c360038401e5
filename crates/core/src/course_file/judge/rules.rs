//! `nothingElse`, `ruleTypes` and `managers`: how much the rules ignore, and by what means.

use driftlens_model::{
    Erased, Expectation, Outcome, Purpose, Report, Resource, ResourceRole, Rule, RuleSource, RuleType,
};

use crate::{
    course_file::changes::is_within,
    report::expectations::expectation,
    support::words::{code, list},
};

/// The rules for the diff that someone wrote, and that Argo CD runs on one of the resources.
pub(super) fn in_effect(report: &Report) -> impl Iterator<Item = &Rule> {
    report.rules.iter().filter(|rule| {
        let runs = !matches!(rule.outcome, Outcome::SelectsNothing | Outcome::Unused { .. });
        runs && rule.source != RuleSource::BuiltIn && rule.purpose == Purpose::IgnoreDifferences
    })
}

fn managers(report: &Report) -> impl Iterator<Item = &String> {
    in_effect(report).filter(|rule| rule.rule_type == RuleType::ManagedFieldsManager).map(|rule| &rule.text)
}

pub(super) fn are_of_types(types: &[RuleType], report: &Report) -> Expectation {
    let names: Vec<_> = types.iter().map(|rule_type| code(rule_type.list_name())).collect();
    let instead = match in_effect(report).find(|rule| !types.contains(&rule.rule_type)) {
        Some(other) => Some(format!("{} is under {}", code(&other.text), code(other.rule_type.list_name()))),
        None if in_effect(report).next().is_none() => Some("no rule selects a resource".into()),
        None => None,
    };
    expectation(format!("each rule is under {}", names.join(" or ")), instead)
}

pub(super) fn trust_exactly(wanted: &[String], report: &Report) -> Expectation {
    let trusted: Vec<&String> = managers(report).collect();
    let is_exact =
        wanted.iter().all(|name| trusted.contains(&name)) && trusted.iter().all(|name| wanted.contains(name));
    let instead = if is_exact {
        None
    } else if trusted.is_empty() {
        Some("they trust none".into())
    } else {
        Some(format!("they trust {}", list(trusted.iter().map(code))))
    };
    expectation(format!("the rules trust {}, and no other manager", list(wanted.iter().map(code))), instead)
}

/// `right` has the reports on the solution and the other right answers. What any of them ignores may be ignored.
pub(super) fn ignore_no_more(report: &Report, right: &[Report]) -> Expectation {
    let in_a_resource = report.resources.iter().find_map(|resource| excess(resource, report, right));
    // What a manager hides today says little of what it will own tomorrow.
    let other_manager = managers(report).find(|name| right.iter().flat_map(managers).all(|known| known != *name));
    let instead = in_a_resource.or(other_manager.map(|name| format!("a rule trusts the manager {}", code(name))));
    expectation("nothing else is ignored".into(), instead)
}

fn excess(resource: &Resource, report: &Report, right: &[Report]) -> Option<String> {
    let name = resource.to_string();
    let same: Vec<&Resource> =
        right.iter().flat_map(|right| &right.resources).filter(|it| it.to_string() == name).collect();
    let is_uncompared = !has_status(resource) && same.iter().all(|right| has_status(right));
    let is_newly_excluded = is_excluded(resource) && !same.iter().any(|right| is_excluded(right));
    if !same.is_empty() && (is_uncompared || is_newly_excluded) {
        return Some(format!("{} is left out of the comparison", code(&name)));
    }
    let is_written = |id| report.rules.iter().any(|rule| rule.id == id && rule.source != RuleSource::BuiltIn);
    let mut pointers: Vec<&str> = Vec::new();
    for node in erased(resource).filter(|node| node.rules.iter().copied().any(is_written)) {
        let is_allowed =
            same.iter().flat_map(|right| erased(right)).any(|right| is_within(&node.pointer, &right.pointer));
        if !is_allowed && !pointers.contains(&node.pointer.as_str()) {
            pointers.push(&node.pointer);
        }
    }
    let of_resource = if report.resources.len() > 1 { format!(" of {}", code(&name)) } else { String::new() };
    match pointers[..] {
        [] => None,
        [""] => Some(format!("all of {} is erased", code(&name))),
        _ => Some(format!("the rules erase {}{of_resource}", list(pointers.iter().map(code)))),
    }
}

fn has_status(resource: &Resource) -> bool {
    resource.comparison.as_ref().is_some_and(|comparison| comparison.status.is_some())
}

fn is_excluded(resource: &Resource) -> bool {
    resource.comparison.as_ref().is_some_and(|comparison| comparison.standing == ResourceRole::Excluded)
}

fn erased(resource: &Resource) -> impl Iterator<Item = &Erased> {
    resource.live.iter().chain(&resource.desired).flat_map(|side| &side.erased)
}
