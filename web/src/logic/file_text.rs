//! Refuses a file whose bytes were not all characters, as the command line does.

/// A file that is not text.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line} is not UTF-8 text. Save the file as UTF-8")]
pub struct DamagedText {
    /// The first line with bytes that are no character.
    pub line: usize,
}

/// Looks for the mark that the browser puts in the place of such bytes.
pub fn check(text: &str) -> Result<(), DamagedText> {
    match text.split_once(char::REPLACEMENT_CHARACTER) {
        Some((before, _)) => Err(DamagedText { line: before.matches('\n').count() + 1 }),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_text_names_its_line() {
        assert_eq!(check("a: 1\nb: café\n"), Ok(()));
        assert_eq!(check("a: 1\nb: caf\u{fffd}\n"), Err(DamagedText { line: 2 }));
    }
}
