//! Where the smallest parts of YAML end. Each function takes the text from the start of such a part.

use crate::text::is_space;

/// The length of the quoted scalar that starts the text, if it is closed.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let quote = *bytes.first().filter(|first| matches!(first, b'"' | b'\''))?;
    let mut at = 1;
    loop {
        at += memchr::memchr2(quote, b'\\', bytes.get(at..)?)?;
        match (quote, &bytes[at..]) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (_, [b'\\', ..]) => at += 1,
            _ => return Some(at + 1),
        }
    }
}

/// Where the comment of a line with no quoted scalar starts, or else the line's length.
pub(super) fn comment_start(line: &str) -> usize {
    let mut signs = line.match_indices('#').map(|(at, _)| at);
    signs.find(|at| *at == 0 || line[..*at].ends_with(is_space)).unwrap_or(line.len())
}

/// Where the colon after the key that starts a line is.
pub(super) fn key_colon(line: &str) -> Option<usize> {
    if let Some(length) = quoted_length(line) {
        let rest = line[length..].trim_start();
        if rest.starts_with(':') {
            return Some(line.len() - rest.len());
        }
        if ends_value(rest) {
            return None;
        }
    } else if line.starts_with(['{', '[']) {
        return None;
    }
    let line = &line[..comment_start(line)];
    line.match_indices(':').map(|(at, _)| at).find(|at| line[at + 1..].chars().next().is_none_or(is_space))
}

/// Whether the rest of a line has only a comment, or the punctuation of JSON.
pub(super) fn ends_value(rest: &str) -> bool {
    rest[..comment_start(rest)].chars().all(|character| is_space(character) || matches!(character, ',' | '}' | ']'))
}

pub(super) fn starts_item(line: &str) -> bool {
    line.strip_prefix('-').is_some_and(|rest| rest.chars().next().is_none_or(is_space))
}

/// Whether the rest of a line is the `|` or `>` of a block scalar.
pub(super) fn is_block_header(rest: &str) -> bool {
    let header = rest[..comment_start(rest)].trim_end();
    let is_indicator = |character| matches!(character, '+' | '-' | '1'..='9');
    header.strip_prefix(['|', '>']).is_some_and(|after| after.len() <= 2 && after.chars().all(is_indicator))
}

/// Whether a flow collection starts here. Two braces start an action of a Helm template.
pub(super) fn starts_flow(rest: &str) -> bool {
    rest.starts_with(['{', '[']) && (!rest.starts_with("{{") || rest.starts_with("{{\""))
}
