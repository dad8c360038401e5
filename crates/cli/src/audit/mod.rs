//! What `driftlens audit` adds to the audit's engine: other programs, changes to files, progress and the formats.

pub mod fixes;
pub mod print;
mod progress;
mod render;

pub use progress::Progress;
pub use render::Renderer;
