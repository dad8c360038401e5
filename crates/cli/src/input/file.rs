//! A file's text, and stretches of it.

use std::fmt;
use std::ops::Range;

use driftlens_manifest::LineIndex;
use driftlens_model::Place;

/// A text file, or standard input.
#[derive(Debug)]
pub struct SourceFile {
    /// How many files of the run were read before it.
    pub number: usize,
    /// The name as it was given.
    pub name: String,
    /// The text, with no byte order mark.
    pub text: String,
    lines: LineIndex,
    /// The offset of each character that [`LineIndex`] counts as two UTF-16 units, such as an emoji.
    two_unit_characters: Vec<usize>,
    /// Where the last line that is not empty ends.
    end: usize,
}

/// A line and a column. Both count from one, columns in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl SourceFile {
    /// A file of this name and text.
    pub fn new(number: usize, name: String, text: String) -> Self {
        let mut two_unit_characters = Vec::new();
        if !text.is_ascii() {
            let characters = text.char_indices().filter(|(_, character)| character.len_utf16() == 2);
            two_unit_characters.extend(characters.map(|(offset, _)| offset));
        }
        let end = text.trim_end_matches(['\n', '\r']).len();
        Self { number, name, lines: LineIndex::new(&text), two_unit_characters, end, text }
    }

    /// How many lines the text has. A break at its end starts none.
    pub fn line_count(&self) -> u32 {
        let (line, column) = self.lines.position(self.text.len());
        if column == 1 { line - 1 } else { line }
    }

    /// Where a place lies, given that `lines_before` lines of its input precede this file.
    pub fn locate(&self, place: Place, lines_before: u32) -> Location<'_> {
        let start = self.lines.offset(&self.text, (place.line.saturating_sub(lines_before), place.column));
        let end = self.lines.offset(&self.text, (place.end_line.saturating_sub(lines_before), place.end_column));
        self.at(start..end)
    }

    /// These bytes. A stretch past the last line moves to the end of that line, where it can be shown.
    pub fn at(&self, bytes: Range<usize>) -> Location<'_> {
        let text = &self.text[..self.end];
        let start = text.floor_char_boundary(bytes.start);
        let end = text.floor_char_boundary(bytes.end).max(start);
        Location { file: self, bytes: start..end }
    }

    /// The position of a byte. It does not walk along the line, which in JSON can be the whole file.
    pub fn position(&self, offset: usize) -> Position {
        let (line, utf16_column) = self.lines.position(offset);
        let line_start = self.lines.offset(&self.text, (line, 1));
        let count_before = |limit: usize| self.two_unit_characters.partition_point(|character| *character < limit);
        let counted_twice = count_before(offset) - count_before(line_start);
        Position { line, column: utf16_column - counted_twice as u32 }
    }
}

/// A stretch of a real file. Its `Display` is `name:line`.
#[derive(Clone, Debug)]
pub struct Location<'a> {
    /// The file.
    pub file: &'a SourceFile,
    /// The bytes of its text.
    pub bytes: Range<usize>,
}

impl Location<'_> {
    /// The position of the first character.
    pub fn start(&self) -> Position {
        self.file.position(self.bytes.start)
    }

    /// The position after the last character.
    pub fn end(&self) -> Position {
        self.file.position(self.bytes.end)
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.name, self.start().line)
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Input;

    use super::*;

    fn place(line: u32, column: u32, end_column: u32) -> Place {
        Place { end_column, ..Place::point(Input::Live, line, column) }
    }

    #[test]
    fn every_kind_of_line_break_and_every_character_counts_once() {
        let file = SourceFile::new(0, "a".into(), "one😀\r\ntwo\rthree\n😀 four!\n".into());
        let location = file.locate(place(14, 4, 8), 10);
        assert_eq!(file.line_count(), 4);
        assert_eq!(location.start(), Position { line: 4, column: 3 });
        assert_eq!(location.end(), Position { line: 4, column: 7 });
        assert_eq!(&file.text[location.bytes], "four");
    }

    #[test]
    fn a_place_past_the_end_is_on_the_last_line() {
        let file = SourceFile::new(0, "a".into(), "a: [\n".into());
        assert_eq!(file.locate(place(3, 1, 4), 0).start(), Position { line: 1, column: 5 });
    }
}
