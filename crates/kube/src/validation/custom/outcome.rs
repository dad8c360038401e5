//! What the checks of one custom resource have found.

use driftlens_manifest::Path;

use crate::validation::{field::Field, refusal::Violation};

/// A walk ends when it has found so many violations, or so many unchecked rules.
const MOST_FOUND: usize = 1000;

/// A part of a definition that bears on an object, and was not checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unchecked {
    /// The field that it is about.
    pub path: Path,
    /// The rule, pattern or format, as the definition has it.
    pub rule: String,
    /// Why not.
    pub obstacle: Obstacle,
}

/// Why a rule was not checked. It displays as a clause about the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// It is too long or too deep, or not valid.
    #[error("it cannot be read")]
    Unreadable,
    /// It calls one of Kubernetes' functions that is not simulated.
    #[error("`{0}` is not simulated")]
    UnknownFunction(String),
    /// It needs something else that is not simulated.
    #[error("it cannot be run here")]
    Unsupported,
    /// The object's budget is spent.
    #[error("it is past the limit on steps")]
    OutOfSteps,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) violations: Vec<Violation>,
    pub(super) unchecked: Vec<Unchecked>,
}

impl Outcome {
    pub(super) fn add(&mut self, violation: Violation) {
        self.violations.push(violation);
    }

    pub(super) fn skip(&mut self, field: &Field<'_>, rule: &str, obstacle: Obstacle) {
        self.unchecked.push(Unchecked { path: field.path.clone(), rule: rule.trim().to_owned(), obstacle });
    }

    /// Whether a walk should go no further.
    pub(super) fn is_full(&self) -> bool {
        let is_spent = self.unchecked.last().is_some_and(|last| last.obstacle == Obstacle::OutOfSteps);
        is_spent || self.violations.len().max(self.unchecked.len()) >= MOST_FOUND
    }
}
