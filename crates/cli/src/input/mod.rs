//! From the files on the command line to scenarios, and from places in those back to the files.

mod any_files;
mod app_files;
mod check_files;
mod element;
mod empty;
mod error;
mod example;
mod file;
mod markdown;
mod options;
mod pieces;
mod reader;
mod scenario;
mod version;

pub use any_files::{AnyFiles, Sorting};
pub use app_files::AppFiles;
pub use check_files::CheckFiles;
pub use error::InputError;
pub use file::{Location, SourceFile};
pub use reader::FileReader;
pub use scenario::LoadedScenario;
pub use version::VersionOption;
