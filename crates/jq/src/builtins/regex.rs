//! `test` and `match`. gojq uses Go's regular expressions, which like regex-lite have no look-around.

use std::{cell::RefCell, rc::Rc};

use driftlens_manifest::Value;
use regex_lite::{Match, Regex};

use super::Outcome;
use crate::{Failure, meter};

/// An expression tests the same few patterns against many strings.
const KEPT_PATTERNS: usize = 16;

/// What regex-lite accepts and Go refuses or reads otherwise.
const NOT_AS_IN_GO: [&str; 11] = ["\\<", "\\>", "\\u", "\\U", "**", "++", "*+", "+*", "?+", "(?x", "(?R"];

thread_local! {
    static COMPILED: RefCell<Vec<Rc<Regex>>> = const { RefCell::new(Vec::new()) };
}

fn compile(text: &str, pattern: &str, flags: &Value) -> Result<Rc<Regex>, String> {
    if !matches!(flags, Value::Null | Value::String(_)) || flags.text().contains(|flag| !"gim".contains(flag)) {
        return Err(format!("{flags} are not flags that a regular expression can have here"));
    }
    meter::charge((text.len() + 16).saturating_mul(pattern.len() + 1) / 64)?;
    let mode = |flag: char, mode: &'static str| if flags.text().contains(flag) { mode } else { "" };
    let full = format!("{}{}{pattern}", mode('i', "(?i)"), mode('m', "(?s)"));
    let unknown = || {
        meter::stop(Failure::Unsupported(format!(
            "Driftlens cannot read the regular expression `{pattern}` as Go does"
        )))
    };
    let unescaped =
        ["\\\\", "\\*", "\\+", "\\?"].iter().fold(pattern.to_owned(), |rest, escape| rest.replace(escape, "_"));
    if full.contains("(?i") && !pattern.is_ascii() || NOT_AS_IN_GO.iter().any(|part| unescaped.contains(part)) {
        return Err(unknown());
    }
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(known) = compiled.iter().find(|known| known.as_str() == full) {
            return Ok(known.clone());
        }
        let regex = Rc::new(Regex::new(&full).map_err(|_| {
            // Go knows Unicode classes and quoting, and takes stray brackets literally.
            let go_may_read_it = ["\\p", "\\P", "\\Q", "\\0", "{", "]"].iter().any(|part| pattern.contains(part));
            if go_may_read_it { unknown() } else { format!("`{pattern}` is not a regular expression that Go accepts") }
        })?);
        compiled.truncate(KEPT_PATTERNS - 1);
        compiled.insert(0, regex.clone());
        Ok(regex)
    })
}

pub(super) fn test(input: &Value, pattern: &Value, flags: &Value) -> Outcome {
    let Some((text, pattern)) = input.as_str().zip(pattern.as_str()) else { return Ok(None) };
    Ok(Some(compile(text, pattern, flags)?.is_match(text).into()))
}

pub(super) fn matches(input: &Value, pattern: &Value, flags: &Value) -> Outcome {
    let Some((text, pattern)) = input.as_str().zip(pattern.as_str()) else { return Ok(None) };
    let regex = compile(text, pattern, flags)?;
    let describe = |found: Option<Match<'_>>| {
        Value::from_iter([
            ("offset", found.map_or(Value::Int(-1), |found| text[..found.start()].chars().count().into())),
            ("length", found.map_or(0, |found| found.as_str().chars().count()).into()),
            ("string", found.map_or(Value::Null, |found| found.as_str().into())),
        ])
    };
    let all = regex.captures_iter(text).take(if flags.text().contains('g') { usize::MAX } else { 1 }).map(|groups| {
        meter::charge(groups.len() * (8 + text.len() / 64))?;
        let named = groups.iter().zip(regex.capture_names()).skip(1);
        let captures =
            named.map(|(found, name)| describe(found).with(&["name"], name.map_or(Value::Null, Value::from)));
        Ok(describe(groups.get(0)).with(&["captures"], captures.collect::<Value>()))
    });
    all.collect::<Result<Value, String>>().map(Some)
}
