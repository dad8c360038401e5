//! What the page works out, in plain types that need no browser.

pub mod answers;
pub mod applications;
pub mod audit;
pub mod blind_spots;
pub mod columns;
pub mod edits;
pub mod embed_view;
pub mod examples;
pub mod file_text;
pub mod findings;
#[cfg(test)]
mod fixtures;
pub mod focus;
pub mod layout;
pub mod library;
pub mod marks;
pub mod names;
pub mod outgoing;
pub mod output_summary;
pub mod paste_box;
pub mod progress;
pub mod releases;
pub mod results;
pub mod route;
pub mod saved;
pub mod secret_strings;
pub mod slot;
pub mod snippet;
pub mod spotlight;
pub mod sync;
pub mod truth_table;
pub mod typical;
pub mod undo;
pub mod verdict;
pub mod view_name;
pub mod wording;
pub mod work;
