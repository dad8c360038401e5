//! The browser for the tests. It is found and never installed, since that takes the system's package manager.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::Shell;

const CANDIDATES: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

const MISSING: &str = "the browser tests need Chromium or Chrome, and neither was found. Install one:
  Debian, Ubuntu   sudo apt-get install chromium
  Fedora           sudo dnf install chromium
  macOS            brew install --cask google-chrome
or set CHROMIUM to the path of its program.";

/// The program that `$CHROMIUM` names, or else the first Chromium or Chrome on this machine.
pub fn chromium(shell: &Shell) -> Result<PathBuf> {
    match std::env::var("CHROMIUM") {
        Ok(chosen) if !chosen.is_empty() => {
            shell.find(&chosen).with_context(|| format!("CHROMIUM is set to `{chosen}`, which is not a program"))
        }
        _ => CANDIDATES.iter().find_map(|candidate| shell.find(candidate)).context(MISSING),
    }
}
