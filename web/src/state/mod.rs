//! The page's state. Components read the [`Store`]'s signals and call its actions; only this module writes.
//!
//! `store.rs` has the signals. Each other file has the actions for one job.

mod advice;
mod audit;
mod authoring;
mod classroom;
mod clipboard;
mod courses;
mod cures;
mod editing;
mod error;
mod evaluation;
mod files;
mod host;
mod learning;
mod navigation;
mod panes;
mod paste_box;
mod paste_saving;
mod presenting;
mod queries;
mod recent;
mod releases;
mod repository;
mod room;
mod saving;
mod sharing;
mod slots;
mod storage;
mod store;
mod syncing;

pub use advice::OpenProposal;
pub use audit::{AuditPhase, MOST_FILES, MOST_FOLDER_BYTES};
pub use cures::AppCureOffer;
pub use files::carries_files;
pub use navigation::Screen;
pub use panes::Reveal;
pub use releases::Upgrade;
pub use saving::SaveStatus;
pub use sharing::Shareable;
pub use store::{Notice, Store, use_store};
