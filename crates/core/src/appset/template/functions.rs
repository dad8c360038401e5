//! Go's own template functions, sprig's in common use, and Argo CD's. One that is not here is named, never guessed.

use std::cmp::Ordering;

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Value, parse_json, parse_value, to_json, to_yaml};
use regex_lite::Regex;
use sha2::{Digest, Sha256};

use super::{StringMaps, as_go, format};

/// Every function that an ApplicationSet can call. Argo CD takes `env`, `expandenv` and `getHostByName` out of sprig.
const NAMES: &str = include_str!("../../../data/template-functions.txt");

/// The most that a count may make a function build.
const MAX_COUNT: i64 = 10_000;

pub(super) enum Refusal {
    /// Go refuses their number or their types.
    Arguments,
    Failed(String),
    Unsupported,
}

pub(super) fn exists(name: &str) -> bool {
    NAMES.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).any(|known| known == name)
}

pub(crate) fn is_true(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Int(_) | Value::Float(_) => value.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        _ => value.members().next().is_some(),
    }
}

/// Runs of capitals, each with the distance to its small letters. All of Unicode's would add 12 KB to the download.
const CAPITALS: [(char, char, u32); 7] =
    [('A', 'Z', 32), ('À', 'Ö', 32), ('Ø', 'Þ', 32), ('Α', 'Ρ', 32), ('Σ', 'Ϋ', 32), ('Ѐ', 'Џ', 80), ('А', 'Я', 32)];

/// Nothing, if a letter would change that is not among [`CAPITALS`].
fn recased(text: &str, to_upper: bool) -> Option<String> {
    let letter = |letter: char| {
        if !if to_upper { letter.is_lowercase() } else { letter.is_uppercase() } {
            return Some(letter);
        }
        CAPITALS.iter().find_map(|(first, last, distance)| {
            let other =
                char::from_u32(if to_upper { u32::from(letter) - distance } else { u32::from(letter) + distance })?;
            (first..=last).contains(&if to_upper { &other } else { &letter }).then_some(other)
        })
    };
    text.chars().map(letter).collect()
}

/// A name as Argo CD makes it fit for DNS.
pub(crate) fn normalize(name: &str) -> String {
    let fit = |character: char| if character.is_ascii_alphanumeric() || character == '.' { character } else { '-' };
    name.to_ascii_lowercase().chars().map(fit).take(253).collect::<String>().trim_matches(['-', '.']).into()
}

fn slugify(name: &str, longest: usize, at_words: bool) -> String {
    let slug = Vec::from_iter(normalize(name).split(['-', '.']).filter(|word| !word.is_empty())).join("-");
    let end = match slug.get(..=longest).filter(|_| longest > 0) {
        Some(start) if at_words => start.rfind('-').unwrap_or(longest),
        Some(_) => longest,
        None => slug.len(),
    };
    slug[..end].into()
}

fn without_zero_fraction(text: &str) -> &str {
    text.split_once('.')
        .filter(|(_, fraction)| !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0'))
        .map_or(text, |(whole, _)| whole)
}

fn integer(value: &Value) -> i64 {
    value
        .as_i64()
        .or(value.as_f64().map(|number| number as i64))
        .or(format::integer(without_zero_fraction(value.text())))
        .unwrap_or(i64::from(value.as_bool() == Some(true)))
}

/// Go compares like with like. An integer of the template and a number of the parameters are not alike.
fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    (left.is_scalar() && std::mem::discriminant(left) == std::mem::discriminant(right)).then(|| left.cmp(right))
}

fn equals(left: &Value, right: &Value) -> Option<bool> {
    if left.is_null() || right.is_null() { Some(left == right) } else { compare(left, right).map(Ordering::is_eq) }
}

fn texts(values: &[Value]) -> impl Iterator<Item = String> {
    values.iter().filter(|value| !value.is_null()).map(format::text)
}

fn joined(texts: impl Iterator<Item = String>, separator: &str) -> Value {
    Vec::from_iter(texts).join(separator).into()
}

