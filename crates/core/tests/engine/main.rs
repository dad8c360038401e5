//! The engine through its public functions.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod advice;
mod application_resets;
mod application_sets;
mod apps;
mod comparing;
mod controller;
mod erasing;
mod field_types;
mod files;
mod fixes;
mod guards;
mod independence;
mod pastes;
mod patch_edits;
mod properties;
mod reference;
mod releases;
mod rules_alone;
mod support;
mod syncing;
mod upgrade;
