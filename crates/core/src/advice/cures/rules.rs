//! The ignore rules that could cover a case.

use std::collections::{BTreeMap, BTreeSet};

use driftlens_manifest::Value;
use driftlens_model::{Cause, REASON_PROMPT};

use crate::{
    advice::causes::{Case, Field, looks},
    support::route::{Hop, Route, RuleText},
};

/// A rule is tried for the field, and then for so many of the maps and lists around it.
const MOST_WIDENINGS: usize = 3;

/// Rules that together cover all fields of a case.
pub(super) struct Candidate {
    pub(super) rules: Vec<RuleText>,
    /// Whether they name the fields or the added items themselves, and nothing around them.
    pub(super) is_exact: bool,
}

/// The narrowest first. None widens to a whole top-level field, such as `spec`.
pub(super) fn candidates(case: &Case) -> Vec<Candidate> {
    let mut all = Vec::new();
    if let Some(template) = &case.entry.rule {
        let fields = BTreeSet::from_iter(case.fields.iter().map(|field| field.named.jq()));
        let rules = fields.iter().map(|field| RuleText::jq(template.replace("{field}", field))).collect();
        all.push(Candidate { rules, is_exact: true });
    }
    let exact =
        |field: &Field| if field.added.is_empty() { vec![field.change.route.clone()] } else { field.added.clone() };
    let mut by_image = Vec::new();
    let mut others = Vec::new();
    for field in &case.fields {
        for route in exact(field) {
            match container_rule(field, &route) {
                Some(rule) => by_image.push(rule),
                None => others.push(route),
            }
        }
    }
    all.push(Candidate { rules: [by_image, covering(case, others.into_iter())].concat(), is_exact: true });
    all.push(Candidate { rules: covering(case, case.fields.iter().flat_map(exact)), is_exact: true });
    for widening in 0..=MOST_WIDENINGS {
        let widen = |field: &Field| {
            let hops = &field.change.route.0;
            Route(hops[..hops.len().saturating_sub(widening).max(hops.len().min(2))].to_vec())
        };
        all.push(Candidate { rules: covering(case, case.fields.iter().map(widen)), is_exact: widening == 0 });
    }
    all.dedup_by(|later, first| later.rules == first.rules);
    all
}

/// An added container is picked by its image's repository too, so that another image under its name still shows.
fn container_rule(field: &Field, item: &Route) -> Option<RuleText> {
    if !field.added.contains(item) || !matches!(item.0.last()?, Hop::Item(_)) {
        return None;
    }
    let inside = Route(item.0[field.change.route.0.len()..].to_vec());
    let image = inside.find(field.change.old.as_ref()?)?["image"].as_str()?;
    let test = match looks::before_version(image) {
        Some(start) => format!("strings | startswith({})", Value::from(start)),
        None => format!(". == {}", Value::from(image)),
    };
    Some(RuleText::jq(format!("{} | select(.image | {test})", rule(item.0.clone()).text)))
}

/// The comment above a rule.
pub(super) fn reason(case: &Case) -> String {
    if case.entry.cause == Cause::Unknown {
        return REASON_PROMPT.into();
    }
    case.entry.sentence("this field").split_inclusive(". ").next().unwrap_or_default().trim().into()
}

/// The same field in several items of a list gets one rule for all items.
fn covering(case: &Case, routes: impl Iterator<Item = Route>) -> Vec<RuleText> {
    let mut alike = BTreeMap::<Vec<Hop>, BTreeSet<Vec<Hop>>>::new();
    for Route(hops) in routes {
        alike.entry(in_every_item(&hops)).or_default().insert(hops);
    }
    let mut rules = Vec::new();
    for (general, mut routes) in alike {
        let is_general = routes.len() > 1 || case.entry.every_item || routes.iter().any(|hops| crosses_generated(hops));
        rules.push(rule(if is_general { general } else { routes.pop_first().unwrap_or_default() }));
    }
    rules.dedup();
    rules
}

fn in_every_item(hops: &[Hop]) -> Vec<Hop> {
    let Some((last, above)) = hops.split_last() else { return Vec::new() };
    let above = above.iter().map(|hop| if hop.key().is_some() { hop.clone() } else { Hop::Each });
    above.chain([last.clone()]).collect()
}

fn crosses_generated(hops: &[Hop]) -> bool {
    hops.iter().any(|hop| matches!(hop, Hop::Item(key) if looks::generated_prefix(&key.label()).is_some()))
}

/// An item with a generated name is picked by the start of that name.
fn rule(mut hops: Vec<Hop>) -> RuleText {
    if let Some(Hop::Item(key)) = hops.last().cloned()
        && let Some(prefix) = looks::generated_prefix(&key.label())
        && let Some((field, _)) = key.condition().split_once(" == ")
    {
        hops.pop();
        let list = Route(hops).jq();
        return RuleText::jq(format!("{list}[]? | select({field} | strings | startswith({}))", Value::from(prefix)));
    }
    Route(hops).rule()
}
