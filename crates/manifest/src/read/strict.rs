//! What saphyr accepts and Kubernetes' YAML 1.1 parser refuses.

use super::error::Failure;
use crate::{node::Style, source::Span};

/// Which of the checks a text can fail at all. One quick pass spares most texts the others.
#[derive(Clone, Copy)]
pub(super) struct Suspects {
    pub(super) control_characters: bool,
    pub(super) tabs: bool,
}

impl Suspects {
    pub(super) fn of(text: &str) -> Self {
        // A fold has no early exit, so the compiler can look at many bytes at once.
        let is_unusual = |byte: u8| (byte < b' ' && byte != b'\n') || byte > b'~';
        let has_unusual = text.bytes().fold(false, |found, byte| found | is_unusual(byte));
        Self { control_characters: has_unusual, tabs: has_unusual && text.contains('\t') }
    }
}

/// saphyr lets control characters through, and takes a NUL for the end of the text.
pub(super) fn check_characters(text: &str, part: Span) -> Result<(), Failure> {
    let is_refused = |character| match character {
        '\t' | '\n' | '\r' | '\u{85}' => false,
        '\u{fffe}' | '\u{ffff}' => true,
        _ => char::is_control(character),
    };
    match text[part.clone()].find(is_refused) {
        Some(at) => Err(Failure::syntax("control characters are not allowed", part.start + at)),
        None => Ok(()),
    }
}

/// Checks from `at` up to the next token. Outside brackets, a tab cannot follow a dash or stand in the indentation,
/// even of a line that is blank or a comment.
pub(super) fn check_tabs(text: &str, mut at: usize) -> Result<(), Failure> {
    // The indented lines directly below a scalar may still belong to it, and can have tabs.
    let mut is_below_scalar = true;
    loop {
        let rest = text.get(at..).unwrap_or_default();
        let tab_follows = || rest[1..].trim_start_matches(' ').starts_with('\t');
        at += match rest.as_bytes() {
            [b'\n', b'\t', ..] => return Err(Failure::syntax("a line cannot start with a tab", at + 1)),
            [b'\n', ..] if !is_below_scalar && tab_follows() => {
                return Err(Failure::syntax("a line cannot be indented with a tab", at + 1));
            }
            [b'-', ..] if tab_follows() => {
                return Err(Failure::syntax("a tab follows the dash, where only spaces can", at));
            }
            [b'#', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            [b' ' | b'\t' | b'\n' | b'\r' | b':', ..] | [b'-', b' ' | b'\n' | b'\r', ..] => 1,
            _ => return Ok(()),
        };
        is_below_scalar &= !rest.starts_with([':', '-', '#']);
    }
}

/// Inside brackets, `?` is syntax wherever it stands, and `:` is at the start of a value.
pub(super) fn check_plain_in_flow(content: &str, at: usize) -> Result<(), Failure> {
    if content.contains('?') {
        return Err(Failure::syntax("inside `[…]` or `{…}`, a value with a `?` in it needs quotes", at));
    }
    if content.starts_with(':') {
        return Err(Failure::syntax("inside `[…]` or `{…}`, a value that starts with `:` needs quotes", at));
    }
    Ok(())
}

/// What is refused in a scalar's written form.
pub(super) fn check_written(text: &str, span: Span, style: Style) -> Result<(), Failure> {
    let written = text.get(span.clone()).unwrap_or_default();
    match style {
        Style::DoubleQuoted if has_escaped_slash(written) => {
            Err(Failure::syntax("`\\/` is not an escape that Kubernetes knows; write a plain `/`", span.start))
        }
        Style::Literal | Style::Folded if block_starts_with_tab(written) => {
            Err(Failure::syntax("the first line below `|` or `>` cannot start with a tab", span.start))
        }
        _ => Ok(()),
    }
}

fn has_escaped_slash(written: &str) -> bool {
    written.contains("\\/") && written.replace("\\\\", "").contains("\\/")
}

/// A header that states the indentation, such as `|2`, makes the tab content.
fn block_starts_with_tab(written: &str) -> bool {
    let mut lines = written.lines();
    let header = lines.next().and_then(|line| line.split([' ', '\t', '#']).next()).unwrap_or_default();
    let first = lines.map(|line| line.trim_start_matches(' ')).find(|line| !line.is_empty());
    first.is_some_and(|line| line.starts_with('\t')) && !header.contains(|c: char| c.is_ascii_digit())
}
