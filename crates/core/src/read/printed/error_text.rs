//! Takes an error apart: Argo CD joins the errors of several resources, and the API server those of several fields.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    known_errors::{self, starts_like_error},
    lines::Line,
    status::Message,
};
use crate::support::{common_kinds, identity::Identity};

/// The ways in which a message names a resource, the most telling first.
const NAMINGS: [&str; 11] = [
    r#"GroupVersionKind: "(?<group>[^/"]*)/\w+, Kind=(?<kind>\w+)" Name: "(?<name>[^"]*)", Namespace: "(?<namespace>[^"]*)""#,
    r"\((?<namespace>[\w-]*)/(?<name>[^; ]+); (?<group>[\w.-]*)/\w+, Kind=(?<kind>\w+)\)",
    r"(?<group>[\w.-]*)/(?<kind>[A-Z]\w+) for requested resource (?<namespace>[\w-]*)/(?<name>[\w.:-]*\w)",
    r#"for "(?<kind>\w+)" with name "(?<name>[^"]*)" in namespace "(?<namespace>[^"]*)""#,
    r#"(?<kind>[A-Za-z]\w+)(\.(?<group>[\w.-]+))? "(?<name>[^"]+)" (is invalid|is forbidden|already exists|: the object)"#,
    r#"fulfilled on (?<kind>\w+)(\.(?<group>[\w.-]+))? "(?<name>[^"]+)""#,
    r"Resource (?<group>[\w.-]*)/(?<kind>[A-Z]\w+)[/ ]((?<namespace>[\w-]*)/)?(?<name>[\w.:-]*\w)",
    r"(^|resource |: )(?<kind>[A-Z][a-z]\w+)/(?<name>[a-z0-9][\w.:-]*\w)(:| is part of)",
    r#"(name: "(?<name>[^"]*)" namespace: "(?<namespace>[^"]*)".*)?no matches for kind "(?<kind>\w+)" in version "((?<group>[^/"]+)/)?"#,
    r#"(?<kind>[A-Z]\w+) in version "\w+" cannot be handled"#,
    r"ValidationError\((?<kind>[A-Z]\w+)",
];

/// The ways in which a message names a field.
const FIELDS: [&str; 4] = [
    r"(?<field>[^ ]+): (Invalid value|Required value|Forbidden|Duplicate value|Unsupported value|Too long|Too many|Not found)",
    r"\.(?<field>[^ ]+): (field not declared|duplicate entries|expected |element \d)",
    r#"(unknown|duplicate) field "(?<field>[^"]+)""#,
    r"struct field \w*\.(?<field>[^ ]+) of type",
];

fn compiled(patterns: &[&str]) -> Vec<Regex> {
    patterns.iter().filter_map(|pattern| Regex::new(pattern).ok()).collect()
}

static NAMING_PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| compiled(&NAMINGS));
static FIELD_PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| compiled(&FIELDS));

/// The messages on some lines. A line goes on the one above it, unless it starts as an error does.
pub(super) fn messages(lines: &[Line]) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::new();
    for line in lines {
        let text = line.text.trim();
        let starts_anew = starts_like_error(text) || (text.contains("\" is invalid") && !text.starts_with("for: "));
        match messages.last_mut() {
            Some(last) if !starts_anew || !last.text.contains(' ') || last.text.ends_with([':', ',']) => {
                last.text.extend([" ", text]);
            }
            _ => messages.push(Message { text: text.into(), place: line.place(), resource: None }),
        }
    }
    messages
}

/// The message's errors, each on one line and about one thing.
pub(crate) fn single_errors(message: &str) -> Vec<String> {
    let mut text = Vec::from_iter(message.split_whitespace()).join(" ");
    if text.contains("msg=\"") || text.contains("\"msg\":") || text.contains("\\\" is ") {
        text = text.replace("\\\"", "\"");
    }
    // kubectl lists the fields below one another.
    if let Some((subject, list)) = text.split_once(" is invalid: * ") {
        text = format!("{subject} is invalid: [{}]", list.replace(" * ", ", "));
    }
    let reasons = text.split_once(", reason: ").map_or(&*text, |(_, reasons)| reasons);
    let reasons =
        [" (retried ", ". Retrying attempt"].iter().fold(reasons, |rest, end| rest.split(end).next().unwrap_or(rest));
    let starts_error = |rest: &str| rest.starts_with(char::is_alphabetic);
    let mut errors = split_at_commas(reasons, starts_error);
    // A long message is often cut off. What is left of its last error then has no reason.
    if let [_, .., last] = errors[..]
        && last.starts_with("error when ")
        && last.matches(": ").count() < 2
        && known_errors::find(last).is_none()
    {
        errors.pop();
    }
    errors.into_iter().flat_map(per_field).collect()
}

/// `X "a" is invalid: [one, two]` as two errors.
fn per_field(error: &str) -> Vec<String> {
    let Some((subject, list)) = error.split_once(" is invalid: [") else { return vec![error.into()] };
    let starts_field = |rest: &str| {
        let mut words = rest.split(' ').skip(1);
        rest.starts_with(' ') && words.next().is_some_and(|field| field.ends_with(':'))
    };
    let parts = split_at_commas(list.strip_suffix(']').unwrap_or(list), starts_field);
    let of_fields = parts.into_iter().filter(|part| !part.contains("some validation rules were not checked"));
    of_fields.map(|part| format!("{subject} is invalid: {part}")).collect()
}

/// Cuts at the commas outside quotes and brackets before which `starts_next` holds.
fn split_at_commas(text: &str, starts_next: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    let mut is_quoted = false;
    for (at, character) in text.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            '[' | '{' | '(' if !is_quoted => depth += 1,
            ']' | '}' | ')' if !is_quoted => depth = depth.saturating_sub(1),
            ',' if !is_quoted && depth == 0 && starts_next(&text[at + 1..]) => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// The resource that an error names.
pub(crate) fn resource(error: &str) -> Option<Identity> {
    let found = NAMING_PATTERNS.iter().find_map(|pattern| pattern.captures(error))?;
    let part = |name: &str| found.name(name).map_or("", |part| part.as_str());
    let mut identity = Identity {
        group: part("group").into(),
        kind: part("kind").into(),
        namespace: part("namespace").into(),
        name: part("name").into(),
    };
    if let Some((api_version, kind)) = common_kinds::find(&identity.kind) {
        identity.kind = kind.into();
        if identity.group.is_empty() {
            identity.group = common_kinds::group_of(api_version).into();
        }
    }
    Some(identity)
}

/// The field that an error names.
pub(crate) fn field(error: &str) -> Option<&str> {
    let found = FIELD_PATTERNS.iter().find_map(|pattern| pattern.captures(error))?;
    found.name("field").map(|field| field.as_str()).filter(|field| *field != "<nil>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles() {
        assert_eq!([NAMING_PATTERNS.len(), FIELD_PATTERNS.len()], [NAMINGS.len(), FIELDS.len()]);
    }
}
