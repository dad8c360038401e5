//! Single characters: reading one as Go writes it, and writing one so that the regex crate takes it literally.

use crate::Error;

/// Takes the next character off `rest`.
pub(crate) fn take(rest: &mut &str) -> Option<char> {
    let mut characters = rest.chars();
    let first = characters.next()?;
    *rest = characters.as_str();
    Some(first)
}

/// Takes `prefix` off `rest`, if it starts so.
pub(crate) fn eat(rest: &mut &str, prefix: &str) -> bool {
    let Some(after) = rest.strip_prefix(prefix) else { return false };
    *rest = after;
    true
}

/// Takes one character, which may be written as an escape.
pub(crate) fn character(rest: &mut &str) -> Result<char, Error> {
    if !eat(rest, "\\") {
        return take(rest).ok_or(Error::Invalid);
    }
    if rest.starts_with(|first: char| first.is_digit(8)) {
        return octal(rest);
    }
    match take(rest).ok_or(Error::Invalid)? {
        'a' => Ok('\x07'),
        'f' => Ok('\x0c'),
        'n' => Ok('\n'),
        'r' => Ok('\r'),
        't' => Ok('\t'),
        'v' => Ok('\x0b'),
        'x' => hexadecimal(rest),
        other if other.is_ascii() && !other.is_ascii_alphanumeric() => Ok(other),
        _ => Err(Error::Invalid),
    }
}

fn octal(rest: &mut &str) -> Result<char, Error> {
    let length = rest.chars().take(3).take_while(|digit| digit.is_digit(8)).count();
    let (digits, after) = rest.split_at(length);
    // `\1` would be a back-reference.
    if length == 1 && digits != "0" {
        return Err(Error::Invalid);
    }
    *rest = after;
    numbered(digits, 8)
}

fn hexadecimal(rest: &mut &str) -> Result<char, Error> {
    let split = if eat(rest, "{") { rest.split_once('}') } else { rest.split_at_checked(2) };
    let (digits, after) = split.ok_or(Error::Invalid)?;
    *rest = after;
    numbered(digits, 16)
}

fn numbered(digits: &str, base: u32) -> Result<char, Error> {
    match u32::from_str_radix(digits, base) {
        // Go takes half of a surrogate pair too.
        Ok(code) if code <= char::MAX.into() && !digits.starts_with('+') => {
            char::from_u32(code).ok_or(Error::Unsupported)
        }
        _ => Err(Error::Invalid),
    }
}

/// The character in the syntax of the regex crate, inside a class or outside.
pub(crate) fn literal(character: char) -> String {
    regex::escape(character.encode_utf8(&mut [0; 4]))
}
