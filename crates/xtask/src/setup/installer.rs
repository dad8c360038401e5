//! The package managers that can put a program into a folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use crate::shell::{self, Shell};

/// One way to get a program.
pub enum Installer {
    /// conda-forge packages, through micromamba. They come built, so this is the quickest.
    Conda(&'static [&'static str]),
    /// A crate, built from source with these further options.
    Cargo(&'static str, &'static [&'static str]),
    /// An npm package.
    Npm(&'static str),
    /// A Go package, built from source.
    Go(&'static str),
}

impl Installer {
    fn program(&self) -> &'static str {
        match self {
            Self::Conda(_) => "micromamba",
            Self::Cargo(..) => "cargo",
            Self::Npm(_) => "npm",
            Self::Go(_) => "go",
        }
    }

    /// The command that leaves the programs in `folder/bin`.
    fn command(&self, shell: &Shell, version: &str, folder: &Path) -> Command {
        let mut command = shell.command(self.program());
        match self {
            Self::Conda(packages) => command
                .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
                .arg(folder)
                .args(packages.iter().map(|package| format!("{package}={version}"))),
            Self::Cargo(name, options) => command
                .args(["install", name, "--version", version, "--force", "--root"])
                .arg(folder)
                .args(*options)
                // Full optimisation costs more minutes than these tools will ever run.
                .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")
                .env("CARGO_PROFILE_RELEASE_LTO", "off")
                .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
            Self::Npm(name) => command
                .args(["install", "--global", "--no-audit", "--no-fund", "--prefix"])
                .arg(folder)
                .arg(format!("{name}@{version}")),
            Self::Go(path) => command.arg("install").arg(format!("{path}@v{version}")).env("GOBIN", folder.join("bin")),
        };
        command
    }
}

/// The folder for one version of one tool.
pub fn folder(shell: &Shell, name: &str, version: &str) -> PathBuf {
    shell.root().join(".tools").join(format!("{name}-{version}"))
}

/// Tries in turn those installers whose package manager is on this machine.
pub fn install(shell: &Shell, installers: &[Installer], version: &str, folder: &Path) -> Result<()> {
    let mut failures = Vec::new();
    for installer in installers {
        if shell.find(installer.program()).is_none() {
            failures.push(format!("{} is not installed", installer.program()));
            continue;
        }
        // An interrupted installation leaves a folder that micromamba refuses.
        if folder.exists() {
            std::fs::remove_dir_all(folder)?;
        }
        match shell::run(&mut installer.command(shell, version, folder)) {
            Ok(()) => return Ok(()),
            Err(error) => failures.push(format!("{error:#}")),
        }
    }
    bail!("{}", failures.join("; "))
}
