//! Where Kubernetes' YAML 1.1 parser and saphyr disagree about what is valid.

use std::rc::Rc;

use super::{Cause, Failure};
use crate::{
    Source, Span, Style,
    source::{Embedding, Excerpt},
};

fn refuse(message: &str, at: usize) -> Result<(), Failure> {
    Err((Cause::Syntax(message.into()), at))
}

/// saphyr lets control characters through, and takes a NUL for the end of the text.
pub(super) fn check_characters(text: &str, part: Span) -> Result<(), Failure> {
    // Only these bytes can start one.
    if !text.as_bytes()[part.clone()]
        .iter()
        .any(|byte| matches!(byte, 0..=0x08 | 0x0b | 0x0c | 0x0e..=0x1f | 0x7f | 0xc2))
    {
        return Ok(());
    }
    let is_refused = |character: char| character.is_control() && !matches!(character, '\t' | '\n' | '\r' | '\u{85}');
    text[part.clone()]
        .find(is_refused)
        .map_or(Ok(()), |at| refuse("control characters are not allowed", part.start + at))
}

/// Outside brackets, a tab cannot follow a dash or start a line, even a line that is blank or a comment.
pub(super) fn check_gap(text: &str, mut at: usize) -> Result<(), Failure> {
    loop {
        while text.as_bytes().get(at) == Some(&b' ') {
            at += 1;
        }
        let rest = text.get(at..).unwrap_or_default();
        at += match rest.as_bytes() {
            [b'\n', b'\t', ..] => return refuse("a line cannot start with a tab", at + 1),
            [b'-', ..] if rest[1..].trim_start_matches(' ').starts_with('\t') => {
                return refuse("a tab follows the dash, where only spaces can", at);
            }
            [b'#', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            [b'\t' | b'\n' | b'\r' | b':', ..] | [b'-', b' ' | b'\n' | b'\r', ..] => 1,
            _ => return Ok(()),
        };
    }
}

/// Inside brackets, `?` is syntax wherever it stands, and `:` is at the start of a value.
pub(super) fn check_plain_in_flow(content: &str, at: usize) -> Result<(), Failure> {
    if content.contains('?') {
        return refuse("inside `[…]` or `{…}`, a value with a `?` in it needs quotes", at);
    }
    if content.starts_with(':') {
        return refuse("inside `[…]` or `{…}`, a value that starts with `:` needs quotes", at);
    }
    Ok(())
}

/// What is refused in a scalar's written form.
pub(super) fn check_written(text: &str, span: Span, style: Style) -> Result<(), Failure> {
    let written = text.get(span.clone()).unwrap_or_default();
    match style {
        Style::DoubleQuoted if written.contains("\\/") && written.replace("\\\\", "").contains("\\/") => {
            refuse("`\\/` is not an escape that Kubernetes knows; write a plain `/`", span.start)
        }
        Style::Literal | Style::Folded => {
            let mut lines = written.lines();
            let header = lines.next().and_then(|line| line.split([' ', '\t', '#']).next()).unwrap_or_default();
            let first = lines.map(|line| line.trim_start_matches(' ')).find(|line| !line.is_empty());
            if first.is_some_and(|line| line.starts_with('\t')) && !header.contains(|c: char| c.is_ascii_digit()) {
                return refuse("the first line below `|` or `>` cannot start with a tab", span.start);
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Kubernetes takes `"a"#b` for a string and a comment. This adds the space before the first `#` from `at` on.
pub(super) fn separate_comment(source: &Rc<Source>, part: Span, at: usize) -> Option<Rc<Source>> {
    let (text, mut excerpt) = (source.text(), Excerpt::default());
    let at = at + text.get(at..part.end)?.find('#')?;
    excerpt.push(&text[part.start..at], part.start..at);
    excerpt.push(" ", at..at);
    excerpt.push(&text[at..part.end], at..part.end);
    Some(excerpt.within(source, Embedding::Lines(String::new())))
}
