//! Runs the `driftlens` program as its users do.

mod check;
mod courses;
mod diff;
mod erase;
mod eval;
mod files;
mod folder;
mod markdown;
mod plan;
