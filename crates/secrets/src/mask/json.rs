//! Masks JSON.

use serde_json::Value;

use crate::{
    collection::Secrets,
    encoding::{decode_text, is_stand_in},
    locate::is_data_key,
};

impl Secrets {
    /// Masks the data of every Secret in a value, and the copies of secret values in all its strings and keys.
    pub fn mask_json(&self, value: &mut Value) {
        if !self.is_empty() {
            self.mask_document(value, false);
        }
    }

    /// `is_secret` says that the value is a Secret, even if a rule has erased its kind.
    pub(super) fn mask_document(&self, value: &mut Value, is_secret: bool) {
        match value {
            Value::String(text) => self.mask_string(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_document(item, is_secret)),
            Value::Object(members) => {
                let kind = members.get("kind").and_then(Value::as_str).unwrap_or_default();
                let is_secret = is_secret || kind.eq_ignore_ascii_case("Secret");
                let has_secrets = kind == "SecretList";
                for (key, member) in members.iter_mut() {
                    if is_secret && is_data_key(key) {
                        self.mask_data(member);
                    } else {
                        self.mask_document(member, has_secrets);
                    }
                }
                if members.keys().any(|key| self.find_in(key).is_some()) {
                    let masked = |(key, member): (String, Value)| (self.mask(&key).into_owned(), member);
                    *members = std::mem::take(members).into_iter().map(masked).collect();
                }
            }
            Value::Number(number) if self.find_in(&number.to_string()).is_some() => self.mask_data(value),
            _ => {}
        }
    }

    fn mask_data(&self, value: &mut Value) {
        match value {
            Value::Null => {}
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_data(item)),
            Value::Object(members) => members.values_mut().for_each(|member| self.mask_data(member)),
            Value::String(text) if hides_nothing(text) => {}
            Value::String(text) => *text = self.label(text),
            other => *other = self.label(&other.to_string()).into(),
        }
    }
}

/// Whether a value is empty, a stand-in, or the plus signs of Argo CD's web UI.
fn hides_nothing(value: &str) -> bool {
    value.bytes().all(|byte| byte == b'+') || is_stand_in(&decode_text(value).unwrap_or_else(|| value.to_owned()))
}