/// The steps that a call may take to read its arguments.
pub(super) fn cost(name: &str, arguments: &[Value]) -> usize {
    let weight = arguments.iter().map(|value| value.weight() as usize).fold(0, usize::saturating_add);
    match (name, arguments) {
        ("index" | "dig" | "get" | "hasKey" | "default", _) => 0,
        ("uniq" | "trimAll", _) => weight.saturating_mul(1 + weight / 16),
        ("without" | "pick" | "omit", _) => weight.saturating_mul(arguments.len()),
        (_, [Value::String(pattern), text, replacement @ ..])
            if name.starts_with("regex") || name.starts_with("mustRegex") =>
        {
            // A count such as `{9}` multiplies the states, and a replacement searches anew after each match.
            let count = |rest: &str| rest.split('}').next()?.rsplit(',').find_map(|count| count.parse().ok());
            let states = pattern
                .split('{')
                .skip(1)
                .filter_map(count)
                .fold(pattern.len(), |all, count: usize| all.saturating_mul(count.max(1)));
            (1 + states / 2).saturating_mul((text.weight() as usize).saturating_pow(1 + replacement.len() as u32))
        }
        _ => weight,
    }
}

pub(super) fn call(name: &str, arguments: &[Value], string_maps: &StringMaps) -> Result<Value, Refusal> {
    // sprig's functions for maps take `map[string]any` alone.
    let is_misfit = match (name, arguments) {
        ("hasKey" | "get" | "keys" | "pick" | "omit", [map, ..]) => string_maps.has(map),
        ("dig", [keys @ .., _, map]) => {
            keys.iter().try_fold(map, |map, key| (!string_maps.has(map)).then(|| &map[key.text()])).is_none()
        }
        _ => false,
    };
    if is_misfit {
        return Err(Refusal::Failed(format!(
            "`{name}` cannot read a cluster's labels or annotations, or a generator's `values`; use `index`"
        )));
    }
    let strings: Option<Vec<_>> = arguments.iter().map(Value::as_str).collect();
    let result = match strings.and_then(|strings| of_strings(name, &strings)) {
        Some(result) => Some(result?),
        None => of_values(name, arguments, string_maps),
    };
    // Here a misfit is Go's own error. Elsewhere it may be a case that Go handles in a way of its own.
    const CHECKED: &str = "eq ne lt le gt ge len index lower upper trim replace contains hasPrefix hasSuffix trimPrefix trimSuffix split \
        splitList trunc b64enc normalize hasKey ternary indent nindent regexMatch first last";
    let is_past_limit =
        matches!((name, arguments), ("trunc" | "indent" | "nindent", [Value::Int(_), Value::String(_)]));
    result.ok_or(if !is_past_limit && CHECKED.split_whitespace().any(|checked| checked == name) {
        Refusal::Arguments
    } else {
        Refusal::Unsupported
    })
}

/// Whether its words need no finding. sprig has rules of its own for capitals and digits.
fn is_plain_words(text: &str) -> bool {
    text.split(['-', '_', ' ']).all(|word| !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase()))
}

