//! Bounds the nesting of brackets before the lexer recurses over them.
//!
//! It must see strings and comments where the lexer does. After a stray character the lexer goes on in a way of its
//! own, so those are refused here.

use std::str::Chars;

use super::tree::{MAX_NESTING, too_deep};
use crate::Failure;

const PUNCTUATION: &str = "_$@|=!<>+-*/%.:;,?";

pub(super) fn check(text: &str) -> Result<(), Failure> {
    // What closes each open bracket, string and interpolation.
    let mut closers = Vec::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if closers.last() == Some(&character) {
            closers.pop();
        } else if closers.last() == Some(&'"') {
            if character == '\\' && characters.next() == Some('(') {
                closers.push(')');
            }
        } else {
            match character {
                '(' => closers.push(')'),
                '[' => closers.push(']'),
                '{' => closers.push('}'),
                '"' => closers.push('"'),
                '#' => skip_comment(&mut characters),
                other => check_character(other)?,
            }
        }
        if closers.len() > MAX_NESTING {
            return Err(too_deep());
        }
    }
    Ok(())
}

/// A comment goes on past a line that ends in an odd number of backslashes.
fn skip_comment(characters: &mut Chars<'_>) {
    loop {
        let (line, rest) = characters.as_str().split_once('\n').unwrap_or_default();
        *characters = rest.chars();
        let line = line.strip_suffix('\r').unwrap_or(line);
        let backslashes = line.len() - line.trim_end_matches('\\').len();
        if backslashes % 2 == 0 {
            return;
        }
    }
}

fn check_character(character: char) -> Result<(), Failure> {
    // jaq skips any white space, gojq only that of ASCII.
    if character.is_whitespace() && !character.is_ascii() {
        return Err(Failure::Invalid("it has a no-break space where a plain one must be".into()));
    }
    if character.is_ascii_alphanumeric() || character.is_whitespace() || PUNCTUATION.contains(character) {
        return Ok(());
    }
    Err(Failure::Invalid(format!("`{character}` is not expected there")))
}
