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

/// `cargo xtask serve`: serves the page until interrupted, and builds it again after each change.
pub fn serve(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    setup::page_tools(shell)?;
    announce("Building the page. The first build takes a few minutes; the address follows");
    trunk(shell, "serve", arguments)
}

/// `cargo xtask build [--release]`: builds the page into [`DIST`].
pub fn build(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    if arguments == ["--release"] {
        setup::release_tools(shell)?;
        return build_release(shell);
    }
    shell::expect_no_arguments(arguments)?;
    setup::page_tools(shell)?;
    trunk(shell, "build", &[])
}

/// Builds the page for download into [`DIST`].
pub fn build_release(shell: &Shell) -> Result<()> {
    trunk(shell, "build", &["--release".to_owned()])?;
    for entry in fs::read_dir(shell.root().join(DIST))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "wasm") {
            shrink(shell, &path)?;
        }
    }
    Ok(())
}

/// Makes a WebAssembly file smaller, in its place. Its functions lose their names.
///
/// What counts is its size in gzip, which finds repeats only within 32 KB. So the copies of a generic function are kept
/// whole and side by side, and that saves 5%.
pub fn shrink(shell: &Shell, wasm: &Path) -> Result<()> {
    let mut command = shell.command("wasm-opt -Oz --reorder-functions-by-name");
    command.args(["--skip-pass=inlining-optimizing", "--skip-pass=merge-similar-functions"]);
    shell::run(command.arg(wasm).arg("--output").arg(wasm))
}

/// A command that builds for download. All such commands share their compiled crates.
pub fn with_build_id(shell: &Shell, line: &str) -> Result<Command> {
    let mut command = shell.command(line);
    command.env("DRIFTLENS_BUILD_ID", build_id(shell.root(), &SOURCES)?);
    Ok(command)
}

fn trunk(shell: &Shell, subcommand: &str, arguments: &[String]) -> Result<()> {
    let mut command = if arguments.iter().any(|argument| argument == "--release") {
        with_build_id(shell, &format!("trunk {subcommand}"))?
    } else {
        // With a build id, an edit to the page would compile the engine again.
        shell.command(&format!("trunk {subcommand} --cargo-profile serve"))
    };
    command.args(arguments).env("TRUNK_SKIP_VERSION_CHECK", "true");
    // The convention is that any value counts, but trunk refuses all except `true` and `false`.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        command.env("NO_COLOR", "true");
    }
    shell::run(&mut command)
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
