//! Finds the tools, and installs those that are missing into `.tools/`, each in a folder named after its version.

mod browser;
mod docusaurus;
mod installer;
mod mkdocs;
mod npm;
mod programs;
mod toolchain;

use anyhow::Result;

pub use self::browser::{CHROMIUM, FIREFOX};
pub use self::docusaurus::docusaurus;
pub use self::mkdocs::mkdocs;
pub use self::npm::npm_packages;
pub use self::programs::{actionlint, hugo};
pub use self::toolchain::{WASM_TARGET, linters, rust};
use crate::shell::Shell;

/// Makes sure of all that a quick build of the page needs.
pub fn page_tools(shell: &mut Shell) -> Result<()> {
    rust(shell)?;
    npm_packages(shell)?;
    programs::trunk(shell)?;
    programs::wasm_bindgen(shell)
}

/// Makes sure of all that a build for download needs.
pub fn release_tools(shell: &mut Shell) -> Result<()> {
    page_tools(shell)?;
    programs::wasm_opt(shell)
}
