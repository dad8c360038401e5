//! Finds the tools, and installs those that are missing into `.tools/`, each in a folder named after its version.

mod browser;
mod installer;
mod mkdocs;
mod npm;
mod programs;
mod toolchain;

pub use browser::chromium;
pub use mkdocs::mkdocs;
pub use npm::npm_packages;
pub use programs::actionlint;
pub use toolchain::{WASM_TARGET, linters, rust};

use crate::shell::Shell;

/// Makes sure of all that a build of the page needs.
pub fn page_tools(shell: &mut Shell) -> anyhow::Result<()> {
    rust(shell)?;
    npm_packages(shell)?;
    programs::trunk_and_its_tools(shell)
}
