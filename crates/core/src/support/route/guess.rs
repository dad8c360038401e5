//! Reads a path in whatever notation it was written, with the resource's own keys as the guide.

use driftlens_jq::is_identifier;
use driftlens_manifest::{Path, Step, Value};

use super::{Hop, ItemKey, Route};
use crate::support::words::nearest;

const SEPARATORS: [char; 4] = ['/', '.', '[', ']'];

/// Maps whose values are strings, so that whatever follows is one key, slashes and dots included.
const STRING_MAPS: [&str; 4] = ["annotations", "labels", "matchLabels", "nodeSelector"];

/// How many values a wildcard is followed into.
const WIDEST: usize = 64;
const MOST_HOPS: usize = 64;

/// More keys than any struct of Kubernetes has. Only a free-form map, such as a ConfigMap's data, is larger.
const SMALL_MAP: usize = 64;

/// Where to look for a key that is spelt nearly like a missing one. That takes a pass over the map.
#[derive(Clone, Copy)]
pub(crate) enum TypoSearch {
    Everywhere,
    InSmallMaps,
}

impl TypoSearch {
    pub(crate) fn covers(self, map: &Value) -> bool {
        matches!(self, Self::Everywhere) || map.entries().len() <= SMALL_MAP
    }

    pub(crate) fn nearest_key<'a>(self, word: &str, maps: &[&'a Value]) -> Option<&'a str> {
        nearest(word, maps.iter().filter(|map| self.covers(map)).flat_map(|map| map.entries()).map(|(key, _)| &**key))
    }
}

/// What a miswritten path probably means.
pub(crate) struct Guess {
    pub(crate) route: Route,
    /// Whether some document has a node there.
    pub(crate) is_there: bool,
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
    let field = field.trim();
    let wanted = wanted.trim_matches(['=', ' ', ')']);
    if field.is_empty() || !is_identifier(field) || wanted.contains([' ', '=', '~']) {
        return None;
    }
    let is_text = values.iter().flat_map(|list| list.items()).any(|item| item[field].as_str().is_some());
    let value = match wanted.parse() {
        Ok(number) if !is_text => Value::Int(number),
        _ => wanted.into(),
    };
    Some((Hop::Item(ItemKey(vec![(Path::of(&[field]), value)])), inside.len()))
}

impl Route {
    /// Whether every key reads like a key, and not like syntax that was left over.
    pub(crate) fn is_plausible(&self) -> bool {
        let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
        let keys = || self.0.iter().filter_map(Hop::key);
        keys().next().is_some() && keys().all(is_key)
    }

    /// What a pointer, a dotted path or a JSONPath probably means in these documents.
    pub(crate) fn guess(documents: &[&Value], written: &str, typos: TypoSearch) -> Guess {
        let is_noise = |character| matches!(character, '"' | '\'' | '\\' | '“' | '”' | '‘' | '’' | '{' | '}');
        let plain = written.trim().replace("[]?", "[*]").replace("[]", "[*]").replace(is_noise, "");
        let plain = plain.replace("~1", "/").replace("%2F", "/").replace("~0", "~");
        let is_pointer = written.contains('/') && !written.starts_with(['.', '$']);
        let mut rest = skip_separators(plain.trim_start_matches(['$', '#']));
        let mut hops = Vec::new();
        let mut values = documents.to_vec();
        while !rest.is_empty() && hops.len() < MOST_HOPS {
            let is_string_map = hops.last().and_then(Hop::key).is_some_and(|key| STRING_MAPS.contains(&key));
            let (hop, length) = next_hop(&values, rest, is_string_map, is_pointer, typos);
            values = values.into_iter().flat_map(|value| follow(value, &hop)).take(WIDEST).collect();
            hops.push(hop);
            rest = skip_separators(&rest[length..]);
        }
        Guess { route: Self(hops), is_there: !values.is_empty() }
    }
}

/// The longest key of the values that the text starts with. A key may have separators in it.
fn longest_key<'a>(values: &[&Value], text: &'a str, is_pointer: bool) -> Option<&'a str> {
    let is_start_of_glob = |end: usize| {
        is_pointer && text[end..].split('/').next().is_some_and(|rest| rest.starts_with('.') && rest.contains('*'))
    };
    let ends = text.match_indices(SEPARATORS).map(|(at, _)| at).chain([text.len()]);
    let keys = ends.rev().filter(|end| *end > 0).map(|end| &text[..end]);
    keys.into_iter().find(|key| values.iter().any(|value| value.get(key).is_some()) && !is_start_of_glob(key.len()))
}

/// The next hop, and how much of the text it takes.
fn next_hop(values: &[&Value], text: &str, is_string_map: bool, is_pointer: bool, typos: TypoSearch) -> (Hop, usize) {
    if let Some(key) = longest_key(values, text, is_pointer) {
        return (Hop::Step(key.into()), key.len());
    }
    if !is_string_map && let Some(found) = filter(text, values) {
        return found;
    }
    let word = match text.split(if is_pointer { &['/', '[', ']'][..] } else { &SEPARATORS[..] }).next() {
        Some(word) if !is_string_map => word,
        _ => text.trim_end_matches(SEPARATORS),
    };
    let list = values.iter().find(|value| value.as_list().is_some());
    let hop = match (word.parse::<i64>(), word.split_once('*'), list) {
        (_, Some(("", "" | "*")), _) => Hop::Each,
        (_, Some((start, end)), None) => Hop::KeysLike(start.into(), end.replace('*', "")),
        (Ok(index), ..) if list.is_some() || values.is_empty() => match usize::try_from(index) {
            Ok(index) => Hop::Step(Step::Index(index)),
            Err(_) => Hop::FromEnd(index.unsigned_abs() as usize),
        },
        (_, _, Some(list)) => {
            let label = word.rsplit('=').next().unwrap_or(word).trim_matches([' ', ')']);
            match ItemKey::all(list).iter().take(WIDEST).flatten().find(|key| key.label() == label) {
                Some(key) => Hop::Item(key.clone()),
                None if word == "-" => Hop::FromEnd(1),
                // The list was skipped, as in `/containers/image`.
                None => return (Hop::Each, 0),
            }
        }
        _ => Hop::Step(typos.nearest_key(word, values).unwrap_or(word).into()),
    };
    (hop, word.len())
}

fn follow<'a>(value: &'a Value, hop: &Hop) -> Vec<&'a Value> {
    let members = || value.members().map(|(_, member)| member);
    match hop {
        Hop::Step(step) => Vec::from_iter(value.step(step)),
        Hop::FromEnd(count) => Vec::from_iter(value.items().iter().nth_back(count - 1)),
        Hop::Each => members().take(WIDEST).collect(),
        Hop::Item(key) => members().filter(|member| key.picks(member)).collect(),
        Hop::KeysLike(start, end) => {
            let like = value.entries().iter().filter(|(key, _)| key.starts_with(start) && key.ends_with(end));
            like.map(|(_, member)| member).collect()
        }
    }
}
