//! What is withheld from a scenario before it is stored or shared.

use serde::{Deserialize, Serialize};

use crate::Scenario;

/// Which values count as secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Redaction {
    /// The values of Secrets, in their last-applied copies too.
    Secrets,
    /// Those, and whatever else looks like a password, a token or a private key.
    SecretLooking,
}

/// A scenario in which secret values are replaced, equal ones by equal stand-ins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Redacted {
    /// The scenario afterwards.
    pub scenario: Scenario,
    /// The keys whose values were replaced, each once. It is empty only if the scenario is unchanged.
    pub replaced: Vec<String>,
}

/// Why text is withheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WithheldAs {
    /// It is a value of a Secret, or a line of one.
    Value,
    /// It is a comment in a Secret.
    Comment,
    /// It repeats a secret value.
    Copy,
    /// It looks like a password, a token or a private key.
    SecretLooking,
}
