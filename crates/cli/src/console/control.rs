//! Characters that a terminal would obey instead of showing them.

use std::borrow::Cow;

/// Where Unicode's pictures of the first 32 control characters start.
const CONTROL_PICTURES: u32 = 0x2400;

/// What starts an ANSI escape sequence. Numbers and an `m` after it set a colour.
const SEQUENCE_START: &str = "\u{1b}[";

/// Those that turn the direction of text count, and so do Unicode's own line breaks. Tabs and LF do not.
fn is_control(character: char) -> bool {
    match character {
        '\n' | '\t' => false,
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => character.is_control(),
    }
}

/// The text with a stand-in, such as `␛`, for each control character.
pub fn visible(text: &str) -> Cow<'_, str> {
    replace_controls(text, |character| {
        let picture = if character < ' ' { char::from_u32(CONTROL_PICTURES + u32::from(character)) } else { None };
        picture.unwrap_or(char::REPLACEMENT_CHARACTER).to_string()
    })
}

/// Escapes the control characters that JSON allows in a string.
pub(super) fn escape_in_json(json: &str) -> Cow<'_, str> {
    replace_controls(json, |character| format!("\\u{:04x}", u32::from(character)))
}

fn replace_controls(text: &str, replacement: impl Fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut replaced = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            replaced += &replacement(character);
        } else {
            replaced.push(character);
        }
    }
    Cow::Owned(replaced)
}

/// The line without the sequences that set a colour. Every other escape sequence stays, to be made visible.
pub(super) fn without_colours(line: &str) -> String {
    let mut pieces = line.split(SEQUENCE_START);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_numbers = piece.trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
        match after_numbers.strip_prefix('m') {
            Some(text) => plain += text,
            None => plain.extend([SEQUENCE_START, piece]),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(visible("\u{1b}[2J\u{9b}\u{202e}\ta\rb\n"), "␛[2J��\ta␍b\n");
    }

    #[test]
    fn only_colours_are_dropped() {
        assert_eq!(without_colours("\u{1b}[1;31merror\u{1b}[0m \u{1b}[2J"), "error \u{1b}[2J");
    }

    #[test]
    fn escaped_json_reads_back_the_same() {
        let value = "\u{1b}\u{7f}\u{9b}é";
        let json = escape_in_json(&serde_json::to_string(value).unwrap()).into_owned();
        assert_eq!(json, "\"\\u001b\\u007f\\u009bé\"");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), value);
    }
}
