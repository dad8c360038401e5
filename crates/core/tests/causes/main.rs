//! Causes and cures, on clusters that are made by applying and editing manifests as the API server would.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod cures;
mod examples;
mod manual;
mod story;
mod text;
mod whole_app;
