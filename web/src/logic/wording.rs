//! Phrases that are put together from a report.

use driftlens_model::{Input, Outcome, Place, Report, RuleId};

use super::marks::sides;

/// How many characters of a long rule's start and end are shown.
const RULE_ENDS: (usize, usize) = (20, 60);
/// The most characters of an error that stand beside a rule. The finding has all of it.
const MAX_DETAIL: usize = 90;
/// The most items that a list in a sentence names.
const MAX_LISTED: usize = 3;

/// "1 field", "2 fields".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "rule 1", "rules 1, 3".
pub fn rules(ids: &[RuleId]) -> String {
    let numbers: Vec<_> = ids.iter().map(RuleId::to_string).collect();
    format!("rule{} {}", if ids.len() == 1 { "" } else { "s" }, numbers.join(", "))
}

/// An outcome, with the start of its error.
pub fn outcome(outcome: &Outcome) -> String {
    match outcome.detail() {
        None => outcome.to_string(),
        Some(detail) => {
            let cut = detail.char_indices().nth(MAX_DETAIL).map(|(end, _)| format!("{}…", &detail[..end]));
            format!("{outcome}: {}", cut.as_deref().unwrap_or(detail).replace('`', ""))
        }
    }
}

/// What the page calls an input.
pub fn input_name(input: Input) -> &'static str {
    match input {
        Input::Rules => "Rules",
        Input::Live => "Manifest",
        Input::Desired => "Desired",
        Input::Crds => "CRDs",
    }
}

/// "Rules, line 4".
pub fn location(place: Place, has_one_manifest: bool) -> String {
    let name = if place.input == Input::Live && !has_one_manifest { "Live" } else { input_name(place.input) };
    format!("{name}, line {}", place.line)
}

/// What an input was taken for, or nothing if it holds nothing.
pub fn reading(report: &Report, input: Input) -> Option<String> {
    let mut names: Vec<String> = sides(report, input).map(|(resource, _)| resource.to_string()).collect();
    let readings = report.readings.iter().filter(|reading| reading.place.input == input);
    let mut taken_for: Vec<String> = readings.map(|reading| reading.taken_for.clone()).collect();
    taken_for.dedup();
    if !taken_for.is_empty() {
        names = taken_for;
    }
    Some(format!("Read as {}", list(names)?))
}

/// Says which keys have values that look secret, if any has.
pub fn secrets(keys: &[String]) -> Option<String> {
    Some(format!("Found in {}.", list(keys.iter().map(|key| format!("`{}`", key.replace('`', "'"))).collect())?))
}

/// "a, b, c and 2 more".
fn list(mut names: Vec<String>) -> Option<String> {
    let more = names.len().saturating_sub(MAX_LISTED);
    names.truncate(MAX_LISTED);
    names.extend((more > 0).then(|| format!("{more} more")));
    Some(match names.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    })
}

/// A message's stretches, each with whether it stands between backticks.
pub fn code_spans(message: &str) -> impl Iterator<Item = (&str, bool)> {
    message.split('`').zip([false, true].into_iter().cycle())
}

/// A long rule without its middle, since long paths mostly differ at their end.
pub fn without_middle(text: &str) -> String {
    let mut starts = text.char_indices().map(|(at, _)| at);
    match (starts.nth(RULE_ENDS.0), starts.nth_back(RULE_ENDS.1), starts.nth_back(RULE_ENDS.0)) {
        (Some(head), Some(tail), Some(_)) => format!("{}…{}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Reading;

    use super::*;
    use crate::logic::fixtures::place;

    #[test]
    fn a_long_error_is_cut_between_characters() {
        let label = outcome(&Outcome::Failed { error: "é".repeat(200) });
        assert_eq!(label, format!("failed: {}…", "é".repeat(MAX_DETAIL)));
    }

    #[test]
    fn readings_are_listed_up_to_a_limit() {
        let read = |name: &str| Reading { place: place(Input::Rules, 1, 1, 1), taken_for: name.into() };
        let report = Report { readings: ["a", "a", "b", "c", "d", "e"].map(read).into(), ..Report::default() };
        assert_eq!(reading(&report, Input::Rules).unwrap(), "Read as a, b, c and 2 more");
        assert_eq!(reading(&report, Input::Live), None);
    }

    #[test]
    fn a_long_rule_keeps_its_end() {
        let long = format!("/spec/{}/type", "é".repeat(200));
        assert!(without_middle(&long).starts_with("/spec/é") && without_middle(&long).ends_with("é/type"));
        assert_eq!(without_middle(&long).chars().count(), 82);
        assert_eq!(without_middle(&long[..146]), long[..146]);
    }
}
