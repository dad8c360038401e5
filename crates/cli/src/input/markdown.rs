//! The `driftlens` code blocks of a Markdown file.
//!
//! A fence counts at any indentation. MkDocs indents its admonitions and tabs, and a CommonMark parser would take the
//! fences in them for plain text and leave them unchecked.

use std::ops::Range;
use std::path::Path;

use driftlens_model::embed::FENCE_LANGUAGE;

use super::SourceFile;

const EXTENSIONS: [&str; 3] = ["md", "markdown", "mdx"];

/// A fenced code block.
pub struct Fence {
    /// The line of the opening fence.
    pub line: u32,
    /// Its lines, without the indentation and quote marks of the Markdown around them.
    pub text: String,
    line_starts: Vec<LineStart>,
}

/// The byte at which one line of a block starts.
struct LineStart {
    in_block: usize,
    in_file: usize,
}

impl Fence {
    /// The bytes of the file that these bytes of the block come from.
    pub fn in_file(&self, bytes: Range<usize>) -> Range<usize> {
        self.offset_in_file(bytes.start)..self.offset_in_file(bytes.end)
    }

    fn offset_in_file(&self, offset: usize) -> usize {
        let started = self.line_starts.partition_point(|start| start.in_block <= offset);
        self.line_starts[..started].last().map_or(0, |start| start.in_file + offset - start.in_block)
    }

    fn push_line(&mut self, content: &str, end_in_file: usize) {
        self.line_starts.push(LineStart { in_block: self.text.len(), in_file: end_in_file - content.len() });
        self.text += content;
    }
}

/// Whether a file's name says that it is Markdown.
pub fn is_markdown(file: &SourceFile) -> bool {
    let extension = Path::new(&file.name).extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The line that opens a block.
struct OpeningLine<'a> {
    /// What stands before the fence: indentation, quote marks and list markers.
    prefix: &'a str,
    /// The backticks or tildes.
    marks: &'a str,
    /// What follows them, such as the language.
    info: &'a str,
}

impl<'a> OpeningLine<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let rest = line.trim_start_matches(|start: char| start.is_ascii_digit() || " \t>-*+.):".contains(start));
        let mark = rest.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
        let info = rest.trim_start_matches(mark);
        let marks = rest.strip_suffix(info)?;
        let is_inline_code = mark == '`' && info.contains('`');
        if marks.len() < 3 || is_inline_code {
            return None;
        }
        Some(Self { prefix: line.strip_suffix(rest)?, marks, info })
    }

    /// The language is the first word, or a class in braces.
    fn is_driftlens(&self) -> bool {
        let words: Vec<_> =
            self.info.split([' ', '\t', '{', '}', '\r', '\n']).filter(|word| !word.is_empty()).collect();
        words.first() == Some(&FENCE_LANGUAGE)
            || words.iter().any(|word| word.strip_prefix('.') == Some(FENCE_LANGUAGE))
    }

    /// A line of the block, without what stands below this line's prefix.
    fn content<'b>(&self, line: &'b str) -> &'b str {
        let margin = self.prefix.bytes().zip(line.bytes());
        let margin = margin.take_while(|pair| matches!(pair, (_, b' ' | b'\t') | (b'>', b'>')));
        &line[margin.count()..]
    }

    /// A fence that is indented further is content, as inside a block scalar.
    fn is_closed_by(&self, content: &str) -> bool {
        let marks = content.trim();
        let is_fence = marks.starts_with(self.marks) && marks.chars().all(|mark| self.marks.starts_with(mark));
        is_fence && !content.starts_with("    ")
    }
}

/// The `driftlens` blocks of a text. One that is never closed runs to the end.
pub fn fences(markdown: &str) -> Vec<Fence> {
    let mut all: Vec<(OpeningLine<'_>, Fence)> = Vec::new();
    let mut is_in_block = false;
    let mut line_end = 0;
    for (line, number) in markdown.split_inclusive('\n').zip(1..) {
        line_end += line.len();
        if is_in_block && let Some((opening, fence)) = all.last_mut() {
            let content = opening.content(line);
            if opening.is_closed_by(content) {
                is_in_block = false;
            } else {
                fence.push_line(content, line_end);
            }
        } else if let Some(opening) = OpeningLine::parse(line) {
            all.push((opening, Fence { line: number, text: String::new(), line_starts: Vec::new() }));
            is_in_block = true;
        }
    }
    all.into_iter().filter(|(opening, _)| opening.is_driftlens()).map(|(_, fence)| fence).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(markdown: &str) -> Vec<(u32, String)> {
        fences(markdown).into_iter().map(|fence| (fence.line, fence.text)).collect()
    }

    #[test]
    fn finds_blocks_in_admonitions_quotes_and_lists() {
        let markdown = "!!! note\n\n    ```{ .driftlens data-readonly=\"true\" }\n    a:\n\n      b\n    ```\n\
            > ~~~driftlens\r\n> c\r\n> ~~~\r\n1. ```driftlens title=\"d\"\n   d\n   ```\n";
        assert_eq!(found(markdown), [(3, "a:\n\n  b\n".into()), (8, "c\r\n".into()), (11, "d\n".into())]);
    }

    #[test]
    fn finds_blocks_in_other_lists_and_in_definitions() {
        let markdown = "1) ```driftlens\n   a\n   ```\nTerm\n: ```driftlens\n  b\n  ```\n";
        assert_eq!(found(markdown), [(1, "a\n".into()), (5, "b\n".into())]);
    }

    #[test]
    fn skips_other_languages_and_blocks_that_are_only_shown() {
        let markdown = "````markdown\n```driftlens\na\n```\n````\n```driftlens``` is code.\n```driftlens2\nb\n```\n";
        assert_eq!(found(markdown), []);
    }
}
