//! Slips that would put the lines below them under the wrong key.

use driftlens_manifest::Span;

use super::tokens::{comment_start, key_colon};
use crate::text::{Line, is_space};

/// The keys that decide whether the lines below them are secret.
const SECTIONS: [&str; 5] = ["stringData", "metadata", "data", "labels", "annotations"];

/// A section's key that a slip has hidden.
pub(super) struct HiddenSection {
    pub(super) key: Span,
    pub(super) column: usize,
    /// Where the line that has its colon ends.
    pub(super) end: usize,
}

/// The key of a data section that is commented out. The lines below it may well not be.
pub(super) fn commented_section(line: Line<'_>) -> Option<HiddenSection> {
    let comment = line.content().strip_prefix('#')?;
    let key = comment.trim_end_matches([' ', '{']).strip_suffix(':')?.trim_matches([' ', '"']);
    if !matches!(key, "data" | "stringData") {
        return None;
    }
    let start = line.text.find(key)?;
    let column = line.text[..start].trim_end_matches('"').len() - 1;
    Some(HiddenSection { key: line.start + start..line.start + start + key.len(), column, end: line.end() })
}

/// The key of a section that a line break has cut in two, or cut off from its indentation.
pub(super) fn cut_section(line: Line<'_>, next: Line<'_>) -> Option<HiddenSection> {
    let rest = next.text.trim_end().strip_suffix(':')?;
    let is_cut = SECTIONS.iter().any(|section| section.strip_suffix(rest) == Some(line.content()));
    let start = line.end() - line.content().len();
    let key = start..next.start + rest.len();
    (is_cut && !line.text.is_empty()).then(|| HiddenSection { key, column: line.indentation(), end: next.end() })
}

/// The key of a section that follows another entry on its line.
pub(super) fn joined_section(line: Line<'_>, next: Line<'_>) -> Option<HiddenSection> {
    let content = line.content().strip_suffix(':')?;
    let (section, before) = SECTIONS.iter().find_map(|section| Some((section, content.strip_suffix(section)?)))?;
    let end = line.content_span().end - 1;
    let is_joined = before.contains(": ") && comment_start(before) == before.len();
    let column = next.indentation().saturating_sub(2);
    is_joined.then(|| HiddenSection { key: end - section.len()..end, column, end: line.end() })
}

/// The length of a character that has strayed into the indentation of a key, with the spaces after it.
pub(super) fn stray_length(content: &str, column: usize) -> Option<usize> {
    let stray = content.chars().next()?;
    let rest = content[stray.len_utf8()..].trim_start_matches(is_space);
    let spaces = content.len() - rest.len() - stray.len_utf8();
    let is_stray = match stray {
        '#' => false,
        // Some editors write an item's keys three spaces after its dash.
        '-' => spaces >= 4 || (spaces >= 2 && column % 2 == 1),
        '{' | '[' => !rest.contains(['}', ']']) && (spaces >= 2 || rest.ends_with(':') || rest.ends_with(": {")),
        _ => spaces >= 2,
    };
    (is_stray && key_colon(rest).is_some()).then(|| content.len() - rest.len())
}
