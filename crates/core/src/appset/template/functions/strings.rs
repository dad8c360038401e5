//! The functions whose arguments are all strings.

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Value, parse_json, parse_value};
use regex_lite::Regex;
use sha2::{Digest, Sha256};

use super::{Refusal, letter_case::recased};
use crate::appset::template::as_go;

/// A name as Argo CD makes it fit for DNS.
pub(crate) fn normalize(name: &str) -> String {
    let fit = |character: char| if character.is_ascii_alphanumeric() || character == '.' { character } else { '-' };
    name.to_ascii_lowercase().chars().map(fit).take(253).collect::<String>().trim_matches(['-', '.']).into()
}

pub(super) fn slugify(name: &str, longest: usize, at_words: bool) -> String {
    let slug = Vec::from_iter(normalize(name).split(['-', '.']).filter(|word| !word.is_empty())).join("-");
    let end = match slug.get(..=longest).filter(|_| longest > 0) {
        Some(start) if at_words => start.rfind('-').unwrap_or(longest),
        Some(_) => longest,
        None => slug.len(),
    };
    slug[..end].into()
}

/// Whether its words need no finding. sprig has rules of its own for capitals and digits.
fn is_plain_words(text: &str) -> bool {
    text.split(['-', '_', ' ']).all(|word| !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase()))
}

/// Nothing, if the name and the arguments fit none of them.
pub(super) fn call(name: &str, arguments: &[&str]) -> Option<Result<Value, Refusal>> {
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
