//! Edits that the engine suggests. Each is made in a copy of the scenario, and offered only if it works there.
//!
//! A *fix* makes a finding go. A *cure* makes a difference or a refused sync go. A *proposal* is a rule for a line that
//! the user points at.

pub(crate) mod causes;
pub(crate) mod cures;
pub(crate) mod default_waves;
pub(crate) mod fixes;
mod nesting;
mod new_rule;
pub(crate) mod proposal;
pub(crate) mod size_cures;

use std::rc::Rc;

use driftlens_model::{Edit, Scenario};

pub use self::proposal::ProposalError;
use crate::{
    checks::Analysis,
    finding::PendingFinding,
    read::{App, Manifest},
};

/// One resource of a scenario, with all its settings.
#[derive(Default)]
pub(crate) struct Part {
    /// Only its rules are read. The manifests are those below.
    pub(crate) scenario: Scenario,
    pub(crate) live: Option<Rc<Manifest>>,
    pub(crate) desired: Option<Rc<Manifest>>,
    pub(crate) definition: Option<Rc<Manifest>>,
}

/// All that advice needs of the engine.
pub(crate) trait Trials {
    /// Works out the scenario of an analysis with these edits made.
    fn analyse_edited(&self, base: &Analysis, edits: &[Edit]) -> Analysis;

    /// The findings of that scenario.
    fn check_edited(&self, base: &Analysis, edits: &[Edit]) -> Vec<PendingFinding>;

    /// Reads a part of the scenario of an analysis. That costs nothing for the resources that it leaves out.
    fn read_part(&self, base: &Analysis, part: Part) -> App;

    /// Works out a part that has been read.
    fn analyse_read(&self, base: &Analysis, part: App) -> Analysis;
}
