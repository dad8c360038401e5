//! The user's own lines, to be quoted.

use std::ops::Range;

use super::layout;
use crate::input::Location;

/// How many bytes of a line are quoted before a stretch, and after it. One line can be a whole file of JSON.
const MAX_CONTEXT_BYTES: usize = 400;

/// A stretch of a file, within its lines.
pub struct Excerpt {
    /// The start of the first line, or its last [`MAX_CONTEXT_BYTES`].
    pub before: String,
    /// The stretch itself.
    pub marked: String,
    /// The rest of the last line, or its first [`MAX_CONTEXT_BYTES`].
    pub after: String,
}

/// The one way by which the text of a file gets into the output.
pub struct Excerpts {}

impl Excerpts {
    /// For any number of files.
    pub fn new() -> Self {
        Self {}
    }

    /// The text at a location, and around it.
    pub fn at(&mut self, location: &Location<'_>) -> Excerpt {
        let text = &location.file.text;
        let Range { start, end } = location.bytes;
        let earliest = text.ceil_char_boundary(start.saturating_sub(MAX_CONTEXT_BYTES));
        let latest = text.floor_char_boundary(end + MAX_CONTEXT_BYTES);
        let line_start = text[earliest..start].rfind(['\n', '\r']).map_or(earliest, |at| earliest + at + 1);
        let line_end = text[end..latest].find(['\n', '\r']).map_or(latest, |at| end + at);
        let quote = |bytes: Range<usize>| layout::lines(&text[bytes]);
        Excerpt { before: quote(line_start..start), marked: quote(start..end), after: quote(end..line_end) }
    }
}
