//! A file's text, and stretches of it.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::{fmt, fs};

use driftlens_manifest::LineIndex;
use driftlens_model::{Input, MAX_INPUT_BYTES, Place};

use super::InputError;

/// Stops the reading of an endless stream. It fits a scenario in UTF-16 with every input at the engine's own limit.
const MAX_FILE_BYTES: usize = 2 * Input::ALL.len() * MAX_INPUT_BYTES;

/// How many bytes before and after a stretch are shown.
const LONGEST_CONTEXT: usize = 400;

/// A text file, or standard input.
#[derive(Debug)]
pub struct File {
    /// The name as it was given.
    pub name: String,
    /// The text, with no byte order mark.
    pub text: String,
    lines: LineIndex,
}

impl File {
    /// Whether this path stands for standard input.
    pub fn is_stdin(path: &Path) -> bool {
        path == Path::new("-")
    }

    /// Reads UTF-8, or UTF-16 after a byte order mark, as PowerShell writes it.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let name = if Self::is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() };
        let bytes = read_bytes(path).map_err(|error| InputError::new(&name, format!("cannot read it: {error}")))?;
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_INPUT_BYTES >> 20;
            return Err(InputError::new(&name, format!("it is too large: one input may hold {limit} MiB")));
        }
        let (text, encoding, damaged) = encoding_rs::UTF_8.decode(&bytes);
        let file = Self::new(name, text.into_owned());
        if damaged {
            let line = file.text.find(char::REPLACEMENT_CHARACTER).map(|offset| file.position(offset).0);
            let message = format!("it is not valid {} text; save it as UTF-8", encoding.name());
            return Err(InputError { file: file.name, line, message });
        }
        Ok(file)
    }

    fn new(name: String, text: String) -> Self {
        Self { name, lines: LineIndex::new(&text), text }
    }

    /// How many lines the text has. A break at its end starts none.
    pub fn line_count(&self) -> u32 {
        let (line, column) = self.lines.position(self.text.len());
        line - u32::from(column == 1)
    }

    /// Where a place lies, given that `lines_before` lines of its input precede this file.
    pub fn locate(&self, place: Place, lines_before: u32) -> Location<'_> {
        let offset =
            |(line, column): (u32, u32)| self.lines.offset(&self.text, (line.saturating_sub(lines_before), column));
        self.at(offset(place.start())..offset(place.end()))
    }

    /// These bytes. A stretch past the last line moves to the end of that line, where it can be shown.
    pub fn at(&self, bytes: Range<usize>) -> Location<'_> {
        let text = self.text.trim_end_matches(['\n', '\r']);
        let start = text.floor_char_boundary(bytes.start);
        Location { file: self, bytes: start..text.floor_char_boundary(bytes.end).max(start) }
    }

    fn position(&self, offset: usize) -> (u32, u32) {
        let (line, _) = self.lines.position(offset);
        (line, self.text[self.lines.offset(&self.text, (line, 1))..offset].chars().count() as u32 + 1)
    }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if File::is_stdin(path) { Box::new(io::stdin()) } else { Box::new(fs::File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A stretch of a real file. Its `Display` is `name:line`.
#[derive(Clone, Debug)]
pub struct Location<'a> {
    /// The file.
    pub file: &'a File,
    bytes: Range<usize>,
}

impl<'a> Location<'a> {
    /// The first line.
    pub fn line(&self) -> u32 {
        self.file.lines.position(self.bytes.start).0
    }

    /// The first line and column. Both count from one, columns in characters.
    pub fn start(&self) -> (u32, u32) {
        self.file.position(self.bytes.start)
    }

    /// The last line, and the column after the last one.
    pub fn end(&self) -> (u32, u32) {
        self.file.position(self.bytes.end)
    }

    /// The lines that it touches, in three parts: before it, itself, and after it. Of a very long line, such as
    /// one-line JSON, the outer parts are only what is near.
    pub fn in_context(&self) -> [&'a str; 3] {
        let (text, Range { start, end }) = (&self.file.text, self.bytes.clone());
        let before = &text[text.ceil_char_boundary(start.saturating_sub(LONGEST_CONTEXT))..start];
        let after = &text[end..text.floor_char_boundary(end + LONGEST_CONTEXT)];
        let (before, after) = (before.rsplit(['\n', '\r']).next(), after.split(['\n', '\r']).next());
        [before.unwrap_or_default(), &text[start..end], after.unwrap_or_default()]
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.name, self.line())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(line: u32, column: u32, end_column: u32) -> Place {
        Place { input: Input::Live, file: None, line, column, end_line: line, end_column }
    }

    #[test]
    fn every_kind_of_line_break_counts_once() {
        let file = File::new("a".into(), "one\r\ntwo\rthree\n😀 four!\n".into());
        let location = file.locate(place(14, 4, 8), 10);
        assert_eq!((file.line_count(), location.start(), location.end()), (4, (4, 3), (4, 7)));
        assert_eq!(location.in_context(), ["😀 ", "four", "!"]);
    }

    #[test]
    fn a_place_past_the_end_is_on_the_last_line() {
        assert_eq!(File::new("a".into(), "a: [\n".into()).locate(place(3, 1, 4), 0).start(), (1, 5));
    }
}
