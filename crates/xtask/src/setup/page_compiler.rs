//! The one release of Rust that builds the page for download, with the sources of its standard library.
//!
//! It is pinned because the options that shrink the standard library are unstable, and because the size that CI
//! checks must not move with the machine.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::installer::{self, Installer};
use crate::shell::{Shell, announce};

const VERSION: &str = "1.95.0";

/// The folder that has its `cargo` and `rustc`. It is installed through rustup where that works, else from conda-forge.
pub fn page_compiler(shell: &Shell) -> Result<PathBuf> {
    let folder = installer::folder(shell, "rust", VERSION);
    let own = || usable(shell.read("rustc --print sysroot")?.as_ref());
    let of_rustup = || usable(shell.read(&format!("rustup run {VERSION} rustc --print sysroot"))?.as_ref());
    if let Some(found) = own().or_else(of_rustup).or_else(|| usable(&folder)) {
        return Ok(found);
    }
    announce(&format!("Installing Rust {VERSION} with its sources, to build the page"));
    let is_own = shell.read("rustc --version").is_some_and(|version| is_pinned(version.as_bytes()));
    if let Some(found) = is_own.then(|| shell.run("rustup component add rust-src")).and_then(|_| own()) {
        return Ok(found);
    }
    let install = format!("rustup toolchain install {VERSION} --profile minimal --component rust-src --no-self-update");
    if let Some(found) = shell.run(&install).ok().and_then(|()| of_rustup()) {
        return Ok(found);
    }
    installer::install(shell, &[Installer::Conda(&["rust", "rust-src"])], VERSION, &folder)
        .with_context(|| format!("the page needs Rust {VERSION} with rust-src. Install rustup or micromamba"))?;
    usable(&folder).with_context(|| format!("the Rust in {} does not run on this machine", folder.display()))
}

fn usable(root: &Path) -> Option<PathBuf> {
    let version = Command::new(root.join("bin/rustc")).arg("--version").output().ok()?.stdout;
    let has_sources = root.join("lib/rustlib/src/rust/library").is_dir();
    (has_sources && is_pinned(&version)).then(|| root.join("bin"))
}

fn is_pinned(version: &[u8]) -> bool {
    version.starts_with(format!("rustc {VERSION} ").as_bytes())
}
