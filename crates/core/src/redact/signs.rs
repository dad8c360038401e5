//! The signs by which a value is taken for secret.

/// Names of fields and variables whose value is secret.
const SECRET_NAMES: [&str; 10] = [
    "password",
    "passwd",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "credential",
    "credentials",
];

/// What well-known kinds of key and token contain.
const SECRET_MARKS: [&str; 9] =
    ["PRIVATE KEY-----", "ghp_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "AKIA", "sk_live_", "eyJhbGciOi"];

/// While the kind is being typed, it is any beginning of the word, in any letter case.
pub(super) fn is_secret_kind(kind: &str) -> bool {
    "secret".starts_with(&kind.to_ascii_lowercase())
}

pub(super) fn mentions_secret(text: &str) -> bool {
    text.contains("stringData")
        || (text.contains("data") && text.split(|c: char| !c.is_alphanumeric()).any(|word| word == "Secret"))
}

fn is_secret_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(['_', '-', '.'], "");
    !name.ends_with("existingsecret") && SECRET_NAMES.iter().any(|secret| name.ends_with(secret))
}

pub(super) fn looks_secret(name: &str, value: &str) -> bool {
    let authority = value.split_once("://").and_then(|(_, rest)| rest.split(['/', ' ', '\n']).next()?.split_once('@'));
    let is_reference = value.starts_with(['$', '/']) || value.starts_with("{{");
    (is_secret_name(name) && !is_reference)
        || authority.is_some_and(|(user, _)| user.contains(':'))
        || SECRET_MARKS.iter().any(|mark| value.contains(mark))
}
