//! Phrases that are put together from a report.

use std::ops::RangeInclusive;

use driftlens_model::secrets::Redacted;
use driftlens_model::{Input, Outcome, Place, Report, RuleId};

use super::marks::sides;

/// How many characters of a long rule's start and end are shown.
const RULE_ENDS: (usize, usize) = (20, 60);
/// The most characters of an error that stand beside a rule. The finding has all of it.
const MAX_DETAIL: usize = 90;
/// The most items that a list in a sentence names.
const MAX_LISTED: usize = 3;
/// The most stretches of withheld lines that are named for one input.
const MAX_RANGES: usize = 12;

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

/// The label of an input's editor. Live is "Manifest" while the page shows no other.
pub fn input_name(input: Input, has_one_manifest: bool) -> &'static str {
    match input {
        Input::Rules => "Rules",
        Input::Live if has_one_manifest => "Manifest",
        Input::Live => "Live",
        Input::Desired => "Desired",
        Input::Crds => "CRDs",
        Input::Output => "Output",
    }
}

/// "Rules, line 4".
pub fn location(place: Place, has_one_manifest: bool) -> String {
    format!("{}, line {}", input_name(place.input, has_one_manifest), place.line)
}

/// "line 4", "lines 19 to 23".
pub fn lines(place: Place) -> String {
    // The end is exclusive, so a place that ends where a line starts has nothing of that line.
    let last = if place.end_column <= 1 { place.end_line.saturating_sub(1) } else { place.end_line };
    if last > place.line { format!("lines {} to {last}", place.line) } else { format!("line {}", place.line) }
}

/// What an input was taken for, or nothing if it holds nothing.
pub fn reading(report: &Report, input: Input) -> Option<String> {
    let readings = report.readings.iter().filter(|reading| reading.place.input == input);
    let mut names: Vec<String> = readings.map(|reading| reading.taken_for.clone()).collect();
    names.dedup();
    if names.is_empty() {
        names = sides(report, input).map(|(resource, _)| resource.to_string()).collect();
    }
    Some(format!("Read as {}", list(names)?))
}

/// "Live, lines 7–9 and 14": the lines that have stand-ins, if any has.
pub fn stand_ins(redacted: &Redacted, has_one_manifest: bool) -> Option<String> {
    if redacted.replaced.is_empty() && redacted.earlier.is_empty() {
        return None;
    }
    lines_of_inputs(|input| redacted.stand_in_lines(input), has_one_manifest)
}

fn lines_of_inputs(lines: impl Fn(Input) -> Vec<RangeInclusive<u32>>, has_one_manifest: bool) -> Option<String> {
    let mut parts = Vec::new();
    for input in Input::ALL {
        let ranges = lines(input);
        let Some(first) = ranges.first() else { continue };
        let noun = if ranges.len() == 1 && first.start() == first.end() { "line" } else { "lines" };
        let numbers: Vec<String> = ranges.iter().map(line_numbers).collect();
        parts.push(format!("{}, {noun} {}", input_name(input, has_one_manifest), list_up_to(numbers, MAX_RANGES)?));
    }
    if parts.is_empty() {
        return Some("outside the editors".to_owned());
    }
    Some(parts.join("; "))
}

fn line_numbers(range: &RangeInclusive<u32>) -> String {
    if range.start() == range.end() {
        range.start().to_string()
    } else {
        format!("{}–{}", range.start(), range.end())
    }
}

/// Says which keys have values that look secret and on which lines they stand, if any has.
pub fn secrets_found(redacted: &Redacted, has_one_manifest: bool) -> Option<String> {
    // A key has no space. What has one is a phrase, such as "a comment".
    let quoted = |key: &String| {
        let key = key.replace('`', "'");
        if key.contains(' ') { key } else { format!("`{key}`") }
    };
    let keys = list(redacted.replaced.iter().map(quoted).collect())?;
    Some(format!("Found in {keys}: {}.", lines_of_inputs(|input| redacted.lines(input), has_one_manifest)?))
}

/// "a, b and c", or the first of more.
pub fn list(names: Vec<String>) -> Option<String> {
    list_up_to(names, MAX_LISTED)
}

/// "a, b, c and 2 more".
fn list_up_to(mut names: Vec<String>, most: usize) -> Option<String> {
    let more = names.len().saturating_sub(most);
    names.truncate(most);
    if more > 0 {
        names.push(format!("{more} more"));
    }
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

/// Whether a cure's snippet is more than comments, which only say what to take out.
pub fn is_worth_copying(snippet: &str) -> bool {
    snippet.lines().map(str::trim).any(|line| !line.is_empty() && !line.starts_with('#'))
}

#[cfg(test)]
mod tests {
    use driftlens_model::Reading;

    use super::*;
    use crate::logic::fixtures::place;

    #[test]
    fn comments_alone_are_not_worth_copying() {
        assert!(!is_worth_copying("# Deployment web\n  # remove spec.replicas\n\n"));
        assert!(is_worth_copying("# Deployment web\nspec: {}"));
    }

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
    fn a_place_names_all_its_lines() {
        let start = place(Input::Live, 19, 9, 20);
        assert_eq!(lines(start), "line 19");
        assert_eq!(lines(Place { end_line: 23, ..start }), "lines 19 to 23");
        assert_eq!(lines(Place { end_line: 20, end_column: 1, ..start }), "line 19");
    }

    #[test]
    fn a_long_rule_keeps_its_end() {
        let long = format!("/spec/{}/type", "é".repeat(200));
        assert!(without_middle(&long).starts_with("/spec/é") && without_middle(&long).ends_with("é/type"));
        assert_eq!(without_middle(&long).chars().count(), 82);
        assert_eq!(without_middle(&long[..146]), long[..146]);
    }
}
