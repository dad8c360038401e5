//! Finds a Secret's values in hunks of a diff that were pasted without the heading that names their kind.

use driftlens_model::secrets::WithheldAs;
use memchr::memmem;

use super::values::value_pieces;
use crate::{
    encoding::{decode, decode_text},
    outline::Scalar,
    piece::Piece,
    text::{Line, lines_from},
};

/// Shorter words, such as `fast` and `NodePort`, are often valid base64 by chance.
const SHORTEST_BINARY: usize = 16;

/// The key at the top of the object that a line stands under.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    /// The hunk starts below it.
    NotShown,
    Data,
    StringData,
    Other,
}

pub(super) fn locate(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    if ["@@ ", "< ", "> "].iter().all(|sign| memmem::find(text.as_bytes(), sign.as_bytes()).is_none()) {
        return pieces;
    }
    let mut section = None;
    for line in lines_from(text, 0) {
        let content = line.content();
        if content.starts_with("=====") || content.contains("LIVE-") {
            // From here on each kind is named.
            break;
        }
        if line.text.starts_with("apiVersion:") {
            section = None;
        } else if starts_hunk(content) || (section.is_none() && content.starts_with("< ")) {
            section = Some(Section::NotShown);
        }
        let Some(current) = &mut section else { continue };
        let member = content.trim_start_matches(['<', '>', '+', '-', ' ']);
        match member.split_once(": ").map_or(member.trim_end_matches(':'), |(key, _)| key) {
            "data" if member.ends_with(':') => *current = Section::Data,
            "stringData" if member.ends_with(':') => *current = Section::StringData,
            "kind" | "metadata" | "spec" | "immutable" | "type" if is_top_level(line, member) => {
                *current = Section::Other
            }
            _ if starts_hunk(content) => {}
            _ => pieces.extend(value(line, member, *current)),
        }
    }
    pieces
}

/// `@@ -3,3 +3,3 @@`, or `3,4c3`.
fn starts_hunk(line: &str) -> bool {
    let is_range = |range: &str| !range.is_empty() && range.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    line.starts_with("@@ ") || line.split_once(['a', 'c', 'd']).is_some_and(|(old, new)| is_range(old) && is_range(new))
}

/// Only a sign stands before it, and in the normal form a space.
fn is_top_level(line: Line<'_>, member: &str) -> bool {
    line.content_span().end - member.len() - line.start <= "< ".len()
}

fn value(line: Line<'_>, member: &str, section: Section) -> Vec<Piece> {
    let (key, text) = match member.split_once(": ") {
        Some(entry) => entry,
        // It is a line of a longer string.
        None if section == Section::StringData => ("stringData", member),
        None => return Vec::new(),
    };
    let is_secret = match section {
        Section::StringData => !text.starts_with('|'),
        Section::Data => looks_encoded(text, true),
        Section::NotShown => key != "caBundle" && looks_encoded(text, false),
        Section::Other => false,
    };
    if !is_secret {
        return Vec::new();
    }
    let start = line.content_span().end - text.len();
    value_pieces(&Scalar::AsWritten { text, start }, key, section != Section::StringData, WithheldAs::Value)
}

/// Outside `data`, a long run that is no text is more often a digest or a name.
fn looks_encoded(value: &str, is_in_data: bool) -> bool {
    if !value.len().is_multiple_of(4) || decode(value).is_none() {
        return false;
    }
    let is_text = decode_text(value).is_some_and(|text| text.is_ascii());
    is_text || value.ends_with('=') || (is_in_data && value.len() >= SHORTEST_BINARY)
}
