//! Why a document cannot be read, and the limits of the reader.

use std::rc::Rc;

use driftlens_model::{MAX_INPUT_BYTES, Place};

use crate::{
    source::{Source, Span},
    value::MAX_DEPTH,
};

/// How many nodes the aliases of one input may stand for, all together.
const MAX_ALIASED_NODES: usize = 200_000;

/// Why a document cannot be read, and where.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    /// Why.
    pub cause: Cause,
    /// The text that the spans refer to.
    pub source_text: Rc<Source>,
    /// Where reading stopped.
    pub at: usize,
    /// The whole document.
    pub document: Span,
}

impl ReadError {
    /// The rest of the line from where reading stopped, or all of that line if nothing is left of it.
    pub fn place(&self) -> Place {
        let text = self.source_text.text();
        let last = text[..self.document.end].trim_end().len().max(self.document.start);
        let line = self.source_text.line_at(self.at.min(last));
        self.source_text.place(if self.at < line.end { self.at..line.end } else { line })
    }
}

/// Why a document cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// It is not YAML.
    #[error("{0}")]
    Syntax(String),
    /// A key is a collection or null.
    #[error("a key must be a string, a number or a boolean")]
    Key,
    /// A number has no form in JSON.
    #[error("JSON has no infinite numbers and no NaN; put the value in quotes")]
    NotFinite,
    /// A scalar does not fit its tag.
    #[error("the value does not fit its tag `!!{0}`")]
    Tag(String),
    /// `<<` is given something other than maps.
    #[error("a merge key needs a map or a list of maps")]
    Merge,
    /// The text is longer than [`MAX_INPUT_BYTES`].
    #[error("it is larger than the limit of {} MiB", MAX_INPUT_BYTES >> 20)]
    TooLarge,
    /// Collections are nested deeper than [`MAX_DEPTH`].
    #[error("it is nested deeper than the limit of {MAX_DEPTH} levels")]
    TooDeep,
    /// Aliases multiply the document.
    #[error("its aliases expand past the limit of {MAX_ALIASED_NODES} nodes")]
    AliasBomb,
    /// Indenting the lines that continue a quoted string or a flow collection would make the text too large.
    #[error("too many lines of its quoted strings and brackets start far to the left of their key; indent them")]
    TooOutdented,
}

impl Cause {
    /// Whether a limit of this reader is the cause, not a fault that Kubernetes would see too.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooLarge | Self::TooDeep | Self::AliasBomb | Self::TooOutdented)
    }
}

/// A cause with the offset at which it showed.
pub(super) struct Failure {
    pub(super) cause: Cause,
    pub(super) at: usize,
}

impl Failure {
    pub(super) fn syntax(message: &str, at: usize) -> Self {
        Self { cause: Cause::Syntax(message.into()), at }
    }
}

/// How much the documents of one input may still grow beyond their text.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Budget {
    aliased_nodes: usize,
    added_spaces: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { aliased_nodes: MAX_ALIASED_NODES, added_spaces: MAX_INPUT_BYTES }
    }
}

impl Budget {
    pub(super) fn spend_aliased_nodes(&mut self, count: usize) -> Result<(), Cause> {
        self.aliased_nodes = self.aliased_nodes.checked_sub(count).ok_or(Cause::AliasBomb)?;
        Ok(())
    }

    pub(super) fn spend_added_spaces(&mut self, count: usize) -> Result<(), Cause> {
        self.added_spaces = self.added_spaces.checked_sub(count).ok_or(Cause::TooOutdented)?;
        Ok(())
    }
}
