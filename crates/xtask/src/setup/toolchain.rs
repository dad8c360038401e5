//! A Rust toolchain that can build for the browser.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::installer::{self, Installer};
use crate::shell::{Shell, announce};

/// The target that the page and its worker are built for.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The toolchain for machines whose own cannot be given the target.
const FALLBACK_VERSION: &str = "1.96.0";
const FALLBACK: Installer = Installer::Conda(&["rust", "rust-std-wasm32-unknown-unknown"]);

/// Makes sure that `cargo` can build for [`WASM_TARGET`]: through rustup where that works, else from conda-forge.
pub fn rust(shell: &mut Shell) -> Result<()> {
    if has_target(shell) {
        return Ok(());
    }
    let folder = installer::folder(shell, "rust", FALLBACK_VERSION);
    if !folder.exists() && shell.find("rustup").is_some() {
        announce(&format!("Adding the {WASM_TARGET} target with rustup"));
        if shell.run(&format!("rustup target add {WASM_TARGET}")).is_ok() && has_target(shell) {
            return Ok(());
        }
    }
    shell.prefer(&folder)?;
    if !has_target(shell) {
        announce(&format!("Installing Rust {FALLBACK_VERSION} with the {WASM_TARGET} target into .tools/"));
        installer::install(shell, &[FALLBACK], FALLBACK_VERSION, &folder).with_context(|| {
            format!(
                "Rust has no {WASM_TARGET} target. Make `rustup target add {WASM_TARGET}` work, or install micromamba"
            )
        })?;
        ensure!(has_target(shell), "the Rust in {} does not run on this machine", folder.display());
    }
    Ok(())
}

/// Makes sure that the toolchain has rustfmt and clippy.
pub fn linters(shell: &mut Shell) -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if shell.read(&format!("cargo {subcommand} --version")).is_none() {
            announce(&format!("Adding {component} with rustup"));
            shell
                .run(&format!("rustup component add {component}"))
                .with_context(|| format!("{component} is missing. Install it the way that you installed Rust"))?;
        }
    }
    Ok(())
}

fn has_target(shell: &Shell) -> bool {
    let libraries = shell.read(&format!("rustc --print target-libdir --target {WASM_TARGET}"));
    libraries.is_some_and(|folder| Path::new(&folder).is_dir())
}
