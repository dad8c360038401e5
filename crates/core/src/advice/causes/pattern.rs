//! The patterns of the table. They are plainer than a rule's globs, so that none needs compiling.

use serde::Deserialize;

use crate::support::route::{Hop, Route};

/// Whether a text fits a pattern in which `*` is any run of characters and `?` any one.
pub(super) fn is_like(text: &str, pattern: &str) -> bool {
    fits(text.as_bytes(), pattern.as_bytes())
}

pub(super) fn is_like_any(text: &str, patterns: &[String]) -> bool {
    patterns.iter().any(|pattern| is_like(text, pattern))
}

fn fits(text: &[u8], pattern: &[u8]) -> bool {
    let is_piece = |text: &[u8], piece: &[u8]| {
        text.len() == piece.len() && text.iter().zip(piece).all(|(own, wanted)| own == wanted || *wanted == b'?')
    };
    let mut pieces = pattern.split(|byte| *byte == b'*');
    let first = pieces.next().unwrap_or_default();
    let Some(last) = pieces.next_back() else { return is_piece(text, first) };
    let Some((start, mut rest)) = text.split_at_checked(first.len()) else { return false };
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        let Some(at) = rest.windows(piece.len()).position(|window| is_piece(window, piece)) else { return false };
        rest = &rest[at + piece.len()..];
    }
    is_piece(start, first) && is_piece(&rest[rest.len().saturating_sub(last.len())..], last)
}

/// A JSON pointer whose segments are patterns. `*` also stands for a list item, and a leading `**` for any way there.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub(super) struct FieldPattern {
    is_anywhere: bool,
    segments: Vec<String>,
}

impl From<String> for FieldPattern {
    fn from(text: String) -> Self {
        let segments = text.split('/').skip(1).map(|segment| segment.replace("~1", "/")).collect();
        Self { is_anywhere: text.starts_with("**"), segments }
    }
}

fn starts_with(hops: &[Hop], segments: &[String]) -> bool {
    let is_segment = |(hop, segment): (&Hop, &String)| hop.key().map_or(segment == "*", |key| is_like(key, segment));
    hops.len() >= segments.len() && hops.iter().zip(segments).all(is_segment)
}

impl FieldPattern {
    /// How many hops of a route lead to such a field, if it goes to one or through one.
    pub(super) fn depth_in(&self, route: &Route) -> Option<usize> {
        let last_start = if self.is_anywhere { route.0.len() } else { 0 };
        let start = (0..=last_start).find(|start| starts_with(&route.0[*start..], &self.segments))?;
        Some(start + self.segments.len())
    }

    /// A route with this end that fits the pattern, if there is one.
    pub(super) fn complete(&self, end: &Route) -> Option<Route> {
        let starts_in_list = end.0.first()?.key().is_none();
        let is_start =
            |at: &usize| (self.segments[*at] == "*") == starts_in_list && starts_with(&end.0, &self.segments[*at..]);
        let missing = (0..self.segments.len()).find(is_start)?;
        let hop = |segment: &String| if segment == "*" { Hop::Each } else { Hop::Step(segment.as_str().into()) };
        Some(Route(self.segments[..missing].iter().map(hop).chain(end.0.iter().cloned()).collect()))
    }

    /// Whether it says the whole way from the top of the resource.
    pub(super) fn is_whole(&self) -> bool {
        !self.is_anywhere
    }
}

#[cfg(test)]
mod tests {
    use super::is_like;

    #[test]
    fn stars_and_question_marks_stand_for_characters() {
        for (text, pattern, fits) in [
            ("kubectl", "kubectl", true),
            ("kubectl-edit", "kubectl", false),
            ("keda-operator", "keda*", true),
            ("web-dockercfg-x7k2p", "*-dockercfg-*", true),
            ("web-token-x7k2p", "*-token-?????", true),
            ("web-token-signer", "*-token-?????", false),
            ("ab", "ab*b", false),
            ("", "*", true),
        ] {
            assert_eq!(is_like(text, pattern), fits, "{text} {pattern}");
        }
    }
}
