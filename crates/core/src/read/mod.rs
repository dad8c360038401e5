//! From a scenario's texts to an [`App`]: Argo CD's settings, and the resources with Git's and the cluster's copies.
//!
//! Readers say nothing to the user. What is wrong with a text is recorded as a [`Problem`], which a check words.

pub(crate) mod annotations;
mod app;
pub(crate) mod appset;
pub mod code_block;
pub(crate) mod foreign_text;
pub mod intake;
mod kinds;
mod managed_namespace;
mod manifest;
pub(crate) mod outline;
mod pairing;
pub(crate) mod printed;
mod problem;
mod role;
pub mod scenario_file;
pub(crate) mod settings;
pub(crate) mod shown_version;
mod text;
mod tracking;
pub(crate) mod yaml_error;

pub(crate) use self::{
    app::{App, AppResource, Inputs},
    kinds::{DefinitionCache, Kinds, ResourceKind},
    manifest::{Manifest, ManifestInput},
    problem::Problem,
    role::{Exclusion, Exclusions},
    text::InputText,
    tracking::{Tracking, TrackingMethod},
};
