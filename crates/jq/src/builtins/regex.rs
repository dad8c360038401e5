//! `test` and `match`, with Go's regular expressions. Each gives `None` for an input or a pattern that is no string.

use std::ops::Range;

use driftlens_goregex as goregex;
use driftlens_manifest::Value;

use crate::{
    Failure,
    error::{Error, Result},
    meter,
};

/// How many bytes of a pattern an error quotes.
const QUOTED_BYTES: usize = 200;

pub(super) fn test(input: &Value, pattern: &Value, flags: &Value) -> Result<Option<Value>> {
    let (Some(text), Some(pattern)) = (input.as_str(), pattern.as_str()) else { return Ok(None) };
    let flagged = with_flags(pattern, flags)?;
    let is_match = meter::search(|searcher, pay| searcher.is_match(&flagged, text, pay));
    Ok(Some(is_match.map_err(|error| raised(error, pattern))?.into()))
}

/// A list of what `match` gives.
pub(super) fn matches(input: &Value, pattern: &Value, flags: &Value) -> Result<Option<Value>> {
    let (Some(text), Some(pattern)) = (input.as_str(), pattern.as_str()) else { return Ok(None) };
    let flagged = with_flags(pattern, flags)?;
    let most = if flags.text().contains('g') { usize::MAX } else { 1 };
    let matches = meter::search(|searcher, pay| searcher.find(&flagged, text, most, pay));
    let matches = matches.map_err(|error| raised(error, pattern))?;
    let mut described = Vec::new();
    for found in matches.found {
        let mut captures = Vec::new();
        for (group, name) in found.groups.into_iter().zip(&*matches.group_names) {
            meter::charge_bytes(name.as_ref().map_or(0, String::len))?;
            captures.push(describe(text, group, ("name", name.as_deref().map_or(Value::Null, Value::from)))?);
        }
        described.push(describe(text, Some(found.whole), ("captures", captures.into()))?);
    }
    Ok(Some(described.into()))
}

/// gojq knows three flags, and its `m` lets a dot match a line break.
fn with_flags(pattern: &str, flags: &Value) -> Result<String> {
    if !matches!(flags, Value::Null | Value::String(_)) || flags.text().contains(|flag| !"gim".contains(flag)) {
        return Err(Error::unexpected("the flags of a regular expression can be `g`, `i` and `m`", flags));
    }
    let ignores_case = if flags.text().contains('i') { "(?i)" } else { "" };
    let spans_lines = if flags.text().contains('m') { "(?s)" } else { "" };
    Ok([ignores_case, spans_lines, pattern].concat())
}

fn raised(error: goregex::Error, pattern: &str) -> Error {
    let pattern = &pattern[..pattern.floor_char_boundary(QUOTED_BYTES)];
    match error {
        goregex::Error::Invalid => Error::InvalidRegex(pattern.into()),
        goregex::Error::Unsupported => {
            let what = format!("Driftlens cannot read the regular expression `{pattern}` as Go does");
            meter::stop(Failure::Unsupported(what)).into()
        }
        goregex::Error::OutOfSteps => Error::Stopped,
    }
}

/// A match or a group, with one more entry. Its offset and its length count characters.
fn describe(text: &str, range: Option<Range<usize>>, more: (&str, Value)) -> Result<Value> {
    let Some(range) = range else {
        meter::charge(4)?;
        return Ok(Value::from_iter([
            ("offset", Value::Int(-1)),
            ("length", Value::Int(0)),
            ("string", Value::Null),
            more,
        ]));
    };
    meter::charge(4 + range.start / 256 + range.len() / 32)?;
    let offset = text[..range.start].chars().count();
    let string = &text[range];
    Ok(Value::from_iter([
        ("offset", offset.into()),
        ("length", string.chars().count().into()),
        ("string", string.into()),
        more,
    ]))
}
