//! Finds the YAML in what people paste or pipe in: inside fences and heredocs, after prompts, in diffs, indented, and
//! among the messages of helm, kubectl and kustomize.
//!
//! [`clean`] only ever drops or replaces characters around the YAML, and the result maps back to the paste. A clean
//! file comes back as it is, at the cost of one pass over its lines.

mod assemble;
mod kinds;
mod line;
mod messages;
mod prompts;
mod release;
mod repairs;
mod tool_output;
mod wrappers;

use std::rc::Rc;

use driftlens_model::{MAX_INPUT_BYTES, Place};

pub use self::kinds::{Repair, RepairKind, Wrapper};
use self::{line::Block, repairs::Repairs};
pub use crate::layout::is_special_space;
use crate::source::Source;

/// The YAML of a paste.
#[derive(Debug)]
pub struct Cleaned {
    /// The text to read.
    pub source: Rc<Source>,
    /// What surrounded it.
    pub wrappers: Vec<Wrapper>,
    /// Each kind of repair, with the first place that needed it.
    pub repairs: Vec<(Repair, Place)>,
}

/// Finds the YAML in a paste.
pub fn clean(pasted: &Rc<Source>) -> Cleaned {
    let text = pasted.text();
    if text.len() > MAX_INPUT_BYTES || is_bare(text) {
        return Cleaned { source: pasted.clone(), wrappers: Vec::new(), repairs: Vec::new() };
    }
    let mut repairs = Repairs::default();
    let mut lines = line::split(text);
    let whole_size = size(std::slice::from_ref(&lines));
    // A chart's notes can hold fences and commands, so they go before wrappers are looked for.
    if !wrappers::opens_fence_before(&lines, release::start(&lines)) {
        release::drop_summaries(&mut lines, &mut repairs);
    }
    let (mut blocks, wrappers) = wrappers::unwrap(&lines, &mut repairs);
    tool_output::drop_messages(&mut blocks, &mut repairs);
    for block in &mut blocks {
        repairs::note_special_spaces(block, &mut repairs);
        repairs::drop_ellipses(block, text, &mut repairs);
        repairs::note_refused_markers(block, text, &mut repairs);
    }

    let plain_spaces = repairs.has(Repair::Spaces);
    let is_changed =
        size(&blocks) != whole_size || plain_spaces || text.contains('\u{feff}') || text.contains("\r\r\n");
    let source = if is_changed { assemble::assemble(pasted, &blocks, plain_spaces) } else { pasted.clone() };
    Cleaned { source, wrappers, repairs: repairs.into_places(pasted) }
}

/// How many lines and bytes there are. Cleaning only takes away, so the same size means the same text.
fn size(blocks: &[Block<'_>]) -> usize {
    blocks.iter().flatten().map(|line| line.text.len() + 1).sum()
}

/// Whether there is surely nothing to do: the left margin has only keys, dashes, braces and comments, starting on the
/// first line, and no line ends in dots or has a special space.
fn is_bare(text: &str) -> bool {
    let is_special = |character| is_special_space(character) || matches!(character, '…' | '\u{feff}');
    let starts_indented = text.starts_with([' ', '\n', '\r']) || text.starts_with("- ");
    if starts_indented || (!text.is_ascii() && text.contains(is_special)) {
        return false;
    }
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        let line = &text[start..end];
        if !is_bare_line(line.strip_suffix('\r').unwrap_or(line).trim_end_matches(' ')) {
            return false;
        }
        start = end + 1;
    }
    true
}

fn is_bare_line(line: &str) -> bool {
    match line.as_bytes() {
        [.., b'.', b'.', b'.' | b']' | b')'] | [.., 0..b' '] => false,
        [] | [b' ' | b'#' | b'{', ..] | [b'-', b' ', ..] | b"---" | b"}" => true,
        _ => is_bare_key(line),
    }
}

fn is_bare_key(line: &str) -> bool {
    let Some((key, value)) = line.split_once(':') else { return false };
    !key.is_empty()
        && key.bytes().all(|byte| byte.is_ascii_alphabetic())
        && (value.is_empty() || value.starts_with(' '))
        && !value.contains('<')
        && !release::is_first_key(key)
        && messages::recognise(line).is_none()
}
