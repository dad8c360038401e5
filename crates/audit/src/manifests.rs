//! An app's manifests as one text, with the way back to their files.

use std::collections::BTreeSet;

use driftlens_model::MAX_INPUT_BYTES;

use crate::checkout::Location;

#[derive(Default)]
pub(crate) struct Manifests<'a> {
    pub(crate) text: String,
    /// For each part, its first line in the text, and where that is in a file.
    origins: Vec<(u32, Origin<'a>)>,
    lines: u32,
    /// Whether the app may have more.
    pub(crate) is_partial: bool,
    pub(crate) needs_rendering: bool,
    pub(crate) rendered_charts: Charts,
    /// What the renderer said where it failed.
    pub(crate) render_errors: Vec<String>,
}

/// The folders of some Helm charts.
#[derive(Default)]
pub(crate) struct Charts(pub(crate) BTreeSet<String>);

impl Charts {
    /// Whether a file is a template of one of them, or of a subchart.
    pub(crate) fn has_template(&self, file: &str) -> bool {
        let mut splits = file.match_indices('/').map(|(end, _)| (&file[..end], &file[end + 1..])).chain([("", file)]);
        splits.any(|(chart, inside)| {
            let is_in_subchart = inside.starts_with("charts/") && inside.contains("/templates/");
            (inside.starts_with("templates/") || is_in_subchart) && self.0.contains(chart)
        })
    }

    pub(crate) fn absorb(&mut self, others: Self) {
        self.0.extend(others.0);
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// The part stands in a file from here on.
    From(Location<'a>),
    /// It was made from what stands here.
    MadeFrom(Location<'a>),
    Rendered,
}

impl<'a> Manifests<'a> {
    pub(crate) fn unknown() -> Self {
        Self { is_partial: true, ..Self::default() }
    }

    pub(crate) fn add(&mut self, text: &str, origin: Origin<'a>) {
        const SEPARATOR: &str = "\n---\n";
        if self.text.len() + text.len() + SEPARATOR.len() > MAX_INPUT_BYTES {
            self.is_partial = true;
            return;
        }
        self.origins.push((self.lines + 1, origin));
        self.text.extend([text, SEPARATOR]);
        self.lines += text.bytes().filter(|byte| *byte == b'\n').count() as u32 + 2;
    }

    pub(crate) fn is_whole(&self) -> bool {
        !self.is_partial && !self.text.is_empty()
    }

    /// Nothing, for what was rendered.
    pub(crate) fn location(&self, line: u32, column: u32) -> Option<Location<'a>> {
        let (first_line, origin) = self.origins[..self.origins.partition_point(|(first, _)| *first <= line)].last()?;
        match origin {
            Origin::From(start) => Some(Location { line: start.line + line - first_line, column, ..*start }),
            Origin::MadeFrom(location) => Some(*location),
            Origin::Rendered => None,
        }
    }
}
