//! Runs the `driftlens` program as its users do.

mod check;
mod courses;
mod erase;
mod eval;
mod files;
mod folder;
mod markdown;
