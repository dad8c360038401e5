//! Audits of small repositories.

mod adoption;
mod finding;
mod fixes;
mod generated_settings;
mod sources;
mod support;
mod verdicts;
