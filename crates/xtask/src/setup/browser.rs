//! The browsers for the tests. They are found and never installed, since that takes the system's package manager.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::Shell;

/// A browser, and where to look for it.
pub struct Browser {
    name: &'static str,
    /// The environment variable by which the user names its program, and by which the tests are told of it.
    pub variable: &'static str,
    debian_package: &'static str,
    /// Its names on `PATH`, and its usual places on macOS and Windows.
    candidates: &'static [&'static str],
}

/// Runs all browser tests but one.
pub const CHROMIUM: Browser = Browser {
    name: "Chromium or Chrome",
    variable: "CHROMIUM",
    debian_package: "chromium",
    candidates: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
    ],
};

/// Runs the main job a second time.
pub const FIREFOX: Browser = Browser {
    name: "Firefox",
    variable: "FIREFOX",
    debian_package: "firefox-esr",
    candidates: &[
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ],
};

impl Browser {
    /// The program that the variable names, or else the first candidate on this machine.
    pub fn find(&self, shell: &Shell) -> Result<PathBuf> {
        let Self { name, variable, debian_package, candidates } = self;
        if let Ok(chosen) = env::var(variable)
            && !chosen.is_empty()
        {
            return shell.find(&chosen).with_context(|| format!("{variable} is `{chosen}`, which is not a program"));
        }
        candidates.iter().find_map(|candidate| shell.find(candidate)).with_context(|| {
            format!(
                "this needs {name}, which was not found. Install it (on Debian: sudo apt-get install \
                 {debian_package}), or set {variable} to the path of its program"
            )
        })
    }
}
