//! Formats the sources, or checks that they are formatted.

use std::path::PathBuf;

use anyhow::Result;
use walkdir::WalkDir;

use crate::setup;
use crate::shell::{self, Shell};

/// A macro declares the modules in this folder, and rustfmt does not follow macros.
const DECLARED_BY_MACRO: &str = "crates/core/src/checks";

/// `cargo xtask format`.
pub fn run(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    shell::expect_no_arguments(arguments)?;
    setup::linters(shell)?;
    setup::npm_packages(shell)?;
    rustfmt(shell, "")?;
    shell.run("npm run format")
}

/// Fails where [`run`] would change Rust code. `npm run lint` checks the rest.
pub fn check(shell: &Shell) -> Result<()> {
    rustfmt(shell, "--check")
}

fn rustfmt(shell: &Shell, options: &str) -> Result<()> {
    shell.run(&format!("cargo fmt --all {options}"))?;
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in WalkDir::new(shell.root().join(DECLARED_BY_MACRO)).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path.strip_prefix(shell.root())?.to_owned());
        }
    }
    shell::run(shell.command(&format!("rustfmt {options}")).args(files))
}