fn of_strings(name: &str, arguments: &[&str]) -> Option<Result<Value, Refusal>> {
    let with_regex = |pattern: &str, work: &dyn Fn(Regex) -> Value| {
        // Go folds the case of any letter, and regex-lite only that of ASCII.
        if pattern.contains("(?i") && !arguments.iter().all(|text| text.is_ascii()) {
            return Some(Err(Refusal::Unsupported));
        }
        Some(Regex::new(pattern).map(work).map_err(|_| Refusal::Unsupported))
    };
    let is_small = |text: &str, new: &str| text.len().saturating_mul(new.len()) < 1 << 24;
    Some(Ok(match (name, arguments) {
        ("lower" | "upper", [text]) => match recased(text, name == "upper") {
            Some(recased) => recased.into(),
            None => return Some(Err(Refusal::Unsupported)),
        },
        ("title", [text]) if text.is_ascii() => {
            let capital = |word: &str| {
                word.chars()
                    .take(1)
                    .map(|first| first.to_ascii_uppercase())
                    .chain(word.chars().skip(1))
                    .collect::<String>()
            };
            text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').map(capital).collect::<String>().into()
        }
        ("trim", [text]) => text.trim().into(),
        ("trimAll", [set, text]) => text.trim_matches(|c| set.contains(c)).into(),
        ("trimPrefix", [start, text]) => text.strip_prefix(start).unwrap_or(text).into(),
        ("trimSuffix", [end, text]) => text.strip_suffix(end).unwrap_or(text).into(),
        ("nospace", [text]) => text.replace(char::is_whitespace, "").into(),
        ("contains", [part, text]) => text.contains(part).into(),
        ("hasPrefix", [start, text]) => text.starts_with(start).into(),
        ("hasSuffix", [end, text]) => text.ends_with(end).into(),
        ("replace", [_, new, text]) if !is_small(text, new) => return Some(Err(Refusal::Unsupported)),
        ("replace", [old, new, text]) => text.replace(old, new).into(),
        ("splitList" | "split", ["", _]) => return Some(Err(Refusal::Unsupported)),
        ("splitList", [separator, text]) => text.split(separator).map(Value::from).collect(),
        ("split", [separator, text]) => {
            text.split(separator).enumerate().map(|(at, part)| (format!("_{at}"), Value::from(part))).collect()
        }
        ("base", [path]) if !path.trim_matches('/').is_empty() => path.trim_end_matches('/').rsplit('/').next()?.into(),
        ("dir", [path]) if !path.contains("./") && !path.contains("//") && !path.starts_with('/') => {
            path.rsplit_once('/').map_or(".", |(folder, _)| folder).into()
        }
        ("ext", [path]) => {
            path.rfind(['.', '/']).map(|at| &path[at..]).filter(|end| end.starts_with('.')).unwrap_or_default().into()
        }
        ("b64enc", [text]) => BASE64_STANDARD.encode(text).into(),
        ("b64dec", [text]) => String::from_utf8(BASE64_STANDARD.decode(text).ok()?).ok()?.into(),
        ("sha256sum", [text]) => format!("{:x}", Sha256::digest(text)).into(),
        ("kebabcase", [text]) if is_plain_words(text) => text.replace(['_', ' '], "-").into(),
        ("snakecase", [text]) if is_plain_words(text) => text.replace(['-', ' '], "_").into(),
        ("atoi", [text]) => Value::Int(text.parse().unwrap_or(0)),
        ("normalize", [name]) => normalize(name).into(),
        ("slugify", [name]) => slugify(name, 50, true).into(),
        ("fromJson" | "mustFromJson", [text]) => as_go(&parse_json(text)?),
        ("fromYaml" | "fromYamlArray", [text]) => as_go(&parse_value(text).ok().filter(|value| !value.is_scalar())?),
        ("fail", [why]) => return Some(Err(Refusal::Failed(format!("it calls `fail`: {}", crate::words::code(why))))),
        ("regexMatch" | "mustRegexMatch", [pattern, text]) => {
            return with_regex(pattern, &|regex| regex.is_match(text).into());
        }
        ("regexFind", [pattern, text]) => {
            return with_regex(pattern, &|regex| regex.find(text).map_or("", |found| found.as_str()).into());
        }
        ("regexReplaceAllLiteral", [pattern, text, new]) if is_small(text, new) => {
            return with_regex(pattern, &|regex| regex.replace_all(text, regex_lite::NoExpand(new)).as_ref().into());
        }
        ("regexReplaceAll" | "mustRegexReplaceAll", [pattern, text, new]) if is_small(text, new) => {
            return with_regex(pattern, &|regex| regex.replace_all(text, *new).as_ref().into());
        }
        _ => return None,
    }))
}

