//! Small pieces of English for messages.

use std::fmt::Display;

/// How many items a sentence names before it counts the rest.
const NAMED_ITEMS: usize = 4;

/// The longest piece of the user's text that a message quotes, in characters.
const QUOTED_CHARACTERS: usize = 160;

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

/// "a", "a and b", "a, b, c, d and 3 more".
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > NAMED_ITEMS + 1 {
        let more = format!("{} more", items.len() - NAMED_ITEMS);
        items.truncate(NAMED_ITEMS);
        items.push(more);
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
    let fold = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let word = Some(fold(word)).filter(|word| word.len() <= 128)?;
    let scored = candidates.into_iter().filter_map(|candidate| {
        let folded = Some(fold(candidate)).filter(|folded| folded.len().abs_diff(word.len()) <= 4)?;
        let distance = strsim::osa_distance(&word, &folded);
        (distance <= (folded.len().min(word.len()) / 4).min(4)).then_some((distance, candidate))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}
