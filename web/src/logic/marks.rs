//! What an editor draws on its text.

use driftlens_model::{
    Difference, Erased, Input, Managed, Nature, Outcome, Place, Purpose, Report, Rule, RuleId, Severity, Side,
};
use serde::Serialize;

use super::{typical, verdict, wording};

/// A stretch of text with rule numbers in the gutter. `Mark` in web/glue/editor/marks.ts is the other side.
#[derive(Debug, PartialEq, Serialize)]
pub struct Mark {
    place: Place,
    kind: Kind,
    rules: Vec<RuleId>,
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<OutcomeLabel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Erased,
    Updates,
    Rule,
    UpdatesRule,
    Differs,
}

#[derive(Debug, PartialEq, Serialize)]
struct OutcomeLabel {
    label: String,
    tone: &'static str,
}

/// A finding at its place.
#[derive(Debug, PartialEq, Serialize)]
pub struct Underline<'a> {
    place: Place,
    severity: Severity,
    message: &'a str,
}

/// The copies of resources that stand in one input.
pub fn sides(report: &Report, input: Input) -> impl Iterator<Item = (&driftlens_model::Resource, &Side)> {
    report.resources.iter().filter_map(move |resource| {
        resource
            .live
            .iter()
            .chain(&resource.desired)
            .find(|side| side.place.input == input)
            .map(|side| (resource, side))
    })
}

/// The marks for one input. A view that `compares` gets the differences, and any other what is ignored for updates.
pub fn marks(report: &Report, input: Input, compares: bool) -> Vec<Mark> {
    let mut marks: Vec<Mark> = report.rules.iter().filter_map(|rule| rule_mark(report, rule, input)).collect();
    if compares {
        let differences = report.resources.iter().flat_map(verdict::differences);
        marks.extend(differences.filter_map(|difference| difference_mark(difference, input)));
    }
    for (_, side) in sides(report, input) {
        marks.extend(side.erased.iter().map(|erased| node_mark(erased, Kind::Erased)));
        if !compares {
            marks.extend(updates_only(side).map(|erased| node_mark(erased, Kind::Updates)));
        }
    }
    marks
}

/// Who owns the fields of one input.
pub fn managers(report: &Report, input: Input) -> Vec<&Managed> {
    sides(report, input).flat_map(|(_, side)| &side.managers).collect()
}

/// The first erased node below `after`, or else the topmost.
pub fn next_erased(report: &Report, input: Input, after: Option<Place>) -> Option<Place> {
    let places = sides(report, input).flat_map(|(_, side)| &side.erased).map(|erased| erased.place);
    places.min_by_key(|place| (Some(*place) <= after, *place))
}

/// What an editor should show first: in the rules the first rule, in output the first error, and otherwise the first
/// difference of the resource in `focus`, or else the first node that one of the user's rules erases.
pub fn first_of_interest(report: &Report, input: Input, focus: Option<usize>) -> Option<Place> {
    if input == Input::Rules {
        return report.rules.iter().find_map(|rule| rule.place);
    }
    if input == Input::Output
        && let Some(error) = report.errors.first()
    {
        return Some(error.place);
    }
    let Some(resource) = focus.and_then(|index| report.resources.get(index)) else {
        // What only Argo CD's own rules erase, such as the status, is at the end and is not what the user came for.
        let own_rules = report.rules.iter().filter(|rule| rule.place.is_some());
        return own_rules.flat_map(|rule| &rule.erases).filter(|place| place.input == input).min().copied();
    };
    let is_here = |place: &Place| place.input == input;
    let differences = resource.comparison.iter().flat_map(|comparison| &comparison.differences);
    let mut places = differences.flat_map(|difference| [difference.live_place, difference.desired_place]).flatten();
    let mut starts = resource.live.iter().chain(&resource.desired).map(|side| side.place);
    places.find(is_here).or_else(|| starts.find(is_here))
}

/// The nodes that only ignoreResourceUpdates erases, which therefore still count for the sync status.
pub fn updates_only(side: &Side) -> impl Iterator<Item = &Erased> {
    let mut erased: Vec<Place> = side.erased.iter().map(|erased| erased.place).collect();
    erased.sort_unstable();
    // Outermost nodes do not nest, so only the last one that starts no later can hold a place.
    side.erased_for_updates.iter().filter(move |node| {
        let before = erased.partition_point(|place| place.start() <= node.place.start());
        !erased[..before].last().is_some_and(|place| place.contains(&node.place))
    })
}

