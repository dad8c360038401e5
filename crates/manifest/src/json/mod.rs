//! Values to and from JSON text, as Go's `encoding/json` writes and reads it.

mod parse;

use std::fmt::{self, Write};

pub(crate) use self::parse::is_json_stream;
pub use self::parse::parse_json;
use crate::Value;

/// The value as Go marshals it, byte for byte: compact, keys sorted, and `<`, `>` and `&` escaped.
pub fn to_json(value: &Value) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = write_json(&mut text, value, true);
    text
}

/// Compact JSON, with no more escapes than JSON needs.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(f, self, false)
    }
}

fn write_json(out: &mut dyn Write, value: &Value, html_safe: bool) -> fmt::Result {
    match value {
        Value::Null => out.write_str("null"),
        Value::Bool(flag) => write!(out, "{flag}"),
        Value::Int(number) => write!(out, "{number}"),
        Value::Float(number) => write_float(out, *number),
        Value::String(text) => write_string(out, text, html_safe),
        Value::List(items) => {
            out.write_char('[')?;
            for (at, item) in items.iter().enumerate() {
                out.write_str(if at == 0 { "" } else { "," })?;
                write_json(out, item, html_safe)?;
            }
            out.write_char(']')
        }
        Value::Map(_) => {
            out.write_char('{')?;
            for (at, (key, member)) in value.entries().iter().enumerate() {
                out.write_str(if at == 0 { "" } else { "," })?;
                write_string(out, key, html_safe)?;
                out.write_char(':')?;
                write_json(out, member, html_safe)?;
            }
            out.write_char('}')
        }
    }
}

fn write_float(out: &mut dyn Write, number: f64) -> fmt::Result {
    let number = number.clamp(f64::MIN, f64::MAX);
    match number.abs() {
        size if size.is_nan() => out.write_str("null"),
        size if size >= 1e21 => out.write_str(&format!("{number:e}").replace('e', "e+")),
        size if size < 1e-6 && size > 0.0 => write!(out, "{number:e}"),
        _ => write!(out, "{number}"),
    }
}

fn write_string(out: &mut dyn Write, text: &str, html_safe: bool) -> fmt::Result {
    out.write_char('"')?;
    let mut done = 0;
    for (at, character) in text.char_indices() {
        let short = match character {
            '"' | '\\' => Some(character),
            '\n' => Some('n'),
            '\r' => Some('r'),
            '\t' => Some('t'),
            '\u{8}' => Some('b'),
            '\u{c}' => Some('f'),
            '\0'..='\u{1f}' => None,
            '<' | '>' | '&' | '\u{2028}' | '\u{2029}' if html_safe => None,
            _ => continue,
        };
        out.write_str(&text[done..at])?;
        match short {
            Some(letter) => write!(out, "\\{letter}")?,
            None => write!(out, "\\u{:04x}", u32::from(character))?,
        }
        done = at + character.len_utf8();
    }
    out.write_str(&text[done..])?;
    out.write_char('"')
}

impl From<&serde_json::Value> for Value {
    fn from(json: &serde_json::Value) -> Self {
        match json {
            serde_json::Value::Null => Self::Null,
            serde_json::Value::Bool(flag) => Self::Bool(*flag),
            serde_json::Value::Number(number) => {
                number.as_i64().map_or_else(|| Self::number(number.as_f64().unwrap_or_default()), Self::Int)
            }
            serde_json::Value::String(text) => text.as_str().into(),
            serde_json::Value::Array(items) => items.iter().map(Self::from).collect(),
            serde_json::Value::Object(map) => map.iter().map(|(key, value)| (key.as_str(), value.into())).collect(),
        }
    }
}

impl From<&Value> for serde_json::Value {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::String(text) => (**text).into(),
            Value::List(items) => items.iter().map(Self::from).collect(),
            Value::Map(_) => {
                value.entries().iter().map(|(key, member)| (key.to_string(), Self::from(member))).collect()
            }
        }
    }
}
