//! jq as text: parsing it as gojq does, and writing paths in it.

use std::{fmt::Write, ops::Range};

use driftlens_manifest::{Step, Value};
use jaq_core::load::{
    Lexer, Parser,
    lex::{self, StrPart, Tok, Token},
    parse::Term,
};

use super::Failure;

/// How the error for `.[]` on a scalar starts.
pub(crate) const CANNOT_ITERATE: &str = "cannot iterate over";
/// How the error for an index of the wrong type starts.
pub(crate) const CANNOT_LOOK_UP: &str = "cannot look up";
/// How the error for a computed value in the place of a path ends.
pub(crate) const NOT_A_PATH: &str = "a computed value, not a place in the resource";

/// The parser and the compiler recurse over brackets and over chains of operators.
const MAX_NESTING: usize = 48;
const MAX_TOKENS: usize = 1000;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// Parses a program.
pub(super) fn parse(text: &str) -> Result<Term<&str>, Failure> {
    check_nesting(text)?;
    let invalid = Failure::Invalid;
    // jaq skips any white space, gojq only that of ASCII.
    let strict = text.replace(|character: char| character.is_whitespace() && !character.is_ascii(), "\u{fffd}");
    let tokens = Lexer::new(text).lex().map_err(|errors| invalid(lex_problem(errors.first())))?;
    if strict != text && Lexer::new(&strict).lex().is_err() {
        return Err(invalid("it has a no-break space where a plain one must be".into()));
    }
    check_tokens(&tokens, &mut 0)?;
    Parser::new(&tokens).parse(Parser::term).map_err(|errors| {
        let found = errors.first().and_then(|(_, token)| *token).map(|token| token.0);
        let is_last = |found: &&str| *found == ")" && found.as_ptr() == text.as_bytes()[text.len() - 1..].as_ptr();
        invalid(match found.filter(|found| !is_last(found)) {
            Some(found) => format!("`{}` is not expected there", found.chars().take(24).collect::<String>()),
            None => "it ends too early".into(),
        })
    })
}

fn lex_problem(error: Option<&lex::Error<&str>>) -> String {
    match error.map(|(expected, rest)| (expected, rest.chars().next())) {
        Some((lex::Expect::Delim(_) | lex::Expect::Token, Some(found))) => format!("`{found}` is not expected there"),
        Some((lex::Expect::Escape, _)) => "a backslash in a string must be doubled".into(),
        Some((expected, _)) => format!("the {} is missing", expected.as_str()),
        None => "it cannot be parsed".into(),
    }
}

fn check_nesting(text: &str) -> Result<(), Failure> {
    let depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(b"([{".contains(&byte))).saturating_sub(usize::from(b")]}".contains(&byte)));
        Some(*depth)
    });
    match depths.max() {
        Some(depth) if depth > MAX_NESTING => {
            Err(Failure::Unsupported(format!("it nests more than {MAX_NESTING} brackets")))
        }
        _ => Ok(()),
    }
}

/// Finds what jaq's grammar and gojq's do not share.
fn check_tokens(tokens: &[Token<&str>], count: &mut usize) -> Result<(), Failure> {
    let unsupported = |what: &str| Err(Failure::Unsupported(format!("it uses {what}, which Driftlens does not run")));
    let mut is_comparing = false;
    for (at, Token(text, kind)) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        let next = tokens.get(at + 1).filter(|next| next.0.as_ptr() == text.as_bytes().as_ptr_range().end);
        let starts_term = before.is_none_or(is_operator);
        match (*text, next) {
            ("?", Some(Token("//", _))) if at >= 2 && tokens[at - 2].0 == "as" => return unsupported("`?//`"),
            ("?", Some(Token("//", _))) => return Err(Failure::Invalid("`?//` needs a space after the `?`".into())),
            (".", Some(Token(_, Tok::Num))) if starts_term => return unsupported("a number that starts with a dot"),
            ("+", _) if starts_term && before.is_some() => return unsupported("a plus sign before a value"),
            _ if COMPARISONS.contains(text) && std::mem::replace(&mut is_comparing, true) => {
                return Err(Failure::Invalid(format!("`{text}` cannot follow another comparison")));
            }
            ("+" | "-" | "*" | "/" | "%", _) => {}
            _ => is_comparing &= COMPARISONS.contains(text) || !is_operator(&tokens[at]),
        }
        *count += 1;
        if *count > MAX_TOKENS {
            return Err(Failure::Unsupported(format!("it is longer than the limit of {} tokens", MAX_TOKENS)));
        }
        match kind {
            Tok::Block(inner) => check_tokens(inner, count)?,
            Tok::Str(parts) => {
                for part in parts {
                    if let StrPart::Term(inner) = part {
                        check_tokens(std::slice::from_ref(inner), count)?;
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn is_operator(Token(text, kind): &Token<&str>) -> bool {
    match kind {
        Tok::Sym => !text.starts_with(['.', '?']),
        Tok::Word => matches!(*text, "and" | "or" | "if" | "then" | "elif" | "else" | "as" | "catch"),
        _ => false,
    }
}

/// The outermost tokens of an expression, such as `.spec`, `[0]`, `|`, `select` and `(…)`, as ranges of its text.
pub fn tokens(expression: &str) -> Vec<Range<usize>> {
    let tokens = check_nesting(expression).ok().and_then(|()| Lexer::new(expression).lex().ok()).unwrap_or_default();
    let range = |Token(text, _): &Token<&str>| {
        let start = text.as_ptr() as usize - expression.as_ptr() as usize;
        start..start + text.len()
    };
    tokens.iter().map(range).collect()
}

/// Whether a key can follow a dot without quotes.
pub fn is_identifier(key: &str) -> bool {
    key.starts_with(|first: char| !first.is_ascii_digit()) && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The jq for a path, such as `.metadata.labels["helm.sh/chart"]`.
pub fn path_expression(steps: &[Step]) -> String {
    let mut text = String::new();
    for step in steps {
        // Writing to a string cannot fail.
        let _ = match step {
            Step::Key(key) if is_identifier(key) => write!(text, ".{key}"),
            Step::Key(key) => write!(text, "[{}]", Value::String(key.clone())),
            Step::Index(index) => write!(text, "[{index}]"),
        };
    }
    if text.starts_with('.') { text } else { format!(".{text}") }
}
