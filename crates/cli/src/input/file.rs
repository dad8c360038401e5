//! A file's text, and stretches of it.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::{fmt, fs};

use driftlens_model::{Input, MAX_INPUT_BYTES, Place};

use super::InputError;

/// Stops the reading of an endless stream. It fits a scenario in UTF-16 with every input at the engine's own limit.
const MAX_FILE_BYTES: usize = 2 * Input::ALL.len() * MAX_INPUT_BYTES;

/// A text file, or standard input.
#[derive(Debug)]
pub struct File {
    /// The name as it was given.
    pub name: String,
    /// The text, with no byte order mark.
    pub text: String,
    line_starts: Vec<usize>,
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
        let breaks = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(breaks.map(|(at, _)| at + 1)).collect();
        Self { name, text, line_starts }
    }

    /// How many lines the text has. A break at its end starts none.
    pub fn line_count(&self) -> u32 {
        self.line_starts.iter().filter(|start| **start < self.text.len()).count() as u32
    }

    /// Where a place lies, given that `lines_before` lines of its input precede this file.
    pub fn locate(&self, place: Place, lines_before: u32) -> Location<'_> {
        let offset = |(line, column): (u32, u32)| {
            let Some(&start) = self.line_starts.get(line.saturating_sub(lines_before + 1) as usize) else {
                return self.text.len();
            };
            let in_line = Place { line: 1, column: 1, end_line: 1, end_column: column, ..place };
            start + in_line.byte_range(&self.text[start..]).end
        };
        self.at(offset(place.start())..offset(place.end()))
    }

    /// These bytes. A stretch past the last line moves to the end of that line, where it can be shown.
    pub fn at(&self, bytes: Range<usize>) -> Location<'_> {
        let text = self.text.trim_end_matches(['\n', '\r']);
        let start = text.floor_char_boundary(bytes.start);
        Location { file: self, bytes: start..text.floor_char_boundary(bytes.end).max(start) }
    }

    fn line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset) - 1
    }

    fn position(&self, offset: usize) -> (u32, u32) {
        let index = self.line_index(offset);
        (index as u32 + 1, self.text[self.line_starts[index]..offset].chars().count() as u32 + 1)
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
        self.file.line_index(self.bytes.start) as u32 + 1
    }

    /// The first line and column. Both count from one, columns in characters.
    pub fn start(&self) -> (u32, u32) {
        self.file.position(self.bytes.start)
    }

    /// The last line, and the column after the last one.
    pub fn end(&self) -> (u32, u32) {
        self.file.position(self.bytes.end)
    }

    /// The lines that it touches, in three parts: before it, itself, and after it.
    pub fn in_context(&self) -> [&'a str; 3] {
        let (text, Range { start, end }) = (&self.file.text, self.bytes.clone());
        let after = text[end..].split(['\n', '\r']).next().unwrap_or_default();
        [&text[self.file.line_starts[self.file.line_index(start)]..start], &text[start..end], after]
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
        Place { input: Input::Live, line, column, end_line: line, end_column }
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
