//! A value that knows where it stands, and the violations that can be said of it.

use driftlens_manifest::{Path, Step, Value, to_json};

use super::refusal::{Cause, ErrorType, Violation};

/// How many characters of a value a violation quotes.
const LONGEST_QUOTED: usize = 300;

/// Stands for a struct, which the API server prints in an internal form, with Go's names for the fields.
pub(super) const ELIDED: &str = "{…}";

#[derive(Clone)]
pub(super) struct Field<'a> {
    /// Null, where it is absent.
    pub(super) value: &'a Value,
    pub(super) path: Path,
}

impl<'a> Field<'a> {
    pub(super) fn root(value: &'a Value) -> Self {
        Self { value, path: Path::default() }
    }

    pub(super) fn key(&self, key: &str) -> Self {
        Self { value: &self.value[key], path: self.path.join(key) }
    }

    /// What a path such as `spec.selector` leads to.
    pub(super) fn get(&self, dotted: &str) -> Self {
        let mut found = self.clone();
        for key in dotted.split('.').filter(|key| !key.is_empty()) {
            found.value = &found.value[key];
            found.path.0.push(key.into());
        }
        found
    }

    /// All that a path such as `ports[].name` leads to.
    pub(super) fn all(&self, dotted: &str) -> Vec<Self> {
        match dotted.split_once("[]") {
            Some((list, rest)) => self.get(list).members().iter().flat_map(|item| item.all(rest)).collect(),
            None => vec![self.get(dotted)],
        }
    }

    /// A list's items, or a map's values.
    pub(super) fn members(&self) -> Vec<Self> {
        self.value.members().map(|(step, value)| Self { value, path: self.path.join(step) }).collect()
    }

    /// Its own key, if it is in a map.
    pub(super) fn own_key(&self) -> &str {
        self.path.last().and_then(Step::key).unwrap_or_default()
    }

    pub(super) fn text(&self) -> &'a str {
        self.value.text()
    }

    pub(super) fn is_set(&self) -> bool {
        is_set(self.value)
    }

    /// Such as `spec.ports[0].name`.
    pub(super) fn name(&self) -> String {
        dotted(&self.path)
    }

    /// Such as `data[key]`, for a value in a map.
    pub(super) fn name_in_map(&self) -> String {
        format!("{}[{}]", dotted(&self.path[..self.path.len().saturating_sub(1)]), self.own_key())
    }

    pub(super) fn violation(&self, error_type: ErrorType, detail: impl Into<String>) -> Violation {
        let is_value_shown = !matches!(error_type, ErrorType::Required | ErrorType::Forbidden | ErrorType::TooLong);
        Violation {
            cause: if error_type == ErrorType::Required { Cause::Missing } else { Cause::Invalid },
            paths: vec![self.path.clone()],
            field: self.name(),
            error_type,
            value: if is_value_shown { shown(self.value) } else { String::new() },
            detail: detail.into(),
        }
    }

    pub(super) fn required(&self, detail: impl Into<String>) -> Violation {
        self.violation(ErrorType::Required, detail)
    }

    pub(super) fn forbidden(&self, detail: impl Into<String>) -> Violation {
        self.violation(ErrorType::Forbidden, detail)
    }

    pub(super) fn invalid(&self, detail: impl Into<String>) -> Violation {
        self.violation(ErrorType::Invalid, detail)
    }

    pub(super) fn duplicate_of(&self, first: &Field<'_>) -> Violation {
        self.violation(ErrorType::Duplicate, "").beside(&first.path)
    }

    pub(super) fn unsupported(&self, supported: &[impl AsRef<str>]) -> Violation {
        let supported: Vec<_> = supported.iter().map(|value| format!("{:?}", value.as_ref())).collect();
        self.violation(ErrorType::Unsupported, format!("supported values: {}", supported.join(", ")))
    }
}

/// Go cannot tell an empty string or list from none. It can tell an empty struct.
pub(super) fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.is_empty(),
        Value::List(items) => !items.is_empty(),
        _ => true,
    }
}

pub(super) fn dotted(path: &[Step]) -> String {
    let mut name = String::new();
    for step in path {
        match step {
            Step::Key(key) if name.is_empty() => name += key,
            Step::Key(key) => name += &format!(".{key}"),
            Step::Index(index) => name += &format!("[{index}]"),
        }
    }
    name
}

fn shown(value: &Value) -> String {
    match value {
        Value::Map(_) if value.get("matchLabels").is_some() && value.entries().len() == 1 => as_json(value),
        Value::Map(_) => ELIDED.to_owned(),
        Value::List(items) if !items.iter().all(Value::is_scalar) => "[…]".to_owned(),
        _ => as_json(value),
    }
}

/// A value as the API server prints one, cut off if it is long.
pub(super) fn as_json(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| to_json(value), |text| format!("{text:?}"));
    match text.char_indices().nth(LONGEST_QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
