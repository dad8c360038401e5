//! JSON documents. Kubernetes tries JSON before YAML, and the two differ over tabs, surrogate pairs and several
//! objects in a row. serde_json judges the syntax; the walk here only finds each token's place.

use std::rc::Rc;

use serde::de::IgnoredAny;

use super::{
    builder::{Builder, Collection, Lead},
    error::{Budget, Cause, Failure},
};
use crate::{
    json::parse_json,
    layout::quoted_end,
    node::{Node, Style},
    scalar,
    source::{Source, Span},
    value::Value,
};

/// Whether a text is JSON values, one after the other. Skipping a value takes no stack, however deep it is.
pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
        && serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>().all(|value| value.is_ok())
}

/// Reads a part that [`is_json`].
pub(super) fn read(source: &Rc<Source>, part: Span) -> Result<Vec<Node>, Failure> {
    let text = &source.text()[..part.end];
    let mut budget = Budget::default();
    let mut builder = Builder::new(&mut budget);
    let mut documents = Vec::new();
    let mut done = part.start;
    while let Some(token) = next_token(text, done) {
        done = token.end;
        let at = token.start;
        add(&mut builder, &text[token.clone()], token).map_err(|cause| Failure { cause, at })?;
        if builder.innermost_style().is_none() {
            documents.extend(builder.finish(source));
        }
    }
    Ok(documents)
}

fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',' | b':')
}

/// The next bracket or scalar.
fn next_token(text: &str, from: usize) -> Option<Span> {
    let bytes = text.as_bytes();
    let start = from + bytes[from..].iter().position(|byte| !is_gap(*byte))?;
    let end = match bytes[start] {
        b'{' | b'[' | b'}' | b']' => start + 1,
        b'"' => quoted_end(text, start),
        _ => start + bytes[start..].iter().take_while(|byte| !is_gap(**byte) && !b"{[}]\"".contains(byte)).count(),
    };
    Some(start..end)
}

fn add(builder: &mut Builder<'_>, token: &str, span: Span) -> Result<(), Cause> {
    match token.as_bytes()[0] {
        b'{' => builder.open(Collection::Map, span.start, Style::Flow).map(drop),
        b'[' => builder.open(Collection::List, span.start, Style::Flow).map(drop),
        b'}' | b']' => builder.close(span.end),
        b'"' => add_string(builder, token, span),
        _ => builder.scalar(scalar::resolve(token).ok_or(Cause::NotFinite)?, span, Style::Plain).map(drop),
    }
}

fn add_string(builder: &mut Builder<'_>, quoted: &str, span: Span) -> Result<(), Cause> {
    let Some(Value::String(text)) = parse_json(quoted) else {
        return Err(Cause::Syntax("the string has half of a surrogate pair".into()));
    };
    if builder.wants_key() {
        builder.lead(Lead::Key(text, span));
    } else {
        builder.scalar(Value::String(text), span, Style::DoubleQuoted)?;
    }
    Ok(())
}
