//! The data that passes between the engine and whatever drives it: a [`Scenario`] goes in, a [`Report`] comes out.
//!
//! Nothing here knows what Argo CD does, so the page can depend on this crate without loading the engine.

mod argocd_version;
pub mod audit;
pub mod course;
pub mod embed;
pub mod export;
mod finding_code;
pub mod folder;
pub mod html;
pub mod intake;
pub mod link;
mod place;
mod report;
mod scenario;
pub mod secrets;
pub mod upgrade;
pub mod vocabulary;
pub mod worker;

pub use argocd_version::{ArgocdVersion, MINOR_RELEASES, MinorRelease, NotAVersion, RequestedVersion, ShownVersion};
pub use finding_code::FindingCode;
pub use place::{Edit, FileId, Input, Place, apply_edits};
pub use report::*;
pub use scenario::{Expect, Probe, SCENARIO_VERSION, Scenario, same_input};

/// The release of Argo CD whose behaviour the engine follows, unless a scenario names another.
pub const ARGOCD_VERSION: &str = "3.5.1";

/// The most text that one input may hold, in bytes.
pub const MAX_INPUT_BYTES: usize = 16 * 1024 * 1024;
