//! Docusaurus, with which the browser tests build a site that embeds the playground.

use std::fs;

use anyhow::{Context, Result};

use crate::shell::{Shell, announce};

const PACKAGES: &str = "tests/browser/shipping/docusaurus/package.json";
const FOLDER: &str = ".tools/docusaurus";

/// Makes sure that `.tools/docusaurus` has the pinned packages.
pub fn docusaurus(shell: &mut Shell) -> Result<()> {
    let pinned = fs::read(shell.root().join(PACKAGES)).with_context(|| format!("cannot read {PACKAGES}"))?;
    let folder = shell.root().join(FOLDER);
    let installed = folder.join("installed.json");
    if fs::read(&installed).is_ok_and(|installed| installed == pinned) {
        return Ok(());
    }
    announce("Installing Docusaurus into .tools/");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("package.json"), &pinned)?;
    shell.run(&format!("npm install --prefix {FOLDER} --no-audit --no-fund --ignore-scripts"))?;
    fs::write(&installed, pinned).with_context(|| format!("cannot write {}", installed.display()))
}
