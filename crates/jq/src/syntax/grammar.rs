//! Checks the tokens before they are parsed: for what jaq's grammar and gojq's do not share, and against the limits.

use jaq_core::load::lex::{StrPart, Tok, Token};

use super::tree::{MAX_NESTING, too_deep};
use crate::Failure;

/// The parser recurses along a chain of operators.
const MAX_TOKENS: usize = 1000;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];

/// The keywords at which the parser goes one level down.
const NESTING_KEYWORDS: [&str; 7] = ["if", "try", "def", "label", "reduce", "foreach", "as"];

pub(super) fn check(tokens: &[Token<&str>]) -> Result<(), Failure> {
    check_block(tokens, 0, &mut 0)
}

/// Checks the tokens between one pair of brackets, and the blocks among them.
fn check_block(tokens: &[Token<&str>], mut depth: usize, count: &mut usize) -> Result<(), Failure> {
    *count += tokens.len();
    if *count > MAX_TOKENS {
        return Err(Failure::Unsupported(format!("it is longer than the limit of {MAX_TOKENS} tokens")));
    }
    check_comparisons(tokens)?;
    for (at, token) in tokens.iter().enumerate() {
        check_spelling(tokens, at)?;
        // Where a keyword's term ends takes a parser to tell, so it counts to the end of the block.
        if NESTING_KEYWORDS.contains(&token.0) || (token.0 == "-" && starts_term(tokens, at)) {
            depth += 1;
        }
        if depth > MAX_NESTING {
            return Err(too_deep());
        }
        for block in inner_blocks(token) {
            check_block(block, depth + 1, count)?;
        }
    }
    Ok(())
}

fn inner_blocks<'t, 'a>(Token(_, kind): &'t Token<&'a str>) -> Vec<&'t [Token<&'a str>]> {
    let interpolated = |part: &'t StrPart<_, _>| match part {
        StrPart::Term(Token(_, Tok::Block(inner))) => Some(&inner[..]),
        _ => None,
    };
    match kind {
        Tok::Block(inner) => vec![inner],
        Tok::Str(parts) => parts.iter().filter_map(interpolated).collect(),
        _ => Vec::new(),
    }
}

/// gojq refuses `a == b == c`.
fn check_comparisons(tokens: &[Token<&str>]) -> Result<(), Failure> {
    let mut is_comparing = false;
    for token in tokens {
        if COMPARISONS.contains(&token.0) {
            if is_comparing {
                return Err(Failure::Invalid(format!("`{}` cannot follow another comparison", token.0)));
            }
            is_comparing = true;
        } else if is_operator(token) && !ARITHMETIC.contains(&token.0) {
            is_comparing = false;
        }
    }
    Ok(())
}

/// Finds what gojq reads as one token or one term, and jaq does not.
fn check_spelling(tokens: &[Token<&str>], at: usize) -> Result<(), Failure> {
    let text = tokens[at].0;
    let touching = tokens.get(at + 1).filter(|next| next.0.as_ptr() == text.as_bytes().as_ptr_range().end);
    match (text, touching) {
        ("?", Some(Token("//", _))) if at >= 2 && tokens[at - 2].0 == "as" => Err(Failure::not_run("`?//`")),
        ("?", Some(Token("//", _))) => Err(Failure::Invalid("`?//` needs a space after the `?`".into())),
        (".", Some(Token(_, Tok::Num))) if starts_term(tokens, at) => {
            Err(Failure::not_run("a number that starts with a dot"))
        }
        ("+", _) if at > 0 && starts_term(tokens, at) => Err(Failure::not_run("a plus sign before a value")),
        _ => Ok(()),
    }
}

fn starts_term(tokens: &[Token<&str>], at: usize) -> bool {
    tokens[..at].last().is_none_or(is_operator)
}

fn is_operator(Token(text, kind): &Token<&str>) -> bool {
    match kind {
        Tok::Sym => !text.starts_with(['.', '?']),
        Tok::Word => matches!(*text, "and" | "or" | "if" | "then" | "elif" | "else" | "as" | "catch"),
        _ => false,
    }
}
