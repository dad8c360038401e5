//! Lines and spans of plain text.

use driftlens_manifest::Span;

/// A line without its line break.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) start: usize,
    pub(crate) text: &'a str,
    /// Where the next line starts.
    pub(crate) next: usize,
}

impl<'a> Line<'a> {
    /// The line from `start` on. It ends at LF, CRLF or a lone CR.
    pub(crate) fn at(text: &'a str, start: usize) -> Self {
        let rest = &text[start..];
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line_break = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Self { start, text: &rest[..length], next: text.len().min(start + length + line_break) }
    }

    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// What stands between the indentation and the spaces at the end.
    pub(crate) fn content(&self) -> &'a str {
        self.text.trim_matches(is_space)
    }

    pub(crate) fn content_span(&self) -> Span {
        let start = self.end() - self.text.trim_start_matches(is_space).len();
        start..start + self.content().len()
    }

    pub(crate) fn indentation(&self) -> usize {
        let spaces = self.text.chars().take_while(|character| is_space(*character));
        spaces.filter(|space| !matches!(space, '\u{feff}' | '\u{200b}')).count()
    }
}

/// Whether a character looks like a space, or like nothing.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

/// The lines from `start` on.
pub(crate) fn lines_from(text: &str, start: usize) -> impl Iterator<Item = Line<'_>> {
    let line_at = |start: usize| (start < text.len()).then(|| Line::at(text, start));
    std::iter::successors(line_at(start), move |line| line_at(line.next))
}

/// The lines that are not blank, from `start` on.
pub(crate) fn written_lines(text: &str, start: usize) -> impl Iterator<Item = Line<'_>> {
    lines_from(text, start).filter(|line| !line.content().is_empty())
}

/// The span without the spaces at its ends.
pub(crate) fn trimmed(text: &str, span: Span) -> Span {
    let start = span.end - text[span.clone()].trim_start_matches(is_space).len();
    start..start + text[start..span.end].trim_end_matches(is_space).len()
}

pub(crate) fn shifted(span: Span, offset: usize) -> Span {
    span.start + offset..span.end + offset
}

/// The text with each span replaced. The spans are in order, and do not overlap.
pub(crate) fn replaced(text: &str, replacements: impl IntoIterator<Item = (Span, String)>) -> String {
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for (span, replacement) in replacements {
        result.push_str(&text[done..span.start]);
        result.push_str(&replacement);
        done = span.end;
    }
    result + &text[done..]
}

/// Whether one slip of a finger, or letter case, is all that sets `typed` apart from the lower-case `word`.
pub(crate) fn is_near(typed: &str, word: &str) -> bool {
    typed.len().abs_diff(word.len()) <= 3 && strsim::osa_distance(&typed.to_ascii_lowercase(), word) <= 1
}
