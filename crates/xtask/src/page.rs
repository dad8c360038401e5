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

/// Builds the standard library along with the page: for size, and with a panic as a bare trap.
const SMALL_STANDARD_LIBRARY: [(&str, &str); 4] = [
    ("RUSTC_BOOTSTRAP", "1"),
    ("CARGO_UNSTABLE_BUILD_STD", "std,panic_abort"),
    ("CARGO_UNSTABLE_BUILD_STD_FEATURES", "optimize_for_size"),
    (
        "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS",
        "-Zunstable-options -Cpanic=immediate-abort -Zlocation-detail=none",
    ),
];

/// Builds the page for release into [`DIST`].
pub fn build(shell: &Shell) -> Result<()> {
    shell::run(trunk(for_download(shell, "trunk build --release")?).args(["--dist", DIST]))
}

/// Serves the page until interrupted, and rebuilds it after each change.
pub fn serve(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    setup::rust(shell)?;
    setup::npm_packages(shell)?;
    setup::page_tools(shell)?;
    announce("Building the page. The first build takes a few minutes; the address follows");
    let is_dev = arguments.iter().any(|argument| argument == "--dev");
    let mut command = trunk(if is_dev {
        with_build_id(shell, "trunk serve")?
    } else {
        for_download(shell, "trunk serve --release")?
    });
    shell::run(command.args(arguments.iter().filter(|argument| !["--dev", "--release"].contains(&argument.as_str()))))
}

/// A command whose builds for the browser are as small as can be. All such commands share their compiled crates.
pub fn for_download(shell: &Shell, line: &str) -> Result<Command> {
    let mut command = with_build_id(shell, line)?;
    command.envs(SMALL_STANDARD_LIBRARY).env("PATH", shell.path_with(setup::page_compiler(shell)?)?);
    Ok(command)
}

fn with_build_id(shell: &Shell, line: &str) -> Result<Command> {
    let mut command = shell.command(line);
    command.env("DRIFTLENS_BUILD_ID", build_id(shell.root(), &SOURCES)?);
    Ok(command)
}

fn trunk(mut command: Command) -> Command {
    command.env("TRUNK_SKIP_VERSION_CHECK", "true");
    // The convention is that any value counts, but trunk refuses all except `true` and `false`.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        command.env("NO_COLOR", "true");
    }
    command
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
