//! The blind spots as they are listed.

use driftlens_model::{BlindSpot, Outcome, Purpose, Report, Rule};

use super::{names, wording};

const NONE: &str = "None found. The rules hide no image, command, environment variable, security context, \
    service account, volume or RBAC rule.";

/// Everything that the card shows.
#[derive(Clone, Debug, PartialEq)]
pub struct BlindSpots {
    /// Each spot, with its resource's name where there are several resources.
    pub spots: Vec<(Option<String>, BlindSpot)>,
    /// That there are none, or that there may be more.
    pub note: Option<String>,
}

impl BlindSpots {
    /// The first spots of a report, up to a limit.
    pub fn new(report: &Report, limit: usize) -> Self {
        let mut spots = Vec::new();
        for spot in report.blind_spots.iter().take(limit) {
            let name = match report.resources.get(spot.resource) {
                Some(resource) if report.resources.len() > 1 => Some(names::of_resource(report, resource)),
                _ => None,
            };
            spots.push((name, spot.clone()));
        }
        Self { spots, note: note(report) }
    }
}

fn note(report: &Report) -> Option<String> {
    let is_unknown = |rule: &&Rule| {
        rule.purpose == Purpose::IgnoreDifferences
            && matches!(rule.outcome, Outcome::Stopped { .. } | Outcome::NeedsBothSides)
    };
    let unknown: Vec<_> = report.rules.iter().filter(is_unknown).map(|rule| rule.id).collect();
    if !report.unreadable.is_empty() {
        Some("Not all of the text can be read, so this may miss some.".into())
    } else if report.resources.is_empty() {
        Some("Paste a manifest to see what the rules would hide in it.".into())
    } else if !unknown.is_empty() {
        Some(format!("It is unknown what {} would hide, so this may miss some.", wording::rules(&unknown)))
    } else if report.blind_spots.is_empty() {
        Some(NONE.into())
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Resource;

    use super::*;
    use crate::logic::fixtures::rule;

    #[test]
    fn an_unknown_rule_never_passes_for_no_blind_spots() {
        let mut report = Report { resources: vec![Resource::default()], ..Report::default() };
        assert_eq!(note(&report).unwrap(), NONE);
        report.rules.push(rule(2, Outcome::NeedsBothSides, &[]));
        assert!(note(&report).unwrap().contains("unknown what rule 2"));
    }

    #[test]
    fn without_a_manifest_nothing_is_said_to_be_safe() {
        assert!(note(&Report::default()).unwrap().starts_with("Paste a manifest"));
    }
}
