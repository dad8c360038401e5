//! MkDocs Material, with which the browser tests build a site that embeds the playground.

use std::fs;

use anyhow::{Context, Result};

use crate::shell::{Shell, announce};

const REQUIREMENTS: &str = "tests/browser/shipping/mkdocs/requirements.txt";
const FOLDER: &str = ".tools/mkdocs";

/// Makes sure that the virtual environment in `.tools/mkdocs` has the pinned versions, and puts it on the shell's path.
pub fn mkdocs(shell: &mut Shell) -> Result<()> {
    let pinned = fs::read(shell.root().join(REQUIREMENTS)).with_context(|| format!("cannot read {REQUIREMENTS}"))?;
    let folder = shell.root().join(FOLDER);
    let installed = folder.join("requirements.txt");
    let is_current = fs::read(&installed).is_ok_and(|installed| installed == pinned);
    if !is_current {
        announce("Installing MkDocs Material into .tools/");
        let python = if cfg!(windows) { "python" } else { "python3" };
        shell
            .run(&format!("{python} -m venv --clear {FOLDER}"))
            .context("this check needs Python 3.11 or later with venv (on Debian, the package python3-venv)")?;
    }
    shell.prefer(&folder)?;
    if !is_current {
        shell
            .run(&format!("pip install --require-virtualenv --quiet --disable-pip-version-check -r {REQUIREMENTS}"))?;
        fs::write(&installed, pinned).with_context(|| format!("cannot write {}", installed.display()))?;
    }
    Ok(())
}
