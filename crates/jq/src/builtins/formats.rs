//! Built-in functions that encode and decode text, such as `@base64d`.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose},
};
use driftlens_manifest::Value;

use super::{Outcome, to_text};
use crate::meter;

const LENIENT_BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

pub(super) fn explode(input: &Value) -> Outcome {
    meter::charge(input.text().len())?;
    Ok(input.as_str().map(|text| text.chars().map(|character| Value::from(character as usize)).collect()))
}

pub(super) fn implode(input: &Value) -> Option<Value> {
    let character = |code: &Value| Some(char::from_u32(code.as_f64()? as u32).unwrap_or(char::REPLACEMENT_CHARACTER));
    input.as_list()?.iter().map(character).collect::<Option<String>>().map(Value::from)
}

pub(super) fn format(input: &Value, name: &str) -> Option<Value> {
    let text = to_text(input);
    let formatted = match name {
        "text" => text.to_string(),
        "json" => input.to_string(),
        "base64" => general_purpose::STANDARD.encode(&*text),
        "base64d" => {
            let digits = text.split('=').next()?.replace(['\n', '\r'], "");
            String::from_utf8_lossy(&LENIENT_BASE64.decode(digits).ok()?).into()
        }
        "uri" => text.bytes().map(percent_encoded).collect(),
        "urid" => percent_decoded(&text)?,
        "html" => replaced(&text, &[('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('\'', "&apos;"), ('"', "&quot;")]),
        "csv" => fields(input.as_list()?, ",", "", |text| format!("\"{}\"", text.replace('"', "\"\"")))?,
        "tsv" => fields(input.as_list()?, "\t", "", |text| {
            replaced(text, &[('\\', "\\\\"), ('\t', "\\t"), ('\r', "\\r"), ('\n', "\\n")])
        })?,
        "sh" => {
            let words = input.as_list().unwrap_or(std::slice::from_ref(input));
            fields(words, " ", "null", |text| format!("'{}'", text.replace('\'', "'\\''")))?
        }
        _ => return None,
    };
    Some(formatted.into())
}

fn replaced(text: &str, escapes: &[(char, &str)]) -> String {
    escapes.iter().fold(text.into(), |text, (character, escape)| text.replace(*character, escape))
}

fn fields(items: &[Value], separator: &str, null: &str, quote: fn(&str) -> String) -> Option<String> {
    let field = |item: &Value| match item {
        Value::Null => Some(null.into()),
        Value::String(text) => Some(quote(text)),
        other => other.is_scalar().then(|| other.to_string()),
    };
    Some(items.iter().map(field).collect::<Option<Vec<_>>>()?.join(separator))
}

fn percent_encoded(byte: u8) -> String {
    if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) {
        char::from(byte).into()
    } else {
        format!("%{byte:02X}")
    }
}

fn percent_decoded(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Some(String::from_utf8_lossy(&bytes).into())
}
