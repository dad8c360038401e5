//! JSON documents. Kubernetes tries JSON before YAML, and the two differ over tabs, surrogate pairs and several
//! objects in a row. [`crate::json`] judges the syntax; the walk here only finds each token's place.

use std::rc::Rc;

use super::{
    Cause, Failure,
    builder::{Builder, Lead},
    scalar,
};
use crate::{Node, Source, Span, Style, Value, json::is_json_stream, parse_json};

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) && is_json_stream(text)
}

/// Reads a part that [`is_json`].
pub(super) fn read(source: &Rc<Source>, part: Span) -> Result<Vec<Node>, Failure> {
    let text = &source.text()[..part.end];
    let (mut documents, mut builder, mut at) = (Vec::new(), Builder::default(), part.start);
    while let Some(byte) = text.as_bytes().get(at) {
        let mut end = at + 1;
        let step = match byte {
            b' ' | b'\t' | b'\n' | b'\r' | b',' | b':' => {
                at = end;
                continue;
            }
            b'{' | b'[' => builder.open(*byte == b'{', at, Style::Flow).map(drop),
            b'}' | b']' => builder.close(end, &mut 0),
            b'"' => {
                end = super::yaml::quoted_end(text, at);
                string(&mut builder, &text[at..end], at..end)
            }
            _ => {
                end = text[at..]
                    .find([' ', '\t', '\n', '\r', ',', '}', ']', '{', '[', '"'])
                    .map_or(text.len(), |n| at + n);
                let value = scalar::resolve(&text[at..end]).ok_or(Cause::NotFinite);
                value.and_then(|value| builder.scalar(value, at..end, Style::Plain)).map(drop)
            }
        };
        step.map_err(|cause| (cause, at))?;
        if builder.innermost_style().is_none() {
            documents.extend(std::mem::take(&mut builder).finish(source));
        }
        at = end;
    }
    Ok(documents)
}

fn string(builder: &mut Builder, quoted: &str, span: Span) -> Result<(), Cause> {
    let Some(Value::String(text)) = parse_json(quoted) else {
        return Err(Cause::Syntax("the string has half of a surrogate pair".into()));
    };
    if builder.wants_key() {
        builder.lead(Lead::Key(text, span));
        return Ok(());
    }
    builder.scalar(Value::String(text), span, Style::DoubleQuoted).map(drop)
}
