//! What the sync view says, worked out from a report.

pub mod focus;
pub mod profile;
pub mod retries;
pub mod size;
pub mod summary;
pub mod waves;
pub mod ways;

#[cfg(test)]
mod fixtures;
