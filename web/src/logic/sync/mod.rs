//! What the sync view says, worked out from a report.

pub mod apply_options;
pub mod profile;
pub mod resources;
pub mod retries;
pub mod size;
pub mod summary;
pub mod waves;
