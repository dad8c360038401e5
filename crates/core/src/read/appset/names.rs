//! The names that Kubernetes takes.

const LONGEST_SUBDOMAIN: usize = 253;
const LONGEST_LABEL: usize = 63;

fn is_word(text: &str, is_at_edge: fn(char) -> bool, marks: &str) -> bool {
    text.starts_with(is_at_edge)
        && text.ends_with(is_at_edge)
        && text.chars().all(|letter| is_at_edge(letter) || marks.contains(letter))
}

/// Why the API server refuses an object's name, in its own words.
pub(crate) fn refusal_of_name(name: &str) -> Option<&'static str> {
    let is_lower_case = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    if name.is_empty() {
        Some("resource name may not be empty")
    } else if name.len() > LONGEST_SUBDOMAIN {
        Some("must be no more than 253 characters")
    } else if !name.split('.').all(|part| is_word(part, is_lower_case, "-")) {
        Some(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must \
             start and end with an alphanumeric character",
        )
    } else {
        None
    }
}

pub(super) fn is_label_key(key: &str) -> bool {
    let name = match key.split_once('/') {
        Some((prefix, _)) if refusal_of_name(prefix).is_some() => return false,
        Some((_, name)) => name,
        None => key,
    };
    name.len() <= LONGEST_LABEL && is_word(name, |letter| letter.is_ascii_alphanumeric(), "-_.")
}
