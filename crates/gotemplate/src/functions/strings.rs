//! The functions whose arguments are all strings.

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Value, parse_json};
use regex_lite::Regex;
use sha2::{Digest, Sha256};

use super::{CallError, letter_case::recased};
use crate::with_floats;

/// Whether its words need no finding. sprig has rules of its own for capitals and digits.
fn is_plain_words(text: &str) -> bool {
    text.split(['-', '_', ' ']).all(|word| !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase()))
}

/// Nothing, if the name and the arguments fit none of them.
pub(super) fn call(name: &str, arguments: &[&str]) -> Option<Result<Value, CallError>> {
    let with_regex = |pattern: &str, work: &dyn Fn(Regex) -> Value| {
        // Go folds the case of any letter, and regex-lite only that of ASCII.
        if pattern.contains("(?i") && !arguments.iter().all(|text| text.is_ascii()) {
            return Some(Err(CallError::Unsupported));
        }
        Some(Regex::new(pattern).map(work).map_err(|_| CallError::Unsupported))
    };
    let is_small = |text: &str, new: &str| text.len().saturating_mul(new.len()) < 1 << 24;
    Some(Ok(match (name, arguments) {
        ("lower" | "upper", [text]) => match recased(text, name == "upper") {
            Some(recased) => recased.into(),
            None => return Some(Err(CallError::Unsupported)),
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
        ("replace", [_, new, text]) if !is_small(text, new) => return Some(Err(CallError::Unsupported)),
        ("replace", [old, new, text]) => text.replace(old, new).into(),
        ("splitList" | "split", ["", _]) => return Some(Err(CallError::Unsupported)),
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
        ("fromJson" | "mustFromJson", [text]) => with_floats(&parse_json(text)?),
        ("fail", [why]) => return Some(Err(CallError::Failed(crate::ErrorKind::Fail((*why).into())))),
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
