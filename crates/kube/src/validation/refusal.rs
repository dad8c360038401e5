//! The API server's answer to an invalid object.

use std::{collections::BTreeSet, fmt};

use driftlens_manifest::{Path, Value};

/// How many violations a refusal quotes. It counts the others.
const MOST_QUOTED: usize = 20;

/// Why the API server refuses a well-formed object. It displays as the server words it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// Such as `Deployment.apps "web"`.
    subject: String,
    /// At least one, and no two alike.
    pub violations: Vec<Violation>,
}

/// One thing that is wrong with an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// What sort of thing.
    pub cause: Cause,
    /// The field at fault, and then the others that make it so. They are paths in the object that would be stored.
    pub paths: Vec<Path>,
    /// The API server's name for the field, which is not always its path.
    pub(super) field: String,
    pub(super) error_type: ErrorType,
    pub(super) value: String,
    pub(super) detail: String,
}

/// What sort of thing is wrong, as far as that decides what helps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Something is absent, as it would be from an excerpt.
    Missing,
    /// A field would change that cannot, or not in that way.
    Immutable,
    /// The annotations are too large.
    AnnotationsTooLong,
    /// A value is wrong, alone or beside another.
    Invalid,
    /// It only follows from the other violations.
    Consequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ErrorType {
    Required,
    Forbidden,
    TooLong,
    Invalid,
    WrongType,
    Unsupported,
    NotFound,
    Duplicate,
    TooMany,
}

impl Refusal {
    pub(super) fn of(object: &Value, mut violations: Vec<Violation>) -> Option<Self> {
        if violations.iter().all(|violation| violation.cause == Cause::Consequence) {
            return None;
        }
        let mut seen = BTreeSet::new();
        violations.retain(|violation| seen.insert(violation.to_string()));
        let kind = object["kind"].text();
        let name = object["metadata"]["name"].text();
        let subject = match object["apiVersion"].text().split_once('/') {
            Some((group, _)) => format!("{kind}.{group} {name:?}"),
            None => format!("{kind} {name:?}"),
        };
        Some(Self { subject, violations })
    }

    /// Whether any violation has this cause.
    pub fn has(&self, cause: Cause) -> bool {
        self.violations.iter().any(|violation| violation.cause == cause)
    }

    /// Whether mending all violations of this cause would leave none.
    pub fn is_only(&self, cause: Cause) -> bool {
        self.violations.iter().all(|violation| violation.cause == cause || violation.cause == Cause::Consequence)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = self.violations.as_slice() {
            return write!(f, "{} is invalid: {only}", self.subject);
        }
        let mut quoted: Vec<_> = self.violations.iter().take(MOST_QUOTED).map(Violation::to_string).collect();
        if self.violations.len() > MOST_QUOTED {
            quoted.push(format!("and {} more", self.violations.len() - MOST_QUOTED));
        }
        write!(f, "{} is invalid: [{}]", self.subject, quoted.join(", "))
    }
}

impl std::error::Error for Refusal {}

impl Violation {
    pub(super) fn named(self, field: impl Into<String>) -> Self {
        Self { field: field.into(), ..self }
    }

    pub(super) fn showing(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub(super) fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    /// Adds another field that bears on it.
    pub(super) fn beside(mut self, other: &Path) -> Self {
        if !self.paths.contains(other) {
            self.paths.push(other.clone());
        }
        self
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { field, value, detail, .. } = self;
        write!(f, "{}: ", if field.is_empty() { "<nil>" } else { field })?;
        match self.error_type {
            ErrorType::Required => f.write_str("Required value"),
            ErrorType::Forbidden => f.write_str("Forbidden"),
            ErrorType::TooLong => f.write_str("Too long"),
            ErrorType::Invalid | ErrorType::WrongType => write!(f, "Invalid value: {value}"),
            ErrorType::Unsupported => write!(f, "Unsupported value: {value}"),
            ErrorType::NotFound => write!(f, "Not found: {value}"),
            ErrorType::Duplicate => write!(f, "Duplicate value: {value}"),
            ErrorType::TooMany => write!(f, "Too many: {value}"),
        }?;
        if detail.is_empty() { Ok(()) } else { write!(f, ": {detail}") }
    }
}
