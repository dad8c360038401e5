//! What a scalar says, and where each part of that is written.

use std::rc::Rc;

use driftlens_manifest::{Source, Span, read};
use driftlens_model::Input;

use super::tokens::{is_block_header, quoted_length};
use crate::text::{Line, shifted};

/// The content of a scalar.
pub(crate) enum Scalar<'a> {
    /// It needs no decoding, or cannot be decoded.
    AsWritten { text: &'a str, start: usize },
    /// It was read as the value of a key that is `lead` bytes long.
    Decoded { content: Rc<Source>, lead: usize, start: usize },
}

impl<'a> Scalar<'a> {
    /// The scalar at `span`, whose key is at `column`.
    pub(super) fn new(document: &'a str, span: Span, column: usize) -> Self {
        let written = &document[span.clone()];
        let header = Line::at(written, 0);
        let is_block = is_block_header(header.text);
        let is_quoted = quoted_length(written) == Some(written.len());
        let inside = if is_block {
            header.next..written.len()
        } else if is_quoted {
            1..written.len() - 1
        } else {
            0..written.len()
        };
        let has_escapes = is_quoted && written[inside.clone()].contains(['\\', '\'']);
        if has_escapes || header.next < written.len() {
            let ends_line = Line::at(document, span.end).next > span.end;
            let indentation = if is_block { column } else { 0 };
            if let Some(decoded) = Self::decoded(written, span.start, indentation, ends_line) {
                return decoded;
            }
        }
        Self::AsWritten { start: span.start + inside.start, text: &written[inside] }
    }

    fn decoded(written: &str, start: usize, indentation: usize, ends_line: bool) -> Option<Self> {
        let lead = format!("{}key: ", " ".repeat(indentation));
        let line_break = if ends_line { "\n" } else { "" };
        let stream = read(&Source::new(Input::Live, format!("{lead}{written}{line_break}")));
        let node = stream.documents.first()?.get("key")?;
        let is_whole = node.value_span().end >= lead.len() + written.trim_end().len();
        if !is_whole || node.value().as_str().is_none() {
            return None;
        }
        Some(Self::Decoded { content: node.content(), lead: lead.len(), start })
    }

    pub(crate) fn text(&self) -> &str {
        match self {
            Self::AsWritten { text, .. } => text,
            Self::Decoded { content, .. } => content.text(),
        }
    }

    /// Where a span of [`Scalar::text`] is in the document.
    pub(crate) fn span_of(&self, span: Span) -> Span {
        match self {
            Self::AsWritten { start, .. } => shifted(span, *start),
            Self::Decoded { content, lead, start } => {
                let span = content.pasted_span(span);
                shifted(span.start.saturating_sub(*lead)..span.end.saturating_sub(*lead), *start)
            }
        }
    }
}
