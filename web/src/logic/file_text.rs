//! Turns a file's bytes into text, as the command line does.

/// A file that is not text.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line} is not UTF-8 text. Save the file as UTF-8")]
pub struct DamagedText {
    /// The first line with bytes that are no character.
    pub line: usize,
}

/// UTF-8, or UTF-16 that starts with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, DamagedText> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(DamagedText { line: before.matches('\n').count() + 1 });
    }
    Ok(text.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_chooses_the_encoding_and_is_dropped() {
        for bytes in [&b"a"[..], b"\xef\xbb\xbfa", b"\xff\xfea\0", b"\xfe\xff\0a"] {
            assert_eq!(decode(bytes).unwrap(), "a");
        }
    }

    #[test]
    fn damaged_text_names_its_line() {
        assert_eq!(decode(b"a: 1\nb: caf\xe9\n"), Err(DamagedText { line: 2 }));
    }
}
