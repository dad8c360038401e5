//! The blind spots as they are listed.

use driftlens_model::{BlindSpot, Outcome, Purpose, Report};

use super::wording;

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
    /// Nothing, where there is no resource to speak of.
    pub fn new(report: &Report) -> Option<Self> {
        let name = |index: usize| report.resources.get(index).filter(|_| report.resources.len() > 1);
        let spots: Vec<_> = report
            .blind_spots
            .iter()
            .map(|spot| (name(spot.resource).map(ToString::to_string), spot.clone()))
            .collect();
        let unknown = report.rules.iter().filter(|rule| {
            rule.purpose == Purpose::IgnoreDifferences
                && matches!(rule.outcome, Outcome::Stopped { .. } | Outcome::NeedsBothSides)
        });
        let note = match unknown.map(|rule| rule.id).collect::<Vec<_>>().as_slice() {
            _ if !report.unreadable.is_empty() => {
                Some("Not all of the text can be read, so this may miss some.".into())
            }
            [] => spots.is_empty().then(|| NONE.to_owned()),
            ids => Some(format!("It is unknown what {} would hide, so this may miss some.", wording::rules(ids))),
        };
        (!report.resources.is_empty()).then_some(Self { spots, note })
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
        assert_eq!(BlindSpots::new(&report).unwrap().note.unwrap(), NONE);
        report.rules.push(rule(2, Outcome::NeedsBothSides, &[]));
        assert!(BlindSpots::new(&report).unwrap().note.unwrap().contains("unknown what rule 2"));
    }

    #[test]
    fn without_a_manifest_there_is_no_list() {
        assert_eq!(BlindSpots::new(&Report::default()), None);
    }
}
