//! What Argo CD does with ignore rules, as one pure function: [`evaluate`].
//!
//! ```text
//! Scenario ── read ──► documents and rules ── erase ──► compare ──► sync ──► checks ──► Report
//! ```
//!
//! An [`Engine`] gives the same answers, and keeps what it parsed and ran from one call to the next.

mod analysis;
mod appset;
mod blind_spots;
mod cache;
mod checks;
pub mod code_block;
mod compare;
pub mod course_file;
mod engine;
mod erase;
mod expect;
mod input;
mod jq;
mod options;
mod propose;
mod redact;
mod remainder;
mod report;
mod resource;
mod route;
mod rules;
pub mod scenario_file;
mod sensitive;
mod sequences;
mod subject;
mod sync;
mod table;
mod words;

use driftlens_model::{Parts, Report, Scenario};

pub use engine::Engine;

/// The stack that the deepest allowed input needs. Give the engine a thread of this size.
pub const STACK_BYTES: usize = 32 * 1024 * 1024;

/// The whole report for a scenario. It uses no clock, file or network, and trouble inside the inputs is a finding.
pub fn evaluate(scenario: &Scenario) -> Report {
    Engine::default().evaluate(scenario, Parts::ALL)
}
