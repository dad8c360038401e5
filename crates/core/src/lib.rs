//! What Argo CD does with ignore rules, as one pure function: [`evaluate`].
//!
//! ```text
//! Scenario ── read ──► erase ──► compare ──► sync ──► checks ──► advice ──► Report
//! ```
//!
//! Each stage is a folder, takes the finished result of the one before, and imports from no later one. An [`Engine`]
//! gives the same answers, and keeps what it worked out from one call to the next.

mod advice;
mod checks;
mod compare;
pub mod course_file;
mod engine;
mod erase;
mod explain;
mod finding;
mod read;
pub mod release;
pub mod render;
mod report;
mod support;
mod sync;
mod unknown;
mod upgrade;

use driftlens_model::{Parts, Report, Scenario};

pub use self::{
    advice::ProposalError,
    engine::{Engine, repository},
    read::{code_block, intake, scenario_file},
};

/// The stack that the deepest allowed input needs. Give the engine a thread of this size.
pub const STACK_BYTES: usize = 32 * 1024 * 1024;

/// The whole report for a scenario. It uses no clock, file or network, and trouble inside the inputs is a finding.
///
/// Messages and differences have masks in place of the values of Secrets. Whole documents and edits keep them.
pub fn evaluate(scenario: &Scenario) -> Report {
    Engine::default().evaluate(scenario, Parts::ALL)
}
