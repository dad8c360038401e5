//! Reads a path in whatever notation it was written, with the resource's own keys as the guide.

use driftlens_manifest::{Path, Step, Value};

use super::{Hop, ItemKey, Route};
use crate::{jq::syntax::is_identifier, words::nearest};

const SEPARATORS: [char; 4] = ['/', '.', '[', ']'];

/// Maps whose values are strings, so that whatever follows is one key, slashes and dots included.
const STRING_MAPS: [&str; 4] = ["annotations", "labels", "matchLabels", "nodeSelector"];

/// How many values a wildcard is followed into.
const WIDEST: usize = 64;
const MOST_HOPS: usize = 64;

fn starts_with_word(text: &str, word: &str) -> bool {
    !word.is_empty() && text.strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
}

/// A dot straight after a slash belongs to the key, as in `/data/.dockerconfigjson`.
fn skip_separators(text: &str) -> &str {
    match text.strip_prefix('/') {
        Some(key) if key.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic)) => key,
        _ => text.trim_start_matches(SEPARATORS),
    }
}

/// A filter such as `name=app]` or JSONPath's `?(@.name == app)]`, and its length.
fn filter(text: &str, values: &[&Value]) -> Option<(Hop, usize)> {
    let (inside, _) = text.split_once(']')?;
    let (field, wanted) = inside.trim_start_matches(['?', '(', '@', '.']).split_once('=')?;
    let (field, wanted) = (field.trim(), wanted.trim_matches(['=', ' ', ')']));
    let is_text = values.iter().flat_map(|list| list.items()).any(|item| item[field].as_str().is_some());
    let value = wanted.parse().ok().filter(|_| !is_text).map_or_else(|| wanted.into(), Value::Int);
    let is_simple = !field.is_empty() && is_identifier(field) && !wanted.contains([' ', '=', '~']);
    is_simple.then(|| (Hop::Item(ItemKey(vec![(Path(vec![field.into()]), value)])), inside.len()))
}

impl Route {
    /// Whether every key reads like a key, and not like syntax that was left over.
    pub(crate) fn is_plausible(&self) -> bool {
        let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
        let keys = || self.0.iter().filter_map(|hop| if let Hop::Step(step) = hop { step.key() } else { None });
        keys().next().is_some() && keys().all(is_key)
    }

    /// What a pointer, a dotted path or a JSONPath probably means in these documents, and whether that is there.
    pub(crate) fn guess(documents: &[&Value], written: &str) -> (Self, bool) {
        let is_noise = |character| matches!(character, '"' | '\'' | '\\' | '“' | '”' | '‘' | '’' | '{' | '}');
        let plain = written.trim().replace("[]?", "[*]").replace("[]", "[*]").replace(is_noise, "");
        let plain = plain.replace("~1", "/").replace("%2F", "/").replace("~0", "~");
        let mut rest = plain.trim_start_matches(['$', '#']);
        let (mut hops, mut values) = (Vec::new(), documents.to_vec());
        while let Some(text) = Some(skip_separators(rest)).filter(|text| !text.is_empty() && hops.len() < MOST_HOPS) {
            let is_string_map = matches!(hops.last(), Some(Hop::Step(Step::Key(key))) if STRING_MAPS.contains(&&**key));
            let (hop, length) =
                next_hop(&values, text, is_string_map, written.contains('/') && !written.starts_with(['.', '$']));
            values = values.into_iter().flat_map(|value| follow(value, &hop)).take(WIDEST).collect();
            hops.push(hop);
            rest = &text[length..];
        }
        (Self(hops), !values.is_empty())
    }
}

/// The next hop, and how much of the text it takes.
fn next_hop(values: &[&Value], text: &str, is_string_map: bool, is_pointer: bool) -> (Hop, usize) {
    let keys = || values.iter().flat_map(|value| value.entries()).map(|(key, _)| &**key);
    let is_glob_after = |key: &str| {
        is_pointer
            && text[key.len()..].split('/').next().is_some_and(|rest| rest.starts_with('.') && rest.contains('*'))
    };
    if let Some(key) =
        keys().filter(|key| starts_with_word(text, key) && !is_glob_after(key)).max_by_key(|key| key.len())
    {
        return (Hop::Step(key.into()), key.len());
    }
    if let Some(found) = filter(text, values).filter(|_| !is_string_map) {
        return found;
    }
    let word = match text.split(if is_pointer { &['/', '[', ']'][..] } else { &SEPARATORS[..] }).next() {
        Some(word) if !is_string_map => word,
        _ => text.trim_end_matches(SEPARATORS),
    };
    let list = values.iter().find_map(|value| value.as_list());
    let hop = match (word.parse::<i64>(), word.split_once('*'), list) {
        (_, Some(("", "" | "*")), _) => Hop::Each,
        (_, Some((start, end)), None) => Hop::KeysLike(start.into(), end.replace('*', "")),
        (Ok(index), ..) if list.is_some() || values.is_empty() => match usize::try_from(index) {
            Ok(index) => Hop::Step(Step::Index(index)),
            Err(_) => Hop::FromEnd(index.unsigned_abs() as usize),
        },
        (_, _, Some(items)) => {
            let label = word.rsplit('=').next().unwrap_or(word).trim_matches([' ', ')']);
            match (0..items.len().min(WIDEST))
                .filter_map(|index| ItemKey::of(items, index))
                .find(|key| key.label() == label)
            {
                Some(key) => Hop::Item(key),
                None if word == "-" => Hop::FromEnd(1),
                // The list was skipped, as in `/containers/image`.
                None => return (Hop::Each, 0),
            }
        }
        _ => Hop::Step(nearest(word, keys()).unwrap_or(word).into()),
    };
    (hop, word.len())
}

fn follow<'a>(value: &'a Value, hop: &Hop) -> Vec<&'a Value> {
    let count = value.items().len();
    let is_wanted = |(step, member): &(Step, &Value)| match hop {
        Hop::Step(wanted) => step == wanted,
        Hop::FromEnd(from_end) => count.checked_sub(*from_end).is_some_and(|index| *step == Step::Index(index)),
        Hop::Each => true,
        Hop::Item(key) => key.picks(member),
        Hop::KeysLike(start, end) => step.key().is_some_and(|key| key.starts_with(start) && key.ends_with(end)),
    };
    value.members().filter(is_wanted).map(|(_, member)| member).collect()
}
