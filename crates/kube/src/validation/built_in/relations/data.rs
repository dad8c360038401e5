//! The entries of ConfigMaps and Secrets. No violation here quotes a value, or any part of one.

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::parse_json;

use super::Context;
use crate::validation::{
    field::{Field, as_json},
    formats,
    refusal::{ErrorType, Violation},
};

const MOST_BYTES: usize = 1024 * 1024;

/// The keys that a Secret of each type must have.
const KEYS_OF_TYPE: [(&str, &[&str]); 4] = [
    ("kubernetes.io/dockercfg", &[".dockercfg"]),
    ("kubernetes.io/dockerconfigjson", &[".dockerconfigjson"]),
    ("kubernetes.io/ssh-auth", &["ssh-privatekey"]),
    ("kubernetes.io/tls", &["tls.crt", "tls.key"]),
];

fn about_key(entry: &Field<'_>, complaint: impl Into<String>) -> Violation {
    entry.invalid(complaint).named(entry.name_in_map()).showing(as_json(&entry.own_key().into()))
}

fn invalid_keys(map: &Field<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    for (key, _) in map.value.entries() {
        found.extend(formats::data_key(key).into_iter().map(|complaint| about_key(&map.key(key), complaint)));
    }
    found
}

fn decoded_bytes(map: &Field<'_>) -> usize {
    map.value.entries().iter().map(|(_, value)| value.text().trim_end_matches('=').len() * 3 / 4).sum()
}

fn too_large(data: &Field<'_>) -> Violation {
    data.violation(ErrorType::TooLong, format!("may not be more than {MOST_BYTES} bytes"))
}

pub(super) fn config_map(config_map: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let [text, binary] = ["data", "binaryData"].map(|key| config_map.key(key));
    let mut found = [invalid_keys(&text), invalid_keys(&binary)].concat();
    for twin in binary.members().iter().filter(|entry| text.value.get(entry.own_key()).is_some()) {
        found.push(about_key(&text.key(twin.own_key()), "duplicate of key present in binaryData").beside(&twin.path));
    }
    let text_bytes: usize = text.value.entries().iter().map(|(_, value)| value.text().len()).sum();
    if text_bytes + decoded_bytes(&binary) > MOST_BYTES {
        found.push(too_large(&text).named("[]"));
    }
    found
}

pub(super) fn secret(secret: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let data = secret.key("data");
    let mut found = invalid_keys(&data);
    if decoded_bytes(&data) > MOST_BYTES {
        found.push(too_large(&data));
    }
    let needed = needed_entries(secret);
    found.extend(
        needed.iter().filter(|entry| entry.value.is_null()).map(|entry| entry.required("").named(entry.name_in_map())),
    );
    found.extend(needed.iter().filter(|entry| entry.own_key().starts_with(".docker")).filter_map(not_json));
    found
}

fn needed_entries<'a>(secret: &Field<'a>) -> Vec<Field<'a>> {
    let data = secret.key("data");
    match secret.value["type"].text() {
        "kubernetes.io/service-account-token" => {
            vec![secret.get("metadata.annotations").key("kubernetes.io/service-account.name")]
        }
        "kubernetes.io/basic-auth" if data.value.get("username").or(data.value.get("password")).is_none() => {
            vec![data.key("username"), data.key("password")]
        }
        other => {
            let keys = KEYS_OF_TYPE.iter().filter(|(name, _)| *name == other).flat_map(|(_, keys)| *keys);
            keys.map(|key| data.key(key)).collect()
        }
    }
}

/// A value that was withheld before it was pasted says nothing about the real one.
fn not_json(entry: &Field<'_>) -> Option<Violation> {
    let text = String::from_utf8(BASE64_STANDARD.decode(entry.value.as_str()?).ok()?).ok()?;
    if parse_json(&text).is_some() || text.to_lowercase().contains("redacted") {
        return None;
    }
    let detail = if text.trim().is_empty() { "unexpected end of JSON input" } else { "invalid character …" };
    Some(entry.invalid(detail).named(entry.name_in_map()).showing(r#""<secret contents redacted>""#))
}
