//! Tells the ways apart in which a pointer can be miswritten, so that each gets one finding.

use driftlens_manifest::Value;
use driftlens_model::RuleType;

use crate::{
    erase::pointer,
    support::route::{Guess, Route, RuleText, TypoSearch},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    Wildcard,
    UnescapedSlash,
    /// With what is wrong, as a sentence.
    Malformed(&'static str),
}

/// A miswritten pointer, and what was probably meant.
pub(super) struct Diagnosis {
    pub(super) mistake: Mistake,
    pub(super) meant: RuleText,
    /// Whether that is worth suggesting.
    pub(super) is_good_guess: bool,
}

fn has_start(text: &str) -> bool {
    text.split_once('/').is_some_and(|(before, _)| matches!(before.trim(), "" | "#"))
}

/// The mistakes that the text alone shows.
fn in_notation(text: &str) -> Option<Mistake> {
    let problem = if text.is_empty() {
        "This pointer is empty."
    } else if !text.contains('/') || text.starts_with(['.', '$']) {
        "A pointer starts with `/` and has a `/` before each key, not a dot."
    } else if !has_start(text) {
        "A pointer starts with `/`. Argo CD skips whatever stands before the first one."
    } else if text.contains('*') {
        return Some(Mistake::Wildcard);
    } else if text.contains(['[', ']']) {
        "A pointer has no brackets: a list item is a number between slashes."
    } else if text.contains(['"', '\'', '\\']) || text.contains("%2F") {
        "A pointer has no quotes or escapes, other than `~1` for `/` and `~0` for `~`."
    } else if text.ends_with(char::is_whitespace) {
        "The space at the end counts as part of the last key."
    } else if pointer::segments(text).any(|segment| segment.is_empty()) {
        "A slash with nothing after it looks for a key whose name is empty."
    } else {
        return None;
    };
    Some(Mistake::Malformed(problem))
}

pub(super) fn diagnose(
    text: &str,
    finds_something: bool,
    documents: &[&Value],
    typos: TypoSearch,
) -> Option<Diagnosis> {
    if has_start(text) && finds_something {
        return None;
    }
    if text.starts_with('.') && !text.contains("[?(") && text.contains(['|', '(']) {
        let mistake = Mistake::Malformed("This is jq, and it stands under `jsonPointers`.");
        return Some(Diagnosis { mistake, meant: RuleText::jq(text), is_good_guess: true });
    }
    let Guess { route, is_there } = Route::guess(documents, text, typos);
    let meant = route.rule();
    let segments = pointer::segments(text).count();
    let mistake = match in_notation(text) {
        Some(mistake) => mistake,
        None if meant.rule_type != RuleType::JsonPointer => return None,
        None if route.0.len() < segments => Mistake::UnescapedSlash,
        None if is_there && route.0.len() > segments => {
            Mistake::Malformed("A pointer has a `/` before each key, not a dot.")
        }
        None => return None,
    };
    let is_lone_word = !is_there && route.0.len() == 1 && !text.contains(['/', '.']);
    Some(Diagnosis { mistake, meant, is_good_guess: route.is_plausible() && !is_lone_word })
}
