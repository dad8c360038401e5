//! What the page works out, in plain types that need no browser.

pub mod answers;
pub mod applications;
pub mod blind_spots;
pub mod desk;
pub mod edits;
pub mod examples;
pub mod findings;
#[cfg(test)]
mod fixtures;
pub mod grid;
pub mod history;
pub mod library;
pub mod marks;
pub mod outgoing;
pub mod progress;
pub mod results;
pub mod route;
pub mod saved;
pub mod snippet;
pub mod spotlight;
pub mod strings;
pub mod sync;
pub mod verdict;
pub mod wording;
pub mod work;
