//! Programs in pinned versions: trunk, wasm-bindgen and wasm-opt for the page, and actionlint and Hugo for checks.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::installer::{self, Installer};
use crate::shell::{Shell, announce};

const TRUNK_VERSION: &str = "0.21.14";
const BINARYEN_VERSION: &str = "121";
const HUGO_VERSION: &str = "0.162.1";
const ACTIONLINT_VERSION: &str = "1.7.12";

/// Makes sure that trunk is on the shell's path in its pinned version.
pub fn trunk(shell: &mut Shell) -> Result<()> {
    provide(shell, "trunk", TRUNK_VERSION, &[Installer::Conda(&["trunk"]), Installer::Cargo("trunk", &["--locked"])])
}

/// Makes sure that wasm-opt is on the shell's path in its pinned version.
pub fn wasm_opt(shell: &mut Shell) -> Result<()> {
    provide(shell, "wasm-opt", BINARYEN_VERSION, &[Installer::Conda(&["binaryen"]), Installer::Npm("binaryen")])
}

/// Makes sure that wasm-bindgen is on the shell's path in the version of Cargo.lock.
pub fn wasm_bindgen(shell: &mut Shell) -> Result<()> {
    // The command reads only what the library of exactly the same version wrote.
    let lock = fs::read_to_string(shell.root().join("Cargo.lock")).context("cannot read Cargo.lock")?;
    let version = locked_version(&lock, "wasm-bindgen").context("Cargo.lock has no wasm-bindgen")?;
    // Its default features are TLS for a test runner, and take minutes to compile.
    let installer = Installer::Cargo("wasm-bindgen-cli", &["--bin", "wasm-bindgen", "--no-default-features"]);
    provide(shell, "wasm-bindgen", version, &[installer])
}

/// Makes sure that actionlint is on the shell's path in its pinned version.
pub fn actionlint(shell: &mut Shell) -> Result<()> {
    let installers = [Installer::Conda(&["actionlint"]), Installer::Go("github.com/rhysd/actionlint/cmd/actionlint")];
    provide(shell, "actionlint", ACTIONLINT_VERSION, &installers)
}

/// Makes sure that Hugo is on the shell's path in its pinned version.
pub fn hugo(shell: &mut Shell) -> Result<()> {
    provide(shell, "hugo", HUGO_VERSION, &[Installer::Conda(&["hugo"]), Installer::Go("github.com/gohugoio/hugo")])
}

fn provide(shell: &mut Shell, program: &str, version: &str, installers: &[Installer]) -> Result<()> {
    let argument = if program == "hugo" { "version" } else { "--version" };
    let is_there =
        |shell: &Shell| shell.read(&format!("{program} {argument}")).is_some_and(|said| names_version(&said, version));
    if is_there(shell) {
        return Ok(());
    }
    let folder = installer::folder(shell, program, version);
    shell.prefer(&folder)?;
    if !is_there(shell) {
        announce(&format!("Installing {program} {version} into .tools/"));
        installer::install(shell, installers, version, &folder).with_context(|| {
            format!("cannot install {program} {version}. One that you put on PATH is used as it is")
        })?;
        ensure!(is_there(shell), "the {program} in {} does not run on this machine", folder.display());
    }
    Ok(())
}

fn names_version(output: &str, version: &str) -> bool {
    output
        .split(|it: char| it.is_whitespace() || it == '-' || it == '+')
        .any(|word| word.trim_start_matches('v') == version)
}

fn locked_version<'a>(lock: &'a str, package: &str) -> Option<&'a str> {
    let name = format!("name = \"{package}\"");
    lock.lines().skip_while(|line| *line != name).nth(1)?.strip_prefix("version = \"")?.strip_suffix('"')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_version_counts() {
        assert!(names_version("wasm-opt version 121 (version_121)", "121"));
        assert!(names_version("hugo v0.162.1-138ddd4+extended linux/amd64", "0.162.1"));
        assert!(!names_version("trunk 0.21.14", "0.21.1"));
    }

    #[test]
    fn the_locked_version_is_that_of_the_exact_name() {
        let lock =
            "name = \"wasm-bindgen-futures\"\nversion = \"0.4.1\"\n\nname = \"wasm-bindgen\"\nversion = \"0.2.9\"\n";
        assert_eq!(locked_version(lock, "wasm-bindgen"), Some("0.2.9"));
        assert_eq!(locked_version(lock, "wasm"), None);
    }
}
