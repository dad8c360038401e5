//! Edits that the engine suggests. Each is made in a copy of the scenario, and offered only if it works there.
//!
//! A *fix* makes a finding go. A *cure* makes a difference or a refused sync go. A *proposal* is a rule for a line that
//! the user points at.

pub(crate) mod cures;
pub(crate) mod default_waves;
pub(crate) mod fixes;
mod new_rule;
pub(crate) mod proposal;
pub(crate) mod size_cures;

use driftlens_model::Edit;

pub use self::proposal::ProposalError;
use crate::{checks::Analysis, finding::PendingFinding};

/// All that advice needs of the engine.
pub(crate) trait Trials {
    /// Works out the scenario of an analysis with these edits made.
    fn analyse_edited(&self, base: &Analysis, edits: &[Edit]) -> Analysis;

    /// The findings of that scenario.
    fn check_edited(&self, base: &Analysis, edits: &[Edit]) -> Vec<PendingFinding>;
}
