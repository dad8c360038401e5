//! Finds the tools, and installs those that are missing into `.tools/`, each in a folder named after its version.

mod browser;
mod installer;
mod mkdocs;
mod npm;
mod page_compiler;
mod programs;
mod toolchain;

pub use browser::chromium;
pub use mkdocs::mkdocs;
pub use npm::npm_packages;
pub use page_compiler::page_compiler;
pub use programs::{actionlint, page_tools};
pub use toolchain::{WASM_TARGET, linters, rust};
