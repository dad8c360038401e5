//! The lines of a paste, each with its place.

use crate::{
    layout::{self, Context, Layout},
    source::Span,
};

/// A line of the paste, or what is left of it.
#[derive(Clone)]
pub(super) struct Line<'a> {
    pub(super) start: usize,
    /// Without the line break.
    pub(super) text: &'a str,
    /// The line break's place.
    pub(super) ending: Span,
}

/// Lines that belong together, such as those of one fence.
pub(super) type Block<'a> = Vec<Line<'a>>;

impl Line<'_> {
    pub(super) fn is_blank(&self) -> bool {
        layout::is_blank(self.text)
    }

    /// Whether it is more than blank or a comment.
    pub(super) fn has_content(&self) -> bool {
        !self.is_blank() && !self.text.trim_start_matches(layout::is_space).starts_with('#')
    }

    pub(super) fn is_separator(&self) -> bool {
        layout::is_separator(self.text)
    }

    /// This line without its first so many characters.
    pub(super) fn skipping(&self, characters: usize) -> Self {
        let length = self.text.char_indices().nth(characters).map_or(self.text.len(), |(at, _)| at);
        Self { start: self.start + length, text: &self.text[length..], ending: self.ending.clone() }
    }

    pub(super) fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// What was taken off before it, in the paste.
    pub(super) fn prefix<'t>(&self, pasted: &'t str) -> &'t str {
        pasted[..self.start].rsplit(['\n', '\r']).next().unwrap_or_default()
    }
}

/// A line ends at LF, CRLF or a lone CR. Kubernetes also takes the CR CR LF of a file that was converted twice for one
/// line break.
pub(super) fn split(text: &str) -> Block<'_> {
    let mut lines = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let end = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[start..]).map_or(text.len(), |length| start + length);
        let line_break = ["\r\r\n", "\r\n", "\n", "\r"].into_iter().find(|ending| text[end..].starts_with(ending));
        let ending = end..end + line_break.map_or(0, str::len);
        // Files that were joined can have a byte order mark each.
        let unmarked = text[start..end].trim_start_matches('\u{feff}');
        start = ending.end;
        lines.push(Line { start: end - unmarked.len(), text: unmarked, ending });
    }
    lines
}

/// Takes off the indentation that all lines share.
pub(super) fn dedent(block: &mut Block<'_>) {
    let written = block.iter().filter(|line| !line.is_blank());
    let shared = written.map(|line| layout::indentation(line.text)).min().unwrap_or(usize::MAX);
    if shared > 0 {
        for line in block {
            *line = line.skipping(shared);
        }
    }
}

/// What each line starts in.
pub(super) fn contexts<'b>(block: &'b [Line<'_>]) -> impl Iterator<Item = Context> + 'b {
    let mut layout = Layout::default();
    block.iter().map(move |line| {
        let context = layout.context_of(line.text);
        layout.advance(line.text);
        context
    })
}

/// Drops the lines at these positions, which are in order.
pub(super) fn remove(block: &mut Block<'_>, positions: &[usize]) {
    let lines = std::mem::take(block).into_iter().enumerate();
    *block = lines.filter(|(at, _)| positions.binary_search(at).is_err()).map(|(_, line)| line).collect();
}
