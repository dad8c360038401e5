//! The signs by which a text, a key or a value is taken for secret.

use memchr::memmem;

use crate::text::is_near;

/// How the names of fields and variables end whose value is secret.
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

/// Whether a text names the kind Secret, however it is quoted or escaped. This may say yes too often, never too rarely.
pub(super) fn names_secret_kind(text: &str) -> bool {
    let is_value = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '"', '\'', '\\', '\r', '\n']);
        before.ends_with(':') || text[text.floor_char_boundary(at.saturating_sub(12))..at].contains("kind")
    };
    memmem::find_iter(text.as_bytes(), "Secret").any(is_value) || kinds(text).any(is_secret_kind)
}

/// Whether a document is worth outlining: it may have a Secret, or the data of one that has lost its kind.
pub(super) fn may_hold_secret(document: &str) -> bool {
    let has = |word: &str| memmem::find(document.as_bytes(), word.as_bytes()).is_some();
    let has_unclear_kind = || kinds(document).any(|kind| kind.is_empty()) || kinds(document).next().is_none();
    names_secret_kind(document) || has("tringData") || ((has("ata") || has("\\")) && has_unclear_kind())
}

/// Whether a map is indented below the key at this offset, as where a schema describes a field named `kind`.
fn opens_map(text: &str, key: usize) -> bool {
    let column = text[..key].bytes().rev().take_while(|byte| *byte == b' ').count();
    if !text[..key - column].ends_with('\n') {
        return false;
    }
    let Some(below) = text[key..].strip_prefix("kind:\n").or_else(|| text[key..].strip_prefix("kind:\r\n")) else {
        return false;
    };
    let line = below.lines().next().unwrap_or_default();
    let content = line.trim_start_matches(' ');
    // One more space is a slip in the indentation of the next key.
    column > 0 && line.len() - content.len() > column + 1 && content.contains(':')
}

/// The word after each `kind:`. It is empty for an alias, an escape or the like.
fn kinds(text: &str) -> impl Iterator<Item = &str> {
    memmem::find_iter(text.as_bytes(), "kind").filter(|at| !opens_map(text, *at)).filter_map(|at| {
        let value = text[at + 4..].trim_start_matches(['"', '\'', '\\']).strip_prefix(':')?;
        let value = value.trim_start_matches(' ').trim_start_matches("\\\"").trim_start_matches(['"', '\'']);
        Some(&value[..value.bytes().take_while(u8::is_ascii_alphabetic).count()])
    })
}

/// While the kind is being typed, it is any beginning of the word, in any letter case.
pub(super) fn is_secret_kind(kind: &str) -> bool {
    let is_beginning = "secret".get(..kind.len()).is_some_and(|start| start.eq_ignore_ascii_case(kind));
    !kind.is_empty() && (is_beginning || is_near(kind, "secret"))
}

pub(super) fn is_secret_type(value: &str) -> bool {
    value == "Opaque"
        || ["kubernetes.io/", "bootstrap.kubernetes.io/", "helm.sh/"].iter().any(|own| value.starts_with(own))
}

pub(super) fn is_secret_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(['_', '-', '.'], "");
    !name.ends_with("existingsecret") && SECRET_NAMES.iter().any(|secret| name.ends_with(secret))
}

/// Whether the name of a value says that it is secret, and it is no reference to one that is kept elsewhere.
pub(crate) fn is_named_secret(name: &str, value: &str) -> bool {
    let is_reference = value.starts_with(['$', '/']) || value.starts_with("{{");
    is_secret_name(name) && !is_reference
}

/// Whether a value is a known kind of token, a URL with a password, or a setting such as `--password=…`.
pub(super) fn has_secret_shape(value: &str) -> bool {
    let flag = value.split_once('=').filter(|(name, _)| !name.trim_start_matches("export ").contains(' '));
    flag.is_some_and(|(name, value)| is_named_secret(name, value))
        || url_password(value).is_some()
        || has_secret_mark(value)
}

/// Whether a value holds a well-known kind of key or token.
pub(super) fn has_secret_mark(value: &str) -> bool {
    SECRET_MARKS.iter().any(|mark| value.contains(mark))
}

/// Whether a text has a private key at its margin, where no key of YAML holds the rows together.
pub(crate) fn has_private_key(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("-----BEGIN") && line.contains("PRIVATE KEY"))
}

/// The password in `scheme://user:password@host`.
pub(crate) fn url_password(value: &str) -> Option<&str> {
    let (_, rest) = value.split_once("://")?;
    let (user, _) = rest.split(['/', ' ', '\n']).next()?.rsplit_once('@')?;
    Some(user.split_once(':')?.1)
}

/// `data`, `stringData`, or a misspelling of either.
pub(crate) fn is_data_key(key: &str) -> bool {
    let ends_in_data = (key.ends_with("data") || key.ends_with("Data")) && !key.contains('.');
    (ends_in_data || is_near(key, "data") || is_near(key, "stringdata")) && !is_near(key, "metadata")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schema_of_a_field_named_kind_is_no_sign_of_a_secret() {
        let definition = "kind: CustomResourceDefinition\nmetadata: {}\nproperties:\n  kind:\n    type: string\n";
        assert!(!may_hold_secret(definition));
        assert!(may_hold_secret("kind: List\nitems:\n- apiVersion: v1\n  kind:\n  data: {a: aHVudGVyMg==}\n"));
    }
}
