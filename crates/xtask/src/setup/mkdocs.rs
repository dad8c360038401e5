//! MkDocs Material, with which the browser tests build a site that embeds the playground.

use std::fs;

use anyhow::{Context, Result};

use crate::shell::{Shell, announce};

const REQUIREMENTS: &str = "tests/browser/shipping/mkdocs/requirements.txt";
const FOLDER: &str = ".tools/mkdocs";

/// Makes sure that the virtual environment in `.tools/mkdocs` has the pinned versions.
pub fn mkdocs(shell: &mut Shell) -> Result<()> {
    let pinned = fs::read(shell.root().join(REQUIREMENTS)).with_context(|| format!("cannot read {REQUIREMENTS}"))?;
    let installed = shell.root().join(FOLDER).join("requirements.txt");
    if !fs::read(&installed).is_ok_and(|installed| installed == pinned) {
        announce("Installing MkDocs Material into .tools/");
        shell
            .run(&format!("python3 -m venv --clear {FOLDER}"))
            .context("the browser tests need Python 3.11 or later with venv (on Debian, the package python3-venv)")?;
        shell.run(&format!("{FOLDER}/bin/pip install --quiet --disable-pip-version-check -r {REQUIREMENTS}"))?;
        fs::write(&installed, pinned).with_context(|| format!("cannot write {}", installed.display()))?;
    }
    Ok(())
}
