//! The examples of a Markdown file: its `driftlens` code blocks and its `<drift-lens>` elements.
//!
//! A fence counts at any indentation. MkDocs indents its admonitions and tabs, and a CommonMark parser would take the
//! fences in them for plain text and leave them unchecked.

use std::path::Path;

use driftlens_model::embed::FENCE_LANGUAGE;

use super::SourceFile;
use super::element;
use super::example::{Embed, Example};

const EXTENSIONS: [&str; 3] = ["md", "markdown", "mdx"];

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

/// The examples of a page, in order. A code block is one with its own text, and if never closed runs to the end.
pub fn examples(page: &str) -> Vec<Embed> {
    let mut examples = Vec::new();
    let mut lines = page.split_inclusive('\n').zip(1..);
    let mut line_end = 0;
    let mut prose_start = 0;
    let mut first_prose_line = 1;
    while let Some((line, number)) = lines.next() {
        let line_start = line_end;
        line_end += line.len();
        let Some(opening) = OpeningLine::parse(line) else { continue };
        examples.extend(element::find(page, prose_start..line_start, first_prose_line));

        let mut block = Example::new(number);
        for (line, number) in lines.by_ref() {
            line_end += line.len();
            first_prose_line = number + 1;
            let content = opening.content(line);
            if opening.is_closed_by(content) {
                break;
            }
            block.push_line(content, line_end - content.len());
        }
        prose_start = line_end;
        if opening.is_driftlens() {
            examples.push(Embed::Inline(block));
        }
    }
    examples.extend(element::find(page, prose_start..page.len(), first_prose_line));
    examples
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(markdown: &str) -> Vec<(u32, String)> {
        let line_and_text = |example| match example {
            Embed::Inline(example) => (example.line, example.text),
            Embed::Linked { line, src } => (line, src),
        };
        examples(markdown).into_iter().map(line_and_text).collect()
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
    fn finds_elements_between_blocks_and_not_in_them() {
        let markdown =
            "```html\n<drift-lens src=a></drift-lens>\n```\n<drift-lens src=b></drift-lens>\n```driftlens\nc\n";
        assert_eq!(found(markdown), [(4, "b".into()), (5, "c\n".into())]);
    }

    #[test]
    fn skips_other_languages_and_blocks_that_are_only_shown() {
        let markdown = "````markdown\n```driftlens\na\n```\n````\n```driftlens``` is code.\n```driftlens2\nb\n```\n";
        assert_eq!(found(markdown), []);
    }
}
