//! Repairs to the YAML itself, and the record of all that were made.

use driftlens_model::Place;

use super::{
    Repair,
    line::{self, Block, Line},
};
use crate::{
    layout::{Context, is_special_space},
    source::{Source, Span},
};

/// Each kind of repair so far, with the first span that needed it.
#[derive(Default)]
pub(super) struct Repairs(Vec<(Repair, Span)>);

impl Repairs {
    pub(super) fn add(&mut self, repair: Repair, span: Span) {
        match self.0.iter_mut().find(|(known, _)| *known == repair) {
            Some((_, first)) if span.start < first.start => *first = span,
            Some(_) => {}
            None => self.0.push((repair, span)),
        }
    }

    pub(super) fn has(&self, repair: Repair) -> bool {
        self.0.iter().any(|(known, _)| *known == repair)
    }

    pub(super) fn into_places(self, pasted: &Source) -> Vec<(Repair, Place)> {
        self.0.into_iter().map(|(repair, span)| (repair, pasted.place(span))).collect()
    }
}

/// The lines that are not inside a quoted string or a block scalar, with their positions.
fn outside_strings<'b, 'a>(block: &'b Block<'a>) -> impl Iterator<Item = (usize, &'b Line<'a>)> {
    let lines = block.iter().enumerate().zip(line::contexts(block));
    lines.filter(|(_, context)| !matches!(context, Context::BlockScalar | Context::Quoted(_))).map(|(line, _)| line)
}

pub(super) fn note_special_spaces(block: &Block<'_>, repairs: &mut Repairs) {
    if block.iter().all(|line| line.text.is_ascii()) {
        return;
    }
    if let Some(span) = outside_strings(block).find_map(|(_, line)| special_space(line)) {
        repairs.add(Repair::Spaces, span);
    }
}

/// A special space where YAML needs a plain one: in the indentation, after a dash or after a key.
fn special_space(line: &Line<'_>) -> Option<Span> {
    let (at, space) = line.text.match_indices(is_special_space).next()?;
    let before = line.text[..at].trim_start_matches([' ', '-']);
    let is_after_key = before.strip_suffix(':').is_some_and(|key| !key.contains([' ', '#']));
    let start = line.start + at;
    (before.is_empty() || is_after_key).then_some(start..start + space.len())
}

/// Drops the `...` that authors write for lines left out, and the one with which YAML ends a document.
pub(super) fn drop_ellipses(block: &mut Block<'_>, pasted: &str, repairs: &mut Repairs) {
    let is_ellipsis = |line: &Line<'_>| matches!(line.text.trim(), "..." | "…" | "[...]" | "(...)");
    if !block.iter().any(is_ellipsis) {
        return;
    }
    let ellipses: Vec<_> = outside_strings(block).filter(|(_, line)| is_ellipsis(line)).map(|(at, _)| at).collect();
    for &at in &ellipses {
        let is_edge = |neighbour: Option<&Line<'_>>| neighbour.is_none_or(Line::is_separator);
        let is_first = is_edge(block[..at].iter().rfind(|line| !line.is_blank()));
        let is_last = is_edge(block[at + 1..].iter().find(|line| line.has_content()));
        let ends_document = is_last && block[at].text.trim_end() == "..." && block[at].prefix(pasted).is_empty();
        if !ends_document {
            repairs.add(if is_first || is_last { Repair::Unwrapped } else { Repair::Ellipsis }, block[at].span());
        }
    }
    line::remove(block, &ellipses);
    line::dedent(block);
}

/// Notes the separators, directives and byte order marks that are read here and not by Kubernetes.
///
/// Kubernetes cuts a stream into chunks at each `---`, and only a chunk can start with a byte order mark. A `---` that
/// would leave an empty chunk cuts nothing.
pub(super) fn note_refused_markers(block: &Block<'_>, pasted: &str, repairs: &mut Repairs) {
    let mut starts_chunk = true;
    let mut has_content = false;
    for line in block {
        let has_stray_mark = !starts_chunk && pasted[..line.start].ends_with('\u{feff}');
        let is_directive = !has_content && (line.text.starts_with("%YAML") || line.text.starts_with("%TAG"));
        if has_stray_mark || is_directive || (line.is_separator() && !is_plain_separator(line, pasted)) {
            return repairs.add(Repair::Unwrapped, line.span());
        }
        starts_chunk = line.is_separator() && !starts_chunk;
        has_content = !line.is_separator() && (has_content || line.has_content());
    }
}

/// Whether a `---` stands at the margin, after a line feed, with at most a comment after it.
fn is_plain_separator(line: &Line<'_>, pasted: &str) -> bool {
    let before = pasted[..line.start].trim_end_matches('\u{feff}');
    (before.is_empty() || before.ends_with('\n')) && !line.skipping("---".len()).has_content()
}
