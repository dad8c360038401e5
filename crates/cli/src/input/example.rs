//! The text of an example in a Markdown file, and the way back to the file.

use std::ops::Range;

/// What a `driftlens` code block or a `<drift-lens>` element shows.
pub enum Embed {
    /// A file that the browser fetches.
    Linked {
        /// The line of the tag.
        line: u32,
        /// Its `src` attribute.
        src: String,
    },
    /// Its own text.
    Inline(Example),
}

/// The text of a code block, or of an element.
pub struct Example {
    /// The line of its opening fence or tag.
    pub line: u32,
    /// Its lines, without the indentation and quote marks of the Markdown around them.
    pub text: String,
    line_starts: Vec<LineStart>,
}

/// The byte at which one line of an example starts.
struct LineStart {
    in_example: usize,
    in_file: usize,
}

impl Example {
    /// One that starts on this line, with no text yet.
    pub fn new(line: u32) -> Self {
        Self { line, text: String::new(), line_starts: Vec::new() }
    }

    /// All of a file that an element links to.
    pub fn whole_file(text: &str) -> Self {
        let mut example = Self::new(1);
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            example.push_line(line, start);
            start += line.len();
        }
        example
    }

    /// Adds a line, with its line break.
    pub fn push_line(&mut self, line: &str, start_in_file: usize) {
        self.line_starts.push(LineStart { in_example: self.text.len(), in_file: start_in_file });
        self.text += line;
    }

    /// The bytes of the file that these bytes of the text come from.
    pub fn bytes_in_file(&self, bytes: Range<usize>) -> Range<usize> {
        self.offset_in_file(bytes.start)..self.offset_in_file(bytes.end)
    }

    /// The byte of the file at which a line of the text starts. Lines count from one.
    pub fn line_start_in_file(&self, line: u32) -> Option<usize> {
        let start = self.line_starts.get(line.checked_sub(1)? as usize).or(self.line_starts.last())?;
        Some(start.in_file)
    }

    fn offset_in_file(&self, offset: usize) -> usize {
        let started = self.line_starts.partition_point(|start| start.in_example <= offset);
        self.line_starts[..started].last().map_or(0, |start| start.in_file + offset - start.in_example)
    }
}
