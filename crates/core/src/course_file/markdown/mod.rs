//! The Markdown of lessons: paragraphs, headings, flat lists, fenced code, code spans, `*` and `**`, and links.
//!
//! pulldown-cmark parses it. HTML, images and links to anything but HTTP are refused. The rest of CommonMark stays text,
//! as the course format has it: `_Service` and `__proto__` are names, and indentation means nothing.

mod flatten;
#[cfg(test)]
mod tests;
mod tree;

use driftlens_model::course::Block;

const MAX_BYTES: usize = 16 * 1024;

/// Why a text is refused, and where.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct MarkdownError {
    /// The byte at which the line starts.
    pub(super) at: usize,
    pub(super) message: &'static str,
}

pub(super) fn parse(text: &str) -> Result<Vec<Block>, MarkdownError> {
    if text.len() > MAX_BYTES {
        return Err(MarkdownError { at: 0, message: "one text of a lesson can have 16 KiB" });
    }
    let flat = flatten::flatten(text);
    tree::build(&flat).map_err(|refusal| {
        let lines_before = flat[..refusal.at].matches('\n').count();
        let at = text.split_inclusive('\n').take(lines_before).map(str::len).sum();
        MarkdownError { at, message: refusal.message }
    })
}
