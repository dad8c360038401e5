//! Runs the `driftlens` program as its users do.

mod applications;
mod audit;
mod check;
mod courses;
mod defaults;
mod diff;
mod empty;
mod erase;
mod eval;
mod files;
mod folder;
mod growth;
mod markdown;
mod memory;
mod plan;
mod render;
mod room;
mod runner;
mod secrets;
mod upgrade;
mod why;
