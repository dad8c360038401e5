//! The npm packages of the editor and the browser tests.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::shell::{Shell, announce};

/// A copy of the lock file as it was when the packages were installed.
const INSTALLED_LOCK: &str = "node_modules/.installed-package-lock.json";

/// Makes sure that `node_modules` matches the lock file.
pub fn npm_packages(shell: &mut Shell) -> Result<()> {
    ensure!(shell.find("npm").is_some(), "npm is not installed. It comes with Node: https://nodejs.org");
    let lock = fs::read(shell.root().join("package-lock.json")).context("cannot read package-lock.json")?;
    let installed = shell.root().join(INSTALLED_LOCK);
    if !fs::read(&installed).is_ok_and(|installed| installed == lock) {
        announce("Installing the npm packages into node_modules/");
        shell.run("npm ci --include=dev --no-audit --no-fund")?;
        fs::write(&installed, lock).with_context(|| format!("cannot write {INSTALLED_LOCK}"))?;
    }
    Ok(())
}
