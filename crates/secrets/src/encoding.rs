//! Base64 as Kubernetes reads it, and the shape of a stand-in.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::PAD},
};

/// Go accepts spare bits in the last character.
const BASE64: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));

/// What every stand-in starts with. A number follows.
pub(crate) const STAND_IN: &str = "redacted-";

/// Joins the parts of a longer stand-in, and ends it.
pub(crate) const JOINT: &str = "_";

pub(crate) fn encode(plain: impl AsRef<[u8]>) -> String {
    BASE64.encode(plain)
}

/// Line breaks are skipped, as in Go.
pub(crate) fn decode(encoded: &str) -> Option<Vec<u8>> {
    BASE64.decode(encoded.replace(['\n', '\r'], "")).ok()
}

/// The text that this base64 stands for, unless that is binary.
pub(crate) fn decode_text(encoded: &str) -> Option<String> {
    let text = String::from_utf8(decode(encoded)?).ok()?;
    let is_binary = text.contains(|character: char| character.is_control() && !character.is_whitespace());
    if is_binary { None } else { Some(text) }
}

/// Whether an earlier redaction wrote this line.
pub(crate) fn is_stand_in(line: &str) -> bool {
    let Some(numbered) = line.strip_prefix(STAND_IN) else { return false };
    let rest = numbered.trim_start_matches(|character: char| character.is_ascii_digit());
    rest.len() < numbered.len() && (rest.is_empty() || (rest.starts_with(JOINT) && rest.ends_with(JOINT)))
}

/// The numbers of the stand-ins in a text, as they are written.
pub(crate) fn stand_in_numbers(text: &str) -> impl Iterator<Item = &str> {
    memchr::memmem::find_iter(text.as_bytes(), STAND_IN).map(|at| {
        let rest = &text[at + STAND_IN.len()..];
        &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()]
    })
}
