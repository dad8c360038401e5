//! Small pieces of English for messages.

use std::fmt::Display;

use driftlens_manifest::Value;

/// How many items a sentence names before it counts the rest.
const NAMED_ITEMS: usize = 4;

/// The longest piece of the user's text that a message quotes, in characters.
const QUOTED_CHARACTERS: usize = 160;

/// No name in Kubernetes that people type is longer, and comparing two costs the product of their lengths.
const LONGEST_MISSPELT: usize = 128;

/// Fields of Kubernetes that are one letter apart.
const TWINS: [[&str; 2]; 3] = [["clusterIP", "clusterIPs"], ["podIP", "podIPs"], ["hostIP", "hostIPs"]];

/// The user's text as code in a message: on one line, of bounded length, and with no backtick of its own.
pub(crate) fn code(text: impl Display) -> String {
    let text = text.to_string();
    let mut quoted: String = text.trim_end_matches('\n').chars().take(QUOTED_CHARACTERS).collect();
    if text.chars().nth(QUOTED_CHARACTERS + 1).is_some() {
        quoted.push('…');
    }
    if quoted.is_empty() {
        "`\"\"`".into()
    } else {
        format!("`{}`", quoted.replace('`', "'").replace(['\n', '\r'], " "))
    }
}

/// A string as it is, and any other value as JSON.
pub(crate) fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// "a", "a and b", "a, b, c, d and 3 more".
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    list_with(&Vec::from_iter(items), ToString::to_string)
}

/// As [`list`], and words only the items that it names.
pub(crate) fn list_with<T>(all: &[T], word: impl Fn(&T) -> String) -> String {
    let named = if all.len() > NAMED_ITEMS + 1 { NAMED_ITEMS } else { all.len() };
    let mut items = Vec::from_iter(all[..named].iter().map(word));
    if named < all.len() {
        items.push(format!("{} more", all.len() - named));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// "1 rule", "2 rules".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The candidate that a word is most likely a misspelling of, if any is close enough.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |text: &str| text.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let folded_word = fold(word);
    if folded_word.len() > LONGEST_MISSPELT {
        return None;
    }
    let distance_to = |candidate: &str| {
        // Names that differ in a number, as `worker-1` and `worker-2`, differ on purpose.
        if !word.bytes().filter(u8::is_ascii_digit).eq(candidate.bytes().filter(u8::is_ascii_digit)) {
            return None;
        }
        let folded = fold(candidate);
        let allowed = (folded.len().min(folded_word.len()) / 4).min(4);
        if folded.len().abs_diff(folded_word.len()) > allowed {
            return None;
        }
        let distance = strsim::osa_distance(&folded_word, &folded);
        (distance == 0 || (distance <= allowed && !is_another_name(word, candidate))).then_some(distance)
    };
    let scored = candidates.into_iter().filter_map(|candidate| Some((distance_to(candidate)?, candidate)));
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// Whether two similar names differ on purpose in a whole word, as `minReplicas` and `maxReplicas`.
fn is_another_name(left: &str, right: &str) -> bool {
    let left_words = words(left);
    let right_words = words(right);
    let is_another_word =
        |(left, right): (&String, &String)| strsim::osa_distance(left, right) > left.len().max(right.len()) / 3;
    TWINS.iter().any(|twins| twins.contains(&left) && twins.contains(&right))
        || (left_words.len() == right_words.len() && left_words.iter().zip(&right_words).any(is_another_word))
}

/// The words of a name in camel case or with separators, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced.split(|character: char| !character.is_alphanumeric()).map(str::to_ascii_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_misspelling_is_near_and_another_name_is_not() {
        for (wrong, right) in [("replica", "replicas"), ("jsonPionters", "jsonPointers"), ("log_level", "LOG_LEVEL")] {
            assert_eq!(nearest(wrong, [right]), Some(right));
        }
        for (one, other) in [
            ("minReplicas", "maxReplicas"),
            ("worker-1", "worker-2"),
            ("DB_PASSWORD", "MQ_PASSWORD"),
            ("prometheus.io/port", "prometheus.io/path"),
            ("clusterIPs", "clusterIP"),
        ] {
            assert_eq!(nearest(one, [other]), None, "{one}");
        }
    }
}