fn of_values(name: &str, arguments: &[Value], string_maps: &StringMaps) -> Option<Value> {
    use Value::{Bool, Int, List, Map, String as Str};
    let ordered = |wanted: &[Ordering]| match arguments {
        [left, right] if !matches!(left, Bool(_) | Value::Null) => {
            compare(left, right).map(|order| wanted.contains(&order).into())
        }
        _ => None,
    };
    let integers = || arguments.iter().map(integer);
    Some(match (name, arguments) {
        ("and", [.., last]) | ("or", [.., last]) => last.clone(),
        ("not" | "empty", [value]) => (!is_true(value)).into(),
        ("eq", [left, others @ ..]) if !others.is_empty() => others
            .iter()
            .map(|right| equals(left, right))
            .find(|same| *same != Some(false))
            .unwrap_or(Some(false))?
            .into(),
        ("ne", [left, right]) => (!equals(left, right)?).into(),
        ("lt", _) => ordered(&[Ordering::Less])?,
        ("le", _) => ordered(&[Ordering::Less, Ordering::Equal])?,
        ("gt", _) => ordered(&[Ordering::Greater])?,
        ("ge", _) => ordered(&[Ordering::Greater, Ordering::Equal])?,
        ("len", [value @ (Str(_) | List(_) | Map(_))]) => (value.text().len() + value.members().count()).into(),
        ("index", [collection, keys @ ..]) => {
            keys.iter().try_fold(collection.clone(), |value, key| match (&value, key) {
                (Map(_), Str(key)) if string_maps.has(&value) => Some(value[&**key].text().into()),
                (Map(_), Str(key)) => Some(value[&**key].clone()),
                (Str(text), Int(index)) => {
                    text.as_bytes().get(usize::try_from(*index).ok()?).map(|byte| Int((*byte).into()))
                }
                (List(items), Int(index)) => items.get(usize::try_from(*index).ok()?).cloned(),
                _ => None,
            })?
        }
        ("print", _) => format::print(arguments).into(),
        ("printf", [Str(pattern), values @ ..]) => format::printf(pattern, values)?.into(),
        ("default", [fallback, given @ ..]) => given.first().filter(|given| is_true(given)).unwrap_or(fallback).clone(),
        ("coalesce", _) => arguments.iter().find(|value| is_true(value)).cloned().unwrap_or_default(),
        ("all", _) => arguments.iter().all(is_true).into(),
        ("any", _) => arguments.iter().any(is_true).into(),
        ("ternary", [yes, no, Bool(condition)]) => if *condition { yes } else { no }.clone(),
        ("toString", [value]) => format::text(value).into(),
        ("toJson" | "mustToJson", [value]) => to_json(value).into(),
        ("toRawJson", [value]) => value.to_string().into(),
        ("toYaml", [value]) => to_yaml(value).trim_end_matches('\n').into(),
        ("quote", _) => {
            texts(arguments).map(|text| format::quoted(&text)).collect::<Option<Vec<_>>>()?.join(" ").into()
        }
        ("squote", _) => joined(texts(arguments).map(|text| format!("'{text}'")), " "),
        ("cat", _) => joined(texts(arguments), " "),
        ("join", [Str(separator), value]) if separator.len() < 256 => {
            joined(texts(value.as_list().unwrap_or(std::slice::from_ref(value))), separator)
        }
        ("trunc", [Int(length), Str(text)]) => {
            let count = usize::try_from(length.unsigned_abs()).unwrap_or(usize::MAX).min(text.len());
            if *length < 0 { text.get(text.len() - count..)? } else { text.get(..count)? }.into()
        }
        ("substr", [Int(start @ 0..), Int(end), Str(text)]) => {
            text.get(*start as usize..usize::try_from(*end).unwrap_or(usize::MAX).min(text.len()))?.into()
        }
        ("repeat", [Int(count @ 0..=MAX_COUNT), Str(text)]) if text.len() < 1024 => text.repeat(*count as usize).into(),
        ("indent" | "nindent", [Int(count @ 0..=64), Str(text)]) => {
            let line_break = format!("\n{}", " ".repeat(*count as usize));
            format!("{}{}", &line_break[usize::from(name == "indent")..], text.replace('\n', &line_break)).into()
        }
        ("slugify", [Int(longest @ 0..), Str(text)]) => slugify(text, *longest as usize, true).into(),
        ("slugify", [Int(longest @ 0..), Bool(at_words), Str(text)]) => {
            slugify(text, *longest as usize, *at_words).into()
        }
        ("int" | "int64", [value]) => Int(integer(value)),
        ("float64", [value]) => {
            Value::Float(value.as_f64().or(value.text().parse().ok()).unwrap_or(integer(value) as f64))
        }
        ("add", _) => Int(integers().fold(0, i64::wrapping_add)),
        ("add1", [value]) => Int(integer(value).wrapping_add(1)),
        ("sub", [left, right]) => Int(integer(left).wrapping_sub(integer(right))),
        ("mul", _) => Int(integers().fold(1, i64::wrapping_mul)),
        ("div", [left, right]) => Int(integer(left).checked_div(integer(right))?),
        ("mod", [left, right]) => Int(integer(left).checked_rem(integer(right))?),
        ("max", _) => Int(integers().max()?),
        ("min", _) => Int(integers().min()?),
        ("until", [Int(count @ 0..=MAX_COUNT)]) => (0..*count).map(Int).collect(),
        ("list" | "tuple", _) => arguments.to_vec().into(),
        ("first", [List(items)]) => items.first().cloned().unwrap_or_default(),
        ("last", [List(items)]) => items.last().cloned().unwrap_or_default(),
        ("rest", [List(items)]) => items.iter().skip(1).cloned().collect(),
        ("initial", [List(items)]) => items[..items.len().saturating_sub(1)].to_vec().into(),
        ("reverse", [List(items)]) => items.iter().rev().cloned().collect(),
        ("compact", [List(items)]) => items.iter().filter(|item| is_true(item)).cloned().collect(),
        ("uniq", [List(items)]) if items.len() <= 1024 => items
            .iter()
            .enumerate()
            .filter(|(at, item)| !items[..*at].contains(item))
            .map(|(_, item)| item.clone())
            .collect(),
        ("without", [List(items), unwanted @ ..]) => {
            items.iter().filter(|item| !unwanted.contains(item)).cloned().collect()
        }
        ("append" | "push", [List(items), item]) => items.iter().chain([item]).cloned().collect(),
        ("prepend", [List(items), item]) => [item].into_iter().chain(items.iter()).cloned().collect(),
        ("concat", _) if arguments.iter().all(|list| list.as_list().is_some()) => {
            arguments.iter().flat_map(Value::items).cloned().collect()
        }
        ("sortAlpha", [List(items)]) => {
            let mut sorted: Vec<_> = texts(items).map(Value::from).collect();
            sorted.sort();
            sorted.into()
        }
        ("slice", [List(items), Int(start @ 0..)]) => items.get(*start as usize..)?.to_vec().into(),
        ("slice", [List(items), Int(start @ 0..), Int(end @ 0..)]) => {
            items.get(*start as usize..*end as usize)?.to_vec().into()
        }
        ("splitn", [Str(separator), Int(count @ 1..=MAX_COUNT), Str(text)]) if !separator.is_empty() => text
            .splitn(*count as usize, &**separator)
            .enumerate()
            .map(|(at, part)| (format!("_{at}"), Value::from(part)))
            .collect(),
        // Go gives them in any order, so a template sorts them.
        ("keys", [map @ Map(_)]) => map.entries().iter().map(|(key, _)| Str(key.clone())).collect(),
        ("has" | "mustHas", [wanted, list @ (List(_) | Value::Null)]) => {
            list.items().iter().any(|item| equals(item, wanted).unwrap_or(!item.is_scalar() && item == wanted)).into()
        }
        ("dict", _) => arguments
            .chunks(2)
            .map(|pair| (format::text(&pair[0]), pair.get(1).cloned().unwrap_or_else(|| "".into())))
            .collect(),
        ("hasKey", [map @ (Map(_) | Value::Null), Str(key)]) => map.get(key).is_some().into(),
        ("get", [map @ (Map(_) | Value::Null), Str(key)]) => map.get(key).cloned().unwrap_or_else(|| "".into()),
        ("pick" | "omit", [map @ Map(_), keys @ ..]) if keys.iter().all(|key| key.as_str().is_some()) => map
            .entries()
            .iter()
            .filter(|(key, _)| keys.iter().any(|listed| listed.text() == &**key) == (name == "pick"))
            .cloned()
            .collect(),
        ("dig", [keys @ .., fallback, map @ Map(_)]) if !keys.is_empty() => {
            let found = keys.iter().try_fold(Some(map), |value, key| {
                value.map_or(Some(None), |value| Some(value.as_map()?.get(key.as_str()?)))
            })?;
            found.unwrap_or(fallback).clone()
        }
        ("kindIs", [Str(kind), value]) => {
            let kinds = [
                (value.is_null(), "invalid"),
                (value.as_bool().is_some(), "bool"),
                (value.as_i64().is_some(), "int"),
                (value.as_f64().is_some(), "float64"),
                (value.is_scalar(), "string"),
                (value.as_list().is_some(), "slice"),
                (true, "map"),
            ];
            kinds.iter().find(|(is_it, _)| *is_it).is_some_and(|(_, name)| *name == &**kind).into()
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_changes_case_as_in_unicode_or_is_unsupported() {
        assert_eq!(recased("Zürich-Київ-東京", true).as_deref(), Some("ZÜRICH-КИЇВ-東京"));
        assert_eq!(recased("Łódź", false), None);
        for letter in ('\0'..'\u{500}').filter(|letter| letter.is_lowercase() || letter.is_uppercase()) {
            for (to_upper, expected) in
                [(true, letter.to_uppercase().to_string()), (false, letter.to_lowercase().to_string())]
            {
                assert!(recased(&letter.to_string(), to_upper).is_none_or(|own| own == expected), "{letter}");
            }
        }
    }
}
