//! From a file's bytes to its text, and back in the same encoding.

use std::io;
use std::path::Path;

use driftlens_audit::Content;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::machine::{FileKind, Machine};

/// Why a file gives no text.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("It is larger than {} MiB.", .0 >> 20)]
    TooLarge(usize),
    #[error("It is a binary file.")]
    Binary,
    #[error("It is not a regular file.")]
    Special,
    #[error("It cannot be read: {0}.")]
    Unreadable(io::Error),
}

/// The text of a file that may be anything, such as a pipe.
pub fn read(machine: &dyn Machine, file: &Path, max_bytes: usize) -> Result<String, TextError> {
    if machine.kind(file).map_err(TextError::Unreadable)? != FileKind::File {
        return Err(TextError::Special);
    }
    read_regular(machine, file, max_bytes)
}

/// The text of a file that is known to be a regular one.
pub fn read_regular(machine: &dyn Machine, file: &Path, max_bytes: usize) -> Result<String, TextError> {
    match machine.read(file, max_bytes) {
        Ok(bytes) => decode(&bytes),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(TextError::TooLarge(max_bytes)),
        Err(error) => Err(TextError::Unreadable(error)),
    }
}

/// UTF-8, or what a byte order mark says. The mark is no part of the text.
///
/// A byte that is not valid becomes U+FFFD, so that one accent in a comment does not hide the rules of its file.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    let (text, _, _) = UTF_8.decode(bytes);
    if text.contains('\0') { Err(TextError::Binary) } else { Ok(text.into_owned()) }
}

/// A text with the encoding and the byte order mark of the bytes that it replaces.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
    let mut bytes = old[..mark_length].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.as_bytes());
    }
    bytes
}

/// What an audit is told of a file.
pub fn content(text: Result<String, TextError>) -> Content {
    match text {
        Ok(text) => Content::Text(text),
        Err(error) => Content::Unreadable(error.to_string()),
    }
}
