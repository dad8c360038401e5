//! What a Kubernetes API server, and kubectl in front of it, do with an object.
//!
//! The layers, each on those before it: [`schema`] says what type a field has; [`go`] and [`defaults`] give an object
//! the form in which it is stored; [`patch`] is client-side apply's merge; [`ownership`] is server-side apply's;
//! [`validation`] says what is refused; and [`server`] puts them together. No admission webhook or controller is simulated.
//!
//! Each operation costs n log n in the length of lists and maps and in the number of field managers.

pub mod defaults;
pub mod duration;
mod error;
mod field_set;
pub mod go;
pub mod ownership;
pub mod patch;
pub mod quantity;
pub mod schema;
pub mod server;
pub mod validation;
pub mod versions;

pub use error::{FieldError, Problem};

/// The annotation in which client-side apply keeps what it applied last.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
