//! What a Kubernetes API server, and kubectl in front of it, do with an object.
//!
//! The layers, each on those before it: [`schema`] says what type a field has; [`go`] and [`defaults`] give an object
//! the form in which it is stored; [`patch`] is client-side apply's merge; [`ownership`] is server-side apply's; and
//! [`server`] puts them together. No admission webhook or controller is simulated.

pub mod defaults;
pub mod duration;
pub mod go;
pub mod ownership;
pub mod patch;
pub mod quantity;
pub mod schema;
pub mod server;

use driftlens_manifest::{Path, Step};

/// The annotation in which client-side apply keeps what it applied last.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Why an object cannot be merged or stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{path}` {problem}")]
pub struct Fault {
    /// The field at fault.
    pub path: Path,
    /// What is wrong with it, as the rest of a sentence.
    pub problem: String,
}

impl Fault {
    fn new(problem: impl Into<String>) -> Self {
        Self { path: Path::default(), problem: problem.into() }
    }

    /// The same fault, seen from one level up.
    fn below(mut self, step: impl Into<Step>) -> Self {
        self.path.0.insert(0, step.into());
        self
    }
}
