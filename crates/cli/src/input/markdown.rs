//! The `driftlens` code blocks of a Markdown file.
//!
//! A fence counts at any indentation. MkDocs indents its admonitions and tabs, and a CommonMark parser would take the
//! fences in them for plain text and leave them unchecked.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use driftlens_core::code_block;
use driftlens_model::embed::FENCE_LANGUAGE;

use super::{File, InputError, Subject};

const EXTENSIONS: [&str; 3] = ["md", "markdown", "mdx"];

/// A fenced code block.
pub struct Fence {
    /// The line of the opening fence.
    pub line: u32,
    text: String,
    /// Where each line of `text` starts: in it, and in the file.
    starts: Vec<(usize, usize)>,
}

impl Fence {
    /// The bytes of the file that these bytes of the block come from.
    pub fn in_file(&self, bytes: Range<usize>) -> Range<usize> {
        let lift = |offset: usize| {
            let line = self.starts.iter().rfind(|(in_block, _)| *in_block <= offset);
            line.map_or(0, |(in_block, in_file)| in_file + offset - in_block)
        };
        lift(bytes.start)..lift(bytes.end)
    }
}

/// Whether a file's name says that it is Markdown.
pub fn is_markdown(file: &File) -> bool {
    let extension = Path::new(&file.name).extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// One subject for each block, or why that block cannot be read.
pub fn subjects(file: &Rc<File>) -> Vec<Result<Subject, InputError>> {
    let read = |fence: Fence| match code_block::read(&fence.text) {
        Ok(block) => Ok(Subject::from_code_block(block, fence, Rc::clone(file))),
        Err(error) => {
            Err(InputError { line: Some(fence.line + error.line.unwrap_or(0)), ..InputError::of(file, error) })
        }
    };
    fences(&file.text).into_iter().map(read).collect()
}

/// The line that opens a block.
struct Opening<'a> {
    /// What stands before the fence: indentation, quote marks and list markers.
    prefix: &'a str,
    fence: &'a str,
    info: &'a str,
}

impl<'a> Opening<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let rest = line.trim_start_matches(|start: char| start.is_ascii_digit() || " \t>-*+.".contains(start));
        let mark = rest.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
        let (fence, info) = rest.split_at(rest.len() - rest.trim_start_matches(mark).len());
        let opening = Self { prefix: &line[..line.len() - rest.len()], fence, info };
        (fence.len() >= 3 && !(mark == '`' && info.contains('`'))).then_some(opening)
    }

    /// The language is the first word, or a class in braces.
    fn is_ours(&self) -> bool {
        let mut words = self.info.split([' ', '\t', '{', '}', '\r', '\n']).filter(|word| !word.is_empty());
        words.clone().next() == Some(FENCE_LANGUAGE) || words.any(|word| word.strip_prefix('.') == Some(FENCE_LANGUAGE))
    }

    fn content<'b>(&self, line: &'b str) -> &'b str {
        let is_prefix = |(own, given): &(u8, u8)| matches!(given, b' ' | b'\t') || (*own, *given) == (b'>', b'>');
        &line[self.prefix.bytes().zip(line.bytes()).take_while(is_prefix).count()..]
    }

    /// A fence that is indented further is content, as inside a block scalar.
    fn is_closed_by(&self, content: &str) -> bool {
        let marks = content.trim();
        let is_fence = marks.starts_with(self.fence) && marks.chars().all(|mark| self.fence.starts_with(mark));
        is_fence && !content.starts_with("    ")
    }
}

fn fences(markdown: &str) -> Vec<Fence> {
    let mut lines = (1..).zip(markdown.split_inclusive('\n')).scan(0, |end, (number, line)| {
        *end += line.len();
        Some((number, line, *end))
    });
    let mut fences = Vec::new();
    while let Some((number, opening)) = lines.find_map(|(number, line, _)| Some((number, Opening::of(line)?))) {
        let mut fence = Fence { line: number, text: String::new(), starts: Vec::new() };
        let contents = lines.by_ref().map(|(_, line, end)| (opening.content(line), end));
        for (content, end) in contents.take_while(|(content, _)| !opening.is_closed_by(content)) {
            fence.starts.push((fence.text.len(), end - content.len()));
            fence.text += content;
        }
        fences.extend(opening.is_ours().then_some(fence));
    }
    fences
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
    fn skips_other_languages_and_blocks_that_are_only_shown() {
        let markdown = "````markdown\n```driftlens\na\n```\n````\n```driftlens``` is code.\n```driftlens2\nb\n```\n";
        assert_eq!(found(markdown), []);
    }
}
