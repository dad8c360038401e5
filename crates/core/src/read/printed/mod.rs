//! What Argo CD and kubectl print: diffs, errors and an app's status.
//!
//! ```text
//! text ── lines ──► blocks ── segments ──► diff_text | status | error_text ──► Printed
//! ```

pub(crate) mod diff_text;
pub(crate) mod error_text;
pub(crate) mod known_errors;
pub(crate) mod lines;
pub(crate) mod segments;
pub(crate) mod status;

use driftlens_manifest::Source;
use driftlens_model::Input;

use self::{
    diff_text::ResourceDiff,
    lines::Line,
    segments::{Segment, Sort},
    status::Status,
};
use super::InputText;

/// All that a scenario's output holds.
#[derive(Default)]
pub(crate) struct Printed {
    pub(crate) diffs: Vec<ResourceDiff>,
    pub(crate) status: Status,
}

impl Printed {
    /// Text that is nothing else counts as an error, so that it is said to be unknown and not passed over.
    pub(crate) fn read(text: &str) -> Self {
        let mut printed = Self::default();
        for block in lines::blocks(text) {
            for Segment { sort, lines } in segments::segments(&block.lines) {
                match sort {
                    Sort::Diff => printed.diffs.extend(diff_text::read(&lines)),
                    Sort::Table => printed.status.add_table(&lines),
                    Sort::Document => printed.add_document(&lines),
                    Sort::Error | Sort::Prose => printed.status.messages.extend(error_text::messages(&lines)),
                }
            }
        }
        printed
    }

    fn add_document(&mut self, lines: &[Line]) {
        let text = InputText::read(Source::new(Input::Output, lines::joined(lines)));
        let objects = text.objects();
        if text.is_unreadable || objects.iter().any(|object| object.value().is_scalar()) {
            return self.status.messages.extend(error_text::messages(lines));
        }
        for object in objects {
            self.status.add_document(&object, lines[0].number - 1);
        }
    }
}