/// The findings in one input.
pub fn underlines(report: &Report, input: Input) -> Vec<Underline<'_>> {
    let underlines = report.findings.iter().filter_map(|finding| {
        let place = finding.place.filter(|place| place.input == input)?;
        Some(Underline { place, severity: finding.severity, message: &finding.message })
    });
    underlines.collect()
}

/// The CSS class for a rule's outcome.
pub fn tone(rule: &Rule) -> &'static str {
    match rule.outcome {
        Outcome::Erased { .. } if rule.purpose == Purpose::IgnoreResourceUpdates => "updates",
        Outcome::Erased { .. } => "erases",
        Outcome::DoesNotCompile { .. } => "error",
        Outcome::Failed { .. } | Outcome::Stopped { .. } | Outcome::Unused { .. } => "warning",
        Outcome::SelectsNothing | Outcome::FoundNothing | Outcome::NeedsBothSides => "quiet",
    }
}

fn rule_mark(report: &Report, rule: &Rule, input: Input) -> Option<Mark> {
    let place = rule.place.filter(|place| place.input == input)?;
    let (kind, suffix) = match (rule.purpose, &rule.outcome) {
        (Purpose::IgnoreDifferences, _) => (Kind::Rule, ""),
        (Purpose::IgnoreResourceUpdates, Outcome::Erased { .. }) => (Kind::UpdatesRule, " for updates only"),
        (Purpose::IgnoreResourceUpdates, _) => (Kind::UpdatesRule, ""),
    };
    let has_no_manifest = report.resources.iter().all(|resource| resource.live.is_none() && resource.desired.is_none());
    let label = if rule.outcome == Outcome::SelectsNothing && has_no_manifest {
        typical::outcome(report, rule.id)
    } else {
        wording::outcome(&rule.outcome) + suffix
    };
    Some(Mark {
        place,
        kind,
        rules: vec![rule.id],
        title: format!("Rule {}, for {}", rule.id, rule.selector),
        outcome: Some(OutcomeLabel { label, tone: tone(rule) }),
    })
}

/// A side that lacks the field has only the place of something around it, which does not differ.
fn difference_mark(difference: &Difference, input: Input) -> Option<Mark> {
    let place = match input {
        Input::Live if difference.live.is_some() => difference.live_place?,
        Input::Desired if difference.predicted.is_some() && difference.nature != Nature::Tracking => {
            difference.desired_place?
        }
        Input::Output => difference.live_place.or(difference.desired_place)?,
        _ => return None,
    };
    if place.input != input || !difference.hidden_by.is_empty() {
        return None;
    }
    let title = format!("{} differs between Git and the cluster", difference.field);
    Some(Mark { place, kind: Kind::Differs, rules: Vec::new(), title, outcome: None })
}

fn node_mark(erased: &Erased, kind: Kind) -> Mark {
    let rules = wording::rules(&erased.rules);
    let title = match kind {
        Kind::Updates => {
            format!("A change here alone does not wake the controller ({rules}). It still counts for the sync status.")
        }
        _ => {
            format!("{} is erased by {rules}", if erased.pointer.is_empty() { "The resource" } else { &erased.pointer })
        }
    };
    Mark { place: erased.place, kind, rules: erased.rules.clone(), title, outcome: None }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Resource;

    use super::*;
    use crate::logic::fixtures::{place, rule, side};

    #[test]
    fn a_line_that_is_erased_anyway_is_not_marked_for_updates() {
        let node =
            |line, column| Erased { pointer: "/a".into(), place: place(Input::Live, line, column, 9), rules: vec![] };
        let live = Side {
            erased: vec![node(2, 1)],
            erased_for_updates: vec![node(2, 4), node(3, 1)],
            ..side(place(Input::Live, 1, 1, 1))
        };
        let report =
            Report { resources: vec![Resource { live: Some(live), ..Resource::default() }], ..Report::default() };
        let marked: Vec<_> =
            marks(&report, Input::Live, false).iter().map(|mark| (mark.place.line, mark.kind)).collect();
        assert_eq!(marked, [(2, Kind::Erased), (3, Kind::Updates)]);
        assert_eq!(marks(&report, Input::Rules, false), []);
    }

    #[test]
    fn a_failed_rule_shows_its_error() {
        let report =
            Report { rules: vec![rule(1, Outcome::Failed { error: "null".into() }, &[])], ..Report::default() };
        let expected = OutcomeLabel { label: "failed: null".into(), tone: "warning" };
        assert_eq!(marks(&report, Input::Rules, false)[0].outcome, Some(expected));
    }
}
