//! Takes off what surrounds pasted YAML. Each wrapper counts only at the left margin, where YAML's own strings
//! cannot reach, so a README inside a ConfigMap keeps its fences and prompts.

use super::{
    Repair, Wrapper,
    line::{self, Block, Line},
    prompts::{self, is_prompt},
    repairs::Repairs,
};
use crate::layout::is_space;

/// Gives the blocks inside a wrapper, if the lines have that wrapper.
type Unwrap = for<'a> fn(&[Line<'a>]) -> Option<Vec<Block<'a>>>;

/// From the outside in.
const WRAPPERS: [(Wrapper, Unwrap); 6] = [
    (Wrapper::Quotation, quotation),
    (Wrapper::Fence, fences),
    (Wrapper::Diff, diff),
    (Wrapper::Heredoc, heredocs),
    // A shell puts `>` before each line of a heredoc.
    (Wrapper::Prompt, quotation),
    (Wrapper::Prompt, prompts::outputs),
];

/// The blocks of YAML, and what surrounded them.
pub(super) fn unwrap<'a>(lines: &[Line<'a>], repairs: &mut Repairs) -> (Vec<Block<'a>>, Vec<Wrapper>) {
    let mut blocks = vec![lines.to_vec()];
    line::dedent(&mut blocks[0]);
    let mut found = Vec::new();
    for (wrapper, unwrap) in WRAPPERS {
        for block in std::mem::take(&mut blocks) {
            let Some(mut inner) = unwrap(&block) else {
                blocks.push(block);
                continue;
            };
            inner.iter_mut().for_each(line::dedent);
            blocks.extend(inner);
            if !found.contains(&wrapper) {
                found.push(wrapper);
            }
        }
    }
    if let Some(line) = first_unwrapped(lines, &blocks) {
        repairs.add(Repair::Unwrapped, line.span());
    }
    (blocks, found)
}

/// The first line that lost more than its indentation.
fn first_unwrapped<'b, 'a>(lines: &'b [Line<'a>], blocks: &[Block<'a>]) -> Option<&'b Line<'a>> {
    let written_part = |line: &Line<'_>| line.span().end - line.text.trim_start_matches(is_space).len();
    let mut kept = blocks.iter().flatten().filter(|line| !line.is_blank()).map(written_part);
    lines.iter().filter(|line| !line.is_blank()).find(|line| kept.next() != Some(written_part(line)))
}

/// The lines between each opening line, for which `closer` says what ends it, and that end.
fn between<'a>(lines: &[Line<'a>], closer: fn(&'a str) -> Option<&'a str>) -> Option<Vec<Block<'a>>> {
    let is_end = |line: &str, end| line.strip_prefix("> ").unwrap_or(line).trim_end() == end;
    let mut blocks: Vec<Block<'a>> = Vec::new();
    let mut lines = lines.iter();
    while let Some(end) = lines.find_map(|line| closer(line.text)) {
        blocks.push(lines.by_ref().take_while(|line| !is_end(line.text, end)).cloned().collect());
    }
    if blocks.iter().flatten().all(Line::is_blank) { None } else { Some(blocks) }
}

fn quotation<'a>(lines: &[Line<'a>]) -> Option<Vec<Block<'a>>> {
    let mut written = lines.iter().filter(|line| !line.is_blank()).peekable();
    if written.peek().is_none() || !written.all(|line| line.text.starts_with('>')) {
        return None;
    }
    Some(vec![lines.iter().map(|line| line.skipping(1)).collect()])
}

/// The backticks or tildes that start a line, if they make a fence.
fn fence(line: &str) -> Option<&str> {
    if !line.starts_with("```") && !line.starts_with("~~~") {
        return None;
    }
    line.strip_suffix(line.trim_start_matches(['`', '~']))
}

/// A fence with its indentation.
fn indented_fence(line: &str) -> Option<&str> {
    let indentation = line.len() - line.trim_start().len();
    Some(&line[..indentation + fence(line.trim_start())?.len()])
}

/// Whether one of the first so many lines is a fence.
pub(super) fn opens_fence_before(lines: &[Line<'_>], end: usize) -> bool {
    lines[..end].iter().any(|line| fence(line.text).is_some())
}

fn fences<'a>(lines: &[Line<'a>]) -> Option<Vec<Block<'a>>> {
    // In a numbered list of steps, the fences are indented.
    let number = lines.iter().find(|line| !line.is_blank())?.text.split_once(". ");
    if number.is_some_and(|(number, _)| number.parse::<u8>().is_ok()) {
        return between(lines, indented_fence);
    }
    // A selection often takes in the closing fence and misses the opening one.
    let first = lines.iter().position(|line| fence(line.text).is_some())?;
    let before = &lines[..first];
    let after = &lines[first + 1..];
    let keys = |lines: &[Line<'_>]| lines.iter().filter(|line| line.text.contains(':')).count();
    let is_lone = lines[first].text.trim_end() == "```" && after.iter().all(|line| fence(line.text).is_none());
    if is_lone && (keys(before) > keys(after) || after.iter().all(Line::is_blank)) {
        return Some(vec![before.to_vec()]);
    }
    between(lines, fence)
}

fn heredocs<'a>(lines: &[Line<'a>]) -> Option<Vec<Block<'a>>> {
    between(lines, heredoc_delimiter)
}

/// The `EOF` of a command with `<<EOF`.
fn heredoc_delimiter(line: &str) -> Option<&str> {
    if line.starts_with([' ', '#', '{', '-']) {
        return None;
    }
    let (command, rest) = line.split_once("<<")?;
    let rest = rest.trim_start_matches(['-', ' ', '\'', '"', '\\']);
    let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
    let is_command = is_prompt(command) || command.contains("kubectl ");
    (is_command && !word.is_empty()).then_some(word)
}

fn diff<'a>(lines: &[Line<'a>]) -> Option<Vec<Block<'a>>> {
    const HEADERS: [&str; 7] = ["diff ", "index ", "--- ", "+++ ", "@@", "new file mode", "\\ No newline"];
    let is_header = |line: &Line<'_>| HEADERS.iter().any(|header| line.text.starts_with(header));
    // Unchanged lines may have lost their leading space, as in documentation.
    let has_margin =
        lines.iter().all(|line| line.text.is_empty() || line.text.starts_with(['+', '-', ' ']) || is_header(line));
    let is_added = |line: &Line<'_>| match line.text.strip_prefix("+ ") {
        // A shell with `set -x` writes `+` before each command.
        Some(rest) => !prompts::starts_with_tool(rest),
        None => has_margin && line.text.starts_with('+'),
    };
    if !lines.iter().any(is_added) {
        return None;
    }
    let new_side = lines.iter().filter(|line| !is_header(line) && !line.text.starts_with('-'));
    Some(vec![new_side.map(|line| line.skipping(usize::from(line.text.starts_with(['+', ' '])))).collect()])
}
