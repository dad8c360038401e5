//! Reports as text. Whatever came from a user's file passes through [`terminal`] on its way out.

pub mod applications;
pub mod comparison;
pub mod diagnostic;
mod difference;
pub mod erased;
pub mod github;
pub mod json;
pub mod sync;
mod table;
mod terminal;
pub mod text;

/// What is said of manifest files that hold nothing.
const NO_RESOURCE: &str = "no Kubernetes resource was found in the manifests";
