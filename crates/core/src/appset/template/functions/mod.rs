//! Go's own template functions, sprig's in common use, and Argo CD's. One that is not here is named, never guessed.

mod letter_case;
mod strings;
mod values;

use driftlens_manifest::Value;

pub(crate) use self::strings::normalize;
use super::StringMaps;

/// Every function that an ApplicationSet can call. Argo CD takes `env`, `expandenv` and `getHostByName` out of sprig.
const NAMES: &str = include_str!("../../../../data/template-functions.txt");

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
    let result = match strings.and_then(|strings| strings::call(name, &strings)) {
        Some(result) => Some(result?),
        None => values::call(name, arguments, string_maps),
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
