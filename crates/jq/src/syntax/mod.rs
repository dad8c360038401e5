//! jq as text: parsing it as gojq does, and writing paths in it.
//!
//! jaq's lexer, parser and compiler all recurse, so what each is given is bounded first: the text (`brackets`), the
//! tokens (`grammar`), and the tree (`balance`).

mod balance;
mod brackets;
mod grammar;
mod tree;

use std::ops::Range;

use driftlens_manifest::{Step, Value};
use jaq_core::load::{
    Lexer, Parser,
    lex::{self, Token},
};

pub(crate) use self::tree::{Tree, binary, call, children, flat_levels, pipe};
use crate::Failure;

const MAX_BYTES: usize = 64 << 10;

/// How many characters of an unexpected token an error quotes.
const QUOTED_CHARACTERS: usize = 24;

/// Parses a program into a tree of bounded depth.
pub(crate) fn parse(text: &str) -> Result<Tree<'_>, Failure> {
    let tokens = lex(text)?;
    grammar::check(&tokens)?;
    let mut tree = Parser::new(&tokens).parse(Parser::term).map_err(|errors| {
        let found = errors.first().and_then(|(_, token)| *token);
        Failure::Invalid(parse_problem(text, found))
    })?;
    balance::balance(&mut tree)?;
    Ok(tree)
}

fn lex(text: &str) -> Result<Vec<Token<&str>>, Failure> {
    if text.len() > MAX_BYTES {
        return Err(Failure::Unsupported(format!("it is longer than the limit of {} KiB", MAX_BYTES >> 10)));
    }
    brackets::check(text)?;
    Lexer::new(text).lex().map_err(|errors| Failure::Invalid(lex_problem(errors.first())))
}

fn lex_problem(error: Option<&lex::Error<&str>>) -> String {
    let Some((expected, rest)) = error else { return "it cannot be parsed".into() };
    match (expected, rest.chars().next()) {
        (lex::Expect::Delim(_) | lex::Expect::Token, Some(found)) => format!("`{found}` is not expected there"),
        (lex::Expect::Escape, _) => "a backslash in a string must be doubled".into(),
        _ => format!("the {} is missing", expected.as_str()),
    }
}

/// A parenthesis that closes the whole program too soon is told as the end, since it may be that of a caller's `del(`.
fn parse_problem(text: &str, found: Option<&Token<&str>>) -> String {
    match found {
        Some(token) if token.0 != ")" || range_of(token, text).end < text.len() => {
            format!("`{}` is not expected there", token.0.chars().take(QUOTED_CHARACTERS).collect::<String>())
        }
        _ => "it ends too early".into(),
    }
}

fn range_of(Token(token, _): &Token<&str>, text: &str) -> Range<usize> {
    let start = token.as_ptr().addr() - text.as_ptr().addr();
    start..start + token.len()
}

/// The outermost tokens of an expression, such as `.spec`, `[0]`, `|`, `select` and `(…)`, as ranges of its text.
///
/// There are none if it cannot be split into tokens.
pub fn tokens(expression: &str) -> Vec<Range<usize>> {
    lex(expression).unwrap_or_default().iter().map(|token| range_of(token, expression)).collect()
}

/// Whether a key can follow a dot without quotes.
pub fn is_identifier(key: &str) -> bool {
    key.starts_with(|first: char| !first.is_ascii_digit())
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The jq for a path, such as `.metadata.labels["helm.sh/chart"]`.
pub fn path_expression(steps: &[Step]) -> String {
    let mut text = String::new();
    for step in steps {
        match step {
            Step::Key(key) if is_identifier(key) => text.extend([".", key]),
            Step::Key(key) => text += &format!("[{}]", Value::String(key.clone())),
            Step::Index(index) => text += &format!("[{index}]"),
        }
    }
    if text.starts_with('.') { text } else { format!(".{text}") }
}
