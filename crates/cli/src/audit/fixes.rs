//! `--fix` and `--diff`.

use std::io;

use driftlens_audit::{Checkout, Content, FixedFile, MAX_FILE_BYTES};
use driftlens_secrets::Secrets;
use similar::TextDiff;

use crate::output::layout;
use crate::repository::{Repository, text};

/// Why a file stays as it was.
#[derive(Debug, thiserror::Error)]
pub enum FixError {
    #[error("it is not fixed, since it changed during the audit")]
    Changed,
    #[error("it is not fixed, since some of its bytes are not valid text\nSave it as UTF-8.")]
    Damaged,
    #[error("it is not fixed, since it cannot be written: {0}")]
    NotWritten(#[from] io::Error),
}

/// A file before and after its fixes.
pub struct Change<'a> {
    /// From the root of the checkout.
    path: &'a str,
    old: &'a str,
    new: String,
}

impl<'a> Change<'a> {
    /// Nothing, for a file that the checkout does not have.
    pub fn new(checkout: &'a Checkout, fixed: &'a FixedFile) -> Option<Self> {
        let Content::Text(old) = &checkout.file(&fixed.path)?.content else { return None };
        Some(Self { path: &fixed.path, old, new: with_line_ends_of(old, &fixed.text) })
    }

    /// Replaces the file in one step. Its encoding and its mode stay.
    pub fn write(&self, repository: &Repository<'_>) -> Result<(), FixError> {
        let file = repository.resolve_inside(&repository.root.join(self.path)).ok_or(FixError::Changed)?;
        let bytes = repository.machine.read(&file, MAX_FILE_BYTES)?;
        match text::decode(&bytes) {
            Ok(now) if text::encode_like(&bytes, &now) != bytes => Err(FixError::Damaged),
            Ok(now) if now == self.old => {
                Ok(repository.machine.replace(&file, &text::encode_like(&bytes, &self.new))?)
            }
            // It was fixed under the name of a link to it.
            Ok(now) if now == self.new => Ok(()),
            _ => Err(FixError::Changed),
        }
    }

    /// A unified diff, with paths from the root as Git writes them.
    pub fn diff(&self, secrets: &Secrets) -> String {
        let shown = |text: &str| layout::lines(&secrets.masked(text).slice(0..text.len()));
        let old = shown(self.old);
        let new = shown(&self.new);
        let name = layout::one_line(self.path);
        TextDiff::from_lines(&old, &new).unified_diff().header(&format!("a/{name}"), &format!("b/{name}")).to_string()
    }
}

/// A file whose lines all end in CRLF gets no other line.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let crlf_count = old.matches("\r\n").count();
    if crlf_count > 0 && crlf_count == old.matches('\n').count() {
        new.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        new.to_owned()
    }
}
