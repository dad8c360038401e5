//! Turns the parser's lines and character columns into bytes.

use saphyr_parser::Marker;

/// The marks come almost in order, so this walks along.
pub(super) struct Offsets<'a> {
    text: &'a str,
    /// Where the parser started.
    start: usize,
    /// Empty for a text in ASCII, whose characters are its bytes.
    line_starts: Vec<usize>,
    last: Position,
}

#[derive(Clone, Copy)]
struct Position {
    line: usize,
    column: usize,
    offset: usize,
}

impl<'a> Offsets<'a> {
    pub(super) fn new(text: &'a str, start: usize) -> Self {
        let mut line_starts = Vec::new();
        if !text[start..].is_ascii() {
            line_starts.push(start);
            let breaks = text[start..].match_indices(['\n', '\r']).map(|(at, _)| start + at);
            line_starts.extend(breaks.filter(|at| !text[*at..].starts_with("\r\n")).map(|at| at + 1));
        }
        Self { text, start, line_starts, last: Position { line: 0, column: 0, offset: start } }
    }

    pub(super) fn byte(&mut self, mark: &Marker) -> usize {
        if self.line_starts.is_empty() {
            return (self.start + mark.index()).min(self.text.len());
        }
        let Some(&line_start) = self.line_starts.get(mark.line().saturating_sub(1)) else { return self.text.len() };
        if self.last.line != mark.line() {
            self.last = Position { line: mark.line(), column: 0, offset: line_start };
        }
        self.last.offset = self.walk_to(mark.col());
        self.last.column = mark.col();
        self.last.offset.max(self.start)
    }

    /// The offset of another column on the line of the last mark.
    fn walk_to(&self, column: usize) -> usize {
        let (before, after) = self.text.split_at(self.last.offset);
        match column.checked_sub(self.last.column) {
            Some(ahead) => after.char_indices().nth(ahead).map_or(self.text.len(), |(at, _)| before.len() + at),
            None => before.char_indices().nth_back(self.last.column - column - 1).map_or(0, |(at, _)| at),
        }
    }
}
