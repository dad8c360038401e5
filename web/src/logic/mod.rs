//! What the page works out, in plain types that need no browser.

pub mod blind_spots;
pub mod edits;
pub mod examples;
#[cfg(test)]
mod fixtures;
pub mod grid;
pub mod history;
pub mod marks;
pub mod results;
pub mod saved;
pub mod spotlight;
pub mod strings;
pub mod wording;
pub mod work;
