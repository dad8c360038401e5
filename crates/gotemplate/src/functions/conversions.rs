//! Any value to text, and encodings of text.

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Value, parse_json, to_json};
use sha2::{Digest, Sha256};

use super::call::{Builtin, Call, CallError, Outcome, check_length};
use crate::{format, with_floats};

pub(super) const FUNCTIONS: &[Builtin] = &[
    ("print", |call| Ok(format::print(call.arguments).into())),
    ("printf", printf),
    ("toString", |call| Ok(format::display(call.value()?).into())),
    ("cat", |call| Ok(texts(call.arguments).join(" ").into())),
    ("join", join),
    ("quote", |call| each_quoted(call, format::quoted)),
    ("squote", |call| each_quoted(call, |text| Some(format!("'{text}'")))),
    ("toJson mustToJson", |call| Ok(to_json(&super::lists::for_json(call.value()?)).into())),
    ("toRawJson", |call| Ok(super::lists::for_json(call.value()?).to_string().into())),
    ("fromJson mustFromJson", from_json),
    ("b64enc", |call| Ok(BASE64_STANDARD.encode(call.string()?).into())),
    ("b64dec", base64_decoded),
    ("sha256sum", |call| Ok(format!("{:x}", Sha256::digest(call.string()?)).into())),
];

/// Each value as it prints. sprig leaves out `nil`.
pub(super) fn texts(values: &[Value]) -> Vec<String> {
    values.iter().filter(|value| !value.is_null()).map(format::display).collect()
}

fn printf(call: &mut Call) -> Outcome {
    let [Value::String(pattern), values @ ..] = call.arguments else { return Err(CallError::Arguments) };
    format::printf(pattern, values).map(Value::from).ok_or(CallError::Unsupported)
}

fn join(call: &mut Call) -> Outcome {
    let [Value::String(separator), value] = call.arguments else { return Err(CallError::Arguments) };
    let texts = texts(value.as_list().unwrap_or(std::slice::from_ref(value)));
    check_length(0, texts.len().saturating_sub(1), separator.len())?;
    Ok(texts.join(separator).into())
}

fn each_quoted(call: &Call, quote: fn(&str) -> Option<String>) -> Outcome {
    let quoted: Option<Vec<_>> = texts(call.arguments).iter().map(|text| quote(text)).collect();
    Ok(quoted.ok_or(CallError::Unsupported)?.join(" ").into())
}

fn from_json(call: &mut Call) -> Outcome {
    let text = call.string()?;
    call.pay(text.len() / 2)?;
    parse_json(text).map(|value| with_floats(&value)).ok_or(CallError::Unsupported)
}

/// sprig gives Go's error message for what is not base64, and Go's strings can hold any bytes.
fn base64_decoded(call: &mut Call) -> Outcome {
    let bytes = BASE64_STANDARD.decode(call.string()?).map_err(|_| CallError::Unsupported)?;
    String::from_utf8(bytes).map(Value::from).map_err(|_| CallError::Unsupported)
}
