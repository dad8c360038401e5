//! What a scalar means under the YAML 1.1 rules of Kubernetes' parser.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::value::{Text, Value, intern};

/// The value of an unquoted scalar.
pub(crate) fn unquoted(text: &str) -> Value {
    resolve(text).unwrap_or_else(|| Value::String(intern(text)))
}

/// The value of an unquoted scalar, unless it is a string.
pub(crate) fn resolve(text: &str) -> Option<Value> {
    // Of the words that start with a letter, none that means something has more than five.
    if matches!(text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', _, _, _, _, _, ..]) {
        return None;
    }
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Value::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Value::Bool(false),
        ".nan" | ".NaN" | ".NAN" => Value::Float(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Value::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Value::Float(f64::NEG_INFINITY),
        _ if text.starts_with('.') => float(text)?,
        _ if text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-')) => {
            let digits = text.replace('_', "");
            integer(&digits).or_else(|| float(&digits))?
        }
        _ => return None,
    })
}

fn integer(text: &str) -> Option<Value> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let size = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let number = if text.starts_with('-') { -size } else { size };
    Some(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
}

/// A number too large for a double stays a string, which is what saves most Git hashes of the form `123e4567`.
fn float(text: &str) -> Option<Value> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::number)
}

/// The value of a scalar with one of YAML's own tags, such as `!!str`, unless it does not fit that tag.
pub(crate) fn tagged(text: &str, tag: &str) -> Option<Value> {
    match (tag, resolve(text)) {
        ("null", Some(value @ Value::Null))
        | ("bool", Some(value @ Value::Bool(_)))
        | ("int", Some(value @ Value::Int(_)))
        | ("float", Some(value @ (Value::Int(_) | Value::Float(_)))) => Some(value),
        ("null" | "bool" | "int" | "float", _) => None,
        ("binary", _) => {
            let bytes = BASE64_STANDARD.decode(text.replace(['\n', '\r'], "")).ok();
            bytes.map(|bytes| String::from_utf8_lossy(&bytes).as_ref().into())
        }
        _ => Some(text.into()),
    }
}

/// A scalar as a key. JSON has only string keys, so `on` becomes `true` and `8080` becomes `"8080"`.
pub(crate) fn key_text(key: &Value) -> Option<Text> {
    match key {
        Value::String(text) => Some(text.clone()),
        Value::Bool(flag) => Some(flag.to_string().into()),
        Value::Int(number) => Some(number.to_string().into()),
        Value::Float(number) => Some((*number as f32).to_string().into()),
        _ => None,
    }
}
