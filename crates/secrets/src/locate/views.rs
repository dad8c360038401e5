//! Other ways to read a text: each side of a diff, or its comments as YAML.
//!
//! A view only turns characters into spaces, so an offset in it is an offset in the text.

use std::borrow::Cow;

use driftlens_manifest::Span;

use crate::text::{Line, lines_from};

/// What a diff prints above and between its hunks.
const DIFF_HEADERS: [&str; 5] = ["diff ", "index ", "+++ ", "@@", "\\ No newline"];

/// Programs whose command lines stand between pasted outputs.
const PROGRAMS: [&str; 4] = ["kubectl ", "helm ", "kustomize ", "argocd "];

/// The text without a margin of `>`, or both sides of a diff, or else the text itself.
pub(super) fn without_margin(text: &str) -> Vec<Cow<'_, str>> {
    let later_lines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| &text[end + 1..]);
    let with_sign = Vec::from_iter(later_lines.chain([text]).filter(|line| line.starts_with(['+', '@', '<', '>'])));
    let has_line = |start: &str| with_sign.iter().any(|line| line.starts_with(start));
    if has_line("+") || has_line("@@ ") {
        vec![diff_side(text, '-', '+').into(), diff_side(text, '+', '-').into()]
    } else if has_line("< ") {
        vec![diff_side(text, '<', '>').into(), diff_side(text, '>', '<').into()]
    } else if has_line("> ") {
        let margin = |line: Line<'_>| line.text.len() - line.text.trim_start_matches('>').len();
        vec![blanked(text, margin).into()]
    } else {
        vec![text.into()]
    }
}

fn diff_side(text: &str, own_sign: char, other_sign: char) -> String {
    blanked(text, |line| {
        if line.text.starts_with("--- ") || line.text == "---" {
            0
        } else if line.text.starts_with(other_sign) || DIFF_HEADERS.iter().any(|header| line.text.starts_with(header)) {
            line.text.len()
        } else {
            usize::from(line.text.starts_with(own_sign))
        }
    })
}

/// The lines that are comments, without their `#`.
pub(super) fn uncommented(text: &str) -> String {
    blanked(text, |line| match line.text.trim_start().strip_prefix('#') {
        Some(comment) => line.text.len() - comment.trim_start_matches('#').len(),
        None => line.text.len(),
    })
}

/// The text with so many bytes at the start of each line turned into spaces.
fn blanked(text: &str, length: impl Fn(Line<'_>) -> usize) -> String {
    let mut view = String::with_capacity(text.len());
    for line in lines_from(text, 0) {
        let length = length(line);
        view.extend(std::iter::repeat_n(' ', length));
        view.push_str(&text[line.start + length..line.next]);
    }
    view
}

/// The text with each line of compact JSON in one piece again, where a line break has cut it in two.
pub(super) fn with_json_rejoined(text: &str) -> Cow<'_, str> {
    let mut view = Cow::Borrowed(text);
    for line in lines_from(text, 0).filter(|line| line.text.contains('{') && !line.content().ends_with('}')) {
        let next = Line::at(text, line.next);
        if next.indentation() == 0 && is_compact_json_end(next.content()) {
            view.to_mut().replace_range(line.end()..line.next, &" ".repeat(line.next - line.end()));
        }
    }
    view
}

fn is_compact_json_end(line: &str) -> bool {
    line.ends_with('}') && line.contains('"') && !line.contains(": ")
}

/// The stretches between `---` lines, fences, command lines and the ends of heredocs.
pub(super) fn documents(text: &str) -> Vec<Span> {
    let mut documents = Vec::new();
    let mut start = 0;
    let mut heredoc_end = None;
    for line in lines_from(text, 0).filter(|line| !line.text.starts_with("  ")) {
        let content = line.content();
        let is_separator =
            content.strip_prefix("---").is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '#']));
        if is_separator {
            documents.push(start..line.start);
            start = line.content_span().start + 3;
        } else if is_command(content) || content.starts_with("```") || content == "~~~" || heredoc_end == Some(content)
        {
            documents.push(start..line.start);
            start = line.next;
            heredoc_end = heredoc_word(content).or(heredoc_end);
        }
    }
    documents.push(start..text.len());
    documents
}

fn is_command(line: &str) -> bool {
    let is_yaml = line.starts_with(['#', '-', '{', '"']) || line.contains(": ");
    !is_yaml && (line.starts_with("$ ") || line.contains("<<") || PROGRAMS.iter().any(|program| line.contains(program)))
}

fn heredoc_word(command: &str) -> Option<&str> {
    let (_, rest) = command.split_once("<<")?;
    rest.split(|character: char| !character.is_alphanumeric() && character != '_').find(|word| !word.is_empty())
}
