//! Go's own template functions, and those of sprig in common use. One that is not here is named, never guessed.

mod letter_case;
mod strings;
mod values;

use std::collections::HashMap;

use driftlens_manifest::Value;

use crate::{ErrorKind, StringMaps};

const NAMES: &str = include_str!("../../data/functions.txt");

/// Why a function gives no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallError {
    /// Go refuses the number or the types of the arguments.
    Arguments,
    /// The function takes the arguments, and fails.
    Failed(ErrorKind),
    /// What Go gives for these arguments is not worked out here.
    Unsupported,
}

/// A function that the caller adds. Its work must be linear in its arguments and its result, as that is what it pays for.
pub type Function = fn(&[Value]) -> Result<Value, CallError>;

/// The functions that a template can call.
#[derive(Clone)]
pub struct Functions(HashMap<&'static str, Option<Function>>);

impl Functions {
    /// Go's own functions, and all of sprig's.
    pub fn sprig() -> Self {
        let names = NAMES.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        Self(names.map(|name| (name, None)).collect())
    }

    /// The same without one, whose name a template then cannot use.
    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name);
        self
    }

    /// The same with one more.
    #[must_use]
    pub fn with(mut self, name: &'static str, function: Function) -> Self {
        self.0.insert(name, Some(function));
        self
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn call(&self, name: &str, arguments: &[Value], string_maps: &StringMaps) -> Result<Value, CallError> {
        match self.0.get(name) {
            Some(Some(function)) => function(arguments),
            _ => call(name, arguments, string_maps),
        }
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

pub(super) fn call(name: &str, arguments: &[Value], string_maps: &StringMaps) -> Result<Value, CallError> {
    // sprig's functions for maps take `map[string]any` alone.
    let is_misfit = match (name, arguments) {
        ("hasKey" | "get" | "keys" | "pick" | "omit", [map, ..]) => string_maps.has(map),
        ("dig", [keys @ .., _, map]) => {
            keys.iter().try_fold(map, |map, key| (!string_maps.has(map)).then(|| &map[key.text()])).is_none()
        }
        _ => false,
    };
    if is_misfit {
        return Err(CallError::Failed(ErrorKind::StringMap { function: name.into() }));
    }
    let strings: Option<Vec<_>> = arguments.iter().map(Value::as_str).collect();
    let result = match strings.and_then(|strings| strings::call(name, &strings)) {
        Some(result) => Some(result?),
        None => values::call(name, arguments, string_maps),
    };
    // Here a misfit is Go's own error. Elsewhere it may be a case that Go handles in a way of its own.
    const CHECKED: &str = "eq ne lt le gt ge len index lower upper trim replace contains hasPrefix hasSuffix trimPrefix trimSuffix split \
        splitList trunc b64enc hasKey ternary indent nindent regexMatch first last";
    let is_past_limit =
        matches!((name, arguments), ("trunc" | "indent" | "nindent", [Value::Int(_), Value::String(_)]));
    result.ok_or(if !is_past_limit && CHECKED.split_whitespace().any(|checked| checked == name) {
        CallError::Arguments
    } else {
        CallError::Unsupported
    })
}
