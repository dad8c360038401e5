//! What is withheld from a scenario before it is stored or shared.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Input, Place, Scenario};

/// Which values count as secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Redaction {
    /// The values of Secrets, in their last-applied copies too.
    Secrets,
    /// Those, and whatever else looks like a password, a token or a private key.
    SecretLooking,
}

/// A scenario in which secret values are replaced, equal ones by equal stand-ins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Redacted {
    /// The scenario afterwards.
    pub scenario: Scenario,
    /// The keys whose values were replaced, each once. It is empty only if the scenario is unchanged.
    pub replaced: Vec<String>,
    /// What was replaced in the inputs, in their order.
    pub withheld: Vec<Withheld>,
    /// Where the inputs had stand-ins already, as work has that was saved before.
    pub earlier: Vec<Place>,
}

impl Redacted {
    /// The lines of an input in which something was replaced, with neighbouring lines in one range.
    pub fn lines(&self, input: Input) -> Vec<RangeInclusive<u32>> {
        line_ranges(self.withheld.iter().map(|withheld| withheld.place), input)
    }

    /// The same for every stand-in, the earlier ones too.
    pub fn stand_in_lines(&self, input: Input) -> Vec<RangeInclusive<u32>> {
        line_ranges(self.withheld.iter().map(|withheld| withheld.place).chain(self.earlier.iter().copied()), input)
    }
}

fn line_ranges(places: impl Iterator<Item = Place>, input: Input) -> Vec<RangeInclusive<u32>> {
    let mut places: Vec<Place> = places.filter(|place| place.input == input).collect();
    places.sort_unstable();
    let mut ranges: Vec<RangeInclusive<u32>> = Vec::new();
    for place in places {
        match ranges.last_mut() {
            Some(last) if place.line <= last.end() + 1 => *last = *last.start()..=place.end_line.max(*last.end()),
            _ => ranges.push(place.line..=place.end_line),
        }
    }
    ranges
}

/// A stretch of an input that a stand-in replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withheld {
    /// Where it was, before any replacement.
    pub place: Place,
    /// Why it is withheld.
    pub reason: WithheldAs,
}

/// Why text is withheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WithheldAs {
    /// It is a value of a Secret, or a line of one.
    Value,
    /// It is a comment in a Secret.
    Comment,
    /// It repeats a secret value.
    Copy,
    /// It looks like a password, a token or a private key.
    SecretLooking,
}
