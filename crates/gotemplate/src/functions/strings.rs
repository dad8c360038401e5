//! Functions on strings. Those that count bytes are not run where Go would cut a character in two.

use driftlens_manifest::Value;

use super::{
    MAX_COUNT,
    call::{Builtin, Call, CallError, Outcome, check_length},
};

pub(super) const FUNCTIONS: &[Builtin] = &[
    ("lower", |call| Ok(call.string()?.chars().map(|letter| as_in_go(letter, lower_case)).collect::<String>().into())),
    ("upper", |call| Ok(call.string()?.chars().map(|letter| as_in_go(letter, upper_case)).collect::<String>().into())),
    ("title", title),
    ("kebabcase", |call| rejoin_words(call, "-")),
    ("snakecase", |call| rejoin_words(call, "_")),
    ("trim", |call| Ok(call.string()?.trim().into())),
    ("trimAll", trim_all),
    ("trimPrefix", |call| call.strings().map(|[start, text]| text.strip_prefix(start).unwrap_or(text).into())),
    ("trimSuffix", |call| call.strings().map(|[end, text]| text.strip_suffix(end).unwrap_or(text).into())),
    ("nospace", |call| Ok(ascii(call)?.replace(char::is_whitespace, "").into())),
    ("contains", |call| call.strings().map(|[part, text]| text.contains(part).into())),
    ("hasPrefix", |call| call.strings().map(|[start, text]| text.starts_with(start).into())),
    ("hasSuffix", |call| call.strings().map(|[end, text]| text.ends_with(end).into())),
    ("replace", replace),
    ("trunc", truncate),
    ("substr", substring),
    ("repeat", repeat),
    ("indent", |call| indent(call, "")),
    ("nindent", |call| indent(call, "\n")),
    ("splitList", |call| Ok(split_all(call)?.into())),
    ("split", |call| Ok(numbered(split_all(call)?))),
    ("splitn", split_some),
];

/// Go's tables are those of Unicode 15, which has none of these letters.
fn as_in_go(letter: char, change_case: fn(char) -> char) -> char {
    let is_newer = |letter: char| matches!(u32::from(letter), 0x1C89..=0x1C8A | 0xA7CB..=0xA7CF | 0xA7D2 | 0xA7D4 | 0xA7DA..=0xA7DC | 0x10D50..=0x10D85 | 0x16EA0..=0x16ED3);
    let changed = change_case(letter);
    if is_newer(letter) || is_newer(changed) { letter } else { changed }
}

/// Go gives one character for each, so `İ` lowers to `i`, without the dot above that Rust adds.
fn lower_case(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

/// Go gives one character for each, so `ß` stays as it is.
fn upper_case(character: char) -> char {
    let moved_by = |distance| char::from_u32(u32::from(character) + distance).unwrap_or(character);
    let mut upper = character.to_uppercase();
    match character {
        _ if upper.len() == 1 => upper.next().unwrap_or(character),
        // Greek with an iota below has a capital of one character too.
        'ᾀ'..='ᾇ' | 'ᾐ'..='ᾗ' | 'ᾠ'..='ᾧ' => moved_by(8),
        'ᾳ' | 'ῃ' | 'ῳ' => moved_by(9),
        _ => character,
    }
}

/// The argument of a function that has rules of its own beyond ASCII.
fn ascii<'a>(call: &Call<'a, '_>) -> Result<&'a str, CallError> {
    let text = call.string()?;
    if text.is_ascii() { Ok(text) } else { Err(CallError::Unsupported) }
}

fn title(call: &mut Call) -> Outcome {
    let mut titled = String::new();
    let mut starts_word = true;
    for character in ascii(call)?.chars() {
        titled.push(if starts_word { character.to_ascii_uppercase() } else { character });
        starts_word = !character.is_ascii_alphanumeric() && character != '_';
    }
    Ok(titled.into())
}

/// sprig has rules of its own for capitals and digits, so this takes only words of small letters.
fn rejoin_words(call: &Call, separator: &str) -> Outcome {
    let words: Vec<_> = call.string()?.split(['-', '_', ' ']).collect();
    let is_plain = |word: &&str| !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase());
    if words.iter().all(is_plain) { Ok(words.join(separator).into()) } else { Err(CallError::Unsupported) }
}

fn trim_all(call: &mut Call) -> Outcome {
    let [unwanted, text] = call.strings()?;
    call.pay((1 + unwanted.len() / 8).saturating_mul(text.len()) / 16)?;
    Ok(text.trim_matches(|character| unwanted.contains(character)).into())
}

fn replace(call: &mut Call) -> Outcome {
    let [old, new, text] = call.strings()?;
    let count = text.matches(old).count();
    call.pay(count / 4)?;
    check_length(0, count, new.len())?;
    Ok(text.replace(old, new).into())
}

/// A negative length keeps the end.
fn truncate(call: &mut Call) -> Outcome {
    let [Value::Int(length), Value::String(text)] = call.arguments else { return Err(CallError::Arguments) };
    let count = usize::try_from(length.unsigned_abs()).unwrap_or(usize::MAX).min(text.len());
    let kept = if *length < 0 { text.get(text.len() - count..) } else { text.get(..count) };
    kept.map(Value::from).ok_or(CallError::Unsupported)
}

/// A negative end is the end of the text.
fn substring(call: &mut Call) -> Outcome {
    let [Value::Int(start), Value::Int(end), Value::String(text)] = call.arguments else {
        return Err(CallError::Unsupported);
    };
    let start = usize::try_from(*start).map_err(|_| CallError::Unsupported)?;
    let end = usize::try_from(*end).unwrap_or(usize::MAX).min(text.len());
    text.get(start..end).map(Value::from).ok_or(CallError::Unsupported)
}

fn repeat(call: &mut Call) -> Outcome {
    let [Value::Int(count @ 0..=MAX_COUNT), Value::String(text)] = call.arguments else {
        return Err(CallError::Unsupported);
    };
    check_length(0, *count as usize, text.len())?;
    Ok(text.repeat(*count as usize).into())
}

fn indent(call: &mut Call, start: &str) -> Outcome {
    let [Value::Int(width), Value::String(text)] = call.arguments else { return Err(CallError::Arguments) };
    let width = usize::try_from(*width).map_err(|_| CallError::Unsupported)?;
    let lines = text.split('\n').count();
    call.pay(lines / 4)?;
    check_length(text.len(), lines, width)?;
    let margin = " ".repeat(width);
    Ok([start, &margin, &text.replace('\n', &format!("\n{margin}"))].concat().into())
}

fn split_all(call: &mut Call) -> Result<Vec<Value>, CallError> {
    let [separator, text] = call.strings()?;
    split(call, separator, usize::MAX, text)
}

fn split_some(call: &mut Call) -> Outcome {
    let [Value::String(separator), Value::Int(most @ 1..=MAX_COUNT), Value::String(text)] = call.arguments else {
        return Err(CallError::Unsupported);
    };
    split(call, separator, *most as usize, text).map(numbered)
}

fn split(call: &mut Call, separator: &str, most: usize, text: &str) -> Result<Vec<Value>, CallError> {
    if separator.is_empty() {
        return Err(CallError::Unsupported);
    }
    call.pay(2 * text.splitn(most, separator).count())?;
    Ok(text.splitn(most, separator).map(Value::from).collect())
}

/// A map with the keys `_0`, `_1` and so on.
fn numbered(parts: Vec<Value>) -> Value {
    parts.into_iter().enumerate().map(|(at, part)| (format!("_{at}"), part)).collect()
}
