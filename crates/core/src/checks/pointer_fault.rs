//! Tells the ways apart in which a pointer can be miswritten, so that each gets one finding.

use driftlens_model::RuleType;

use super::Context;
use crate::{erase::pointer, route::Route, rules::Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Wildcard,
    UnescapedSlash,
    /// With what is wrong, as a sentence.
    Malformed(&'static str),
}

/// A miswritten pointer, and what was probably meant.
pub(super) struct Diagnosis {
    pub(super) fault: Fault,
    /// Its text is empty where there is no good guess.
    pub(super) meant: (RuleType, String),
}

pub(super) fn diagnose(context: &Context<'_>, rule: &Rule) -> Option<Diagnosis> {
    let text = &*rule.text;
    let before_slash = text.split('/').next().unwrap_or_default();
    let has_start = text.contains('/') && matches!(before_slash.trim(), "" | "#");
    if has_start && context.finds_something(rule) {
        return None;
    }
    let (route, is_there) = Route::guess(&context.documents(rule), text);
    let (rule_type, meant) = route.rule();
    let is_jq = text.starts_with('.') && !text.contains("[?(") && text.contains(['|', '(']);
    let segments: Vec<_> = pointer::segments(text).collect();
    let fault = match () {
        () if is_jq => Fault::Malformed("This is jq, and it stands under `jsonPointers`."),
        () if text.is_empty() => Fault::Malformed("This pointer is empty."),
        () if !text.contains('/') || text.starts_with(['.', '$']) => {
            Fault::Malformed("A pointer starts with `/` and has a `/` before each key, not a dot.")
        }
        () if !has_start => {
            Fault::Malformed("A pointer starts with `/`. Argo CD skips whatever stands before the first one.")
        }
        () if text.contains('*') => Fault::Wildcard,
        () if text.contains(['[', ']']) => {
            Fault::Malformed("A pointer has no brackets: a list item is a number between slashes.")
        }
        () if text.contains(['"', '\'', '\\']) || text.contains("%2F") => {
            Fault::Malformed("A pointer has no quotes or escapes, other than `~1` for `/` and `~0` for `~`.")
        }
        () if text.ends_with(char::is_whitespace) => {
            Fault::Malformed("The space at the end counts as part of the last key.")
        }
        () if segments.iter().any(String::is_empty) => {
            Fault::Malformed("A slash with nothing after it looks for a key whose name is empty.")
        }
        () if rule_type == RuleType::JsonPointer && route.0.len() < segments.len() => Fault::UnescapedSlash,
        () if is_there && route.0.len() > segments.len() && rule_type == RuleType::JsonPointer => {
            Fault::Malformed("A pointer has a `/` before each key, not a dot.")
        }
        () => return None,
    };
    let is_word = !is_there && route.0.len() == 1 && !text.contains(['/', '.']);
    let meant = match () {
        () if is_jq => Some((RuleType::JqPathExpression, text.into())),
        () if fault == Fault::Wildcard || fault == Fault::UnescapedSlash => Some((rule_type, meant)),
        () => (route.is_plausible() && !is_word).then_some((rule_type, meant)),
    };
    Some(Diagnosis { fault, meant: meant.unwrap_or((rule_type, String::new())) })
}
