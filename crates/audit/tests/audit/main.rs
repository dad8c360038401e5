//! Audits of small repositories.

mod adoption;
mod finding;
mod fixes;
mod sources;
mod support;
mod verdicts;
