//! Built-in functions that encode and decode text, such as `@base64d`. Each gives `None` for an input that it refuses.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose},
};
use driftlens_manifest::{Value, parse_json};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{
    error::Result,
    meter,
    text::{to_json, to_text},
};

const LENIENT_BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

/// All but what RFC 3986 calls unreserved.
const URI_ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

const HTML_ESCAPES: [(char, &str); 5] =
    [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('\'', "&apos;"), ('"', "&quot;")];
const TSV_ESCAPES: [(char, &str); 4] = [('\\', "\\\\"), ('\t', "\\t"), ('\r', "\\r"), ('\n', "\\n")];

pub(super) fn from_json(input: &Value) -> Result<Option<Value>> {
    meter::charge(input.text().len() / 2)?;
    Ok(input.as_str().and_then(parse_json))
}

pub(super) fn explode(input: &Value) -> Result<Option<Value>> {
    meter::charge(input.text().len())?;
    Ok(input.as_str().map(|text| text.chars().map(|character| Value::from(character as usize)).collect()))
}

pub(super) fn implode(input: &Value) -> Result<Option<Value>> {
    meter::charge_copy(input)?;
    let Some(codes) = input.as_list() else { return Ok(None) };
    let character = |code: &Value| Some(char::from_u32(code.as_f64()? as u32).unwrap_or(char::REPLACEMENT_CHARACTER));
    Ok(codes.iter().map(character).collect::<Option<String>>().map(Value::from))
}

/// `@name`.
pub(super) fn format(input: &Value, name: &str) -> Result<Option<Value>> {
    let text = if name == "json" { to_json(input)? } else { to_text(input)? };
    meter::charge(text.len() / 8)?;
    let formatted = match name {
        "text" | "json" => return Ok(Some(Value::String(text))),
        "base64" => Some(general_purpose::STANDARD.encode(&*text)),
        "base64d" => base64_decoded(&text),
        "uri" => Some(utf8_percent_encode(&text, URI_ESCAPED).to_string()),
        "urid" => percent_decoded(&text),
        "html" => Some(escaped(&text, &HTML_ESCAPES)),
        "csv" => {
            input.as_list().and_then(|items| row(items, ",", "", |text| format!("\"{}\"", text.replace('"', "\"\""))))
        }
        "tsv" => input.as_list().and_then(|items| row(items, "\t", "", |text| escaped(text, &TSV_ESCAPES))),
        "sh" => {
            let words = input.as_list().unwrap_or(std::slice::from_ref(input));
            row(words, " ", "null", |text| format!("'{}'", text.replace('\'', "'\\''")))
        }
        _ => None,
    };
    meter::charge_bytes(formatted.as_ref().map_or(0, String::len))?;
    Ok(formatted.map(Value::from))
}

/// gojq reads up to the first `=`, and needs no padding.
fn base64_decoded(text: &str) -> Option<String> {
    let digits = text.split('=').next()?.replace(['\n', '\r'], "");
    Some(String::from_utf8_lossy(&LENIENT_BASE64.decode(digits).ok()?).into())
}

/// gojq refuses a `%` without two hexadecimal digits, which the library would keep.
fn percent_decoded(text: &str) -> Option<String> {
    let starts_with_code = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    text.split('%').skip(1).all(starts_with_code).then(|| percent_decode_str(text).decode_utf8_lossy().into())
}

fn escaped(text: &str, escapes: &[(char, &str)]) -> String {
    escapes.iter().fold(text.into(), |text, (character, escape)| text.replace(*character, escape))
}

/// Scalars in a row, with each string quoted.
fn row(items: &[Value], separator: &str, null: &str, quote: fn(&str) -> String) -> Option<String> {
    let field = |item: &Value| match item {
        Value::Null => Some(null.into()),
        Value::String(text) => Some(quote(text)),
        Value::List(_) | Value::Map(_) => None,
        other => Some(other.to_string()),
    };
    Some(items.iter().map(field).collect::<Option<Vec<_>>>()?.join(separator))
}
