//! Values to text, and text to numbers.

use driftlens_manifest::{Text, Value};

use crate::meter::{self, Stopped};

/// What `tojson` gives.
pub(crate) fn to_json(value: &Value) -> Result<Text, Stopped> {
    meter::charge((value.weight() as usize).saturating_mul(2))?;
    let json = value.to_string();
    meter::charge_bytes(json.len())?;
    Ok(json.into())
}

/// What `tostring` gives.
pub(crate) fn to_text(value: &Value) -> Result<Text, Stopped> {
    if let Value::String(text) = value { Ok(text.clone()) } else { to_json(value) }
}

/// A decimal number. Rust would also read `inf` and `nan`.
pub(crate) fn parse_number(text: &str) -> Option<Value> {
    if !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)) {
        return None;
    }
    text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::number)).ok()
}
