//! Builds and serves the page with trunk.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::setup;
use crate::shell::{self, Shell, announce};

/// Where the built page goes.
pub const DIST: &str = "dist";

/// What the page and its worker are made from.
const SOURCES: [&str; 6] = ["Cargo.lock", "Cargo.toml", "crates", "index.html", "package-lock.json", "web"];

/// Builds the page for release into [`DIST`].
pub fn build(shell: &Shell) -> Result<()> {
    shell::run(trunk(shell, "build")?.args(["--release", "--dist", DIST]))
}

/// Serves the page until interrupted, and rebuilds it after each change.
pub fn serve(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    setup::rust(shell)?;
    setup::npm_packages(shell)?;
    setup::page_tools(shell)?;
    announce("Building the page. The first build takes a few minutes; the address follows");
    let mut command = trunk(shell, "serve")?;
    command.args(arguments.iter().filter(|argument| *argument != "--dev"));
    if !arguments.iter().any(|argument| argument == "--dev" || argument == "--release") {
        command.arg("--release");
    }
    shell::run(&mut command)
}

/// A command whose builds for the browser carry the id of the present sources, and so share their compiled crates.
pub fn with_build_id(shell: &Shell, line: &str) -> Result<Command> {
    let mut command = shell.command(line);
    command.env("DRIFTLENS_BUILD_ID", build_id(shell.root(), &SOURCES)?);
    Ok(command)
}

fn trunk(shell: &Shell, subcommand: &str) -> Result<Command> {
    let mut command = with_build_id(shell, "trunk")?;
    command.arg(subcommand).env("TRUNK_SKIP_VERSION_CHECK", "true");
    // The convention is that any value counts, but trunk refuses all except `true` and `false`.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        command.env("NO_COLOR", "true");
    }
    Ok(command)
}

/// A hash of the files' names and contents, by which the page notices a cached worker of another build.
fn build_id(root: &Path, sources: &[&str]) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for entry in sources.iter().flat_map(|source| WalkDir::new(root.join(source)).sort_by_file_name()) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path();
            path.strip_prefix(root)?.hash(&mut hasher);
            fs::read(path).with_context(|| format!("cannot read {}", path.display()))?.hash(&mut hasher);
        }
    }
    Ok(format!("{:016x}", hasher.finish()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_build_id_follows_the_sources() {
        let id = |source| build_id(Path::new(env!("CARGO_MANIFEST_DIR")), &[source]).unwrap();
        assert_eq!(id("src"), id("src"));
        assert_ne!(id("src"), id("src/setup"));
    }
}
