//! Tries `cargo install --git`, as someone who has no checkout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, Shell};

/// Commits the working tree to a new repository, installs the command from that, and runs it in another folder.
pub fn check(shell: &Shell) -> Result<()> {
    let folder = shell.target_folder().join("install");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let repository = folder.join("driftlens.git");
    shell::run(shell.command("git init --quiet --bare").arg(&repository))?;
    let settings = "-c user.name=xtask -c user.email=xtask@example.com -c commit.gpgsign=false";
    for step in ["add --all", "commit --quiet --no-verify --message snapshot"] {
        let mut git = shell.command(&format!("git {settings} {step}"));
        shell::run(git.env("GIT_DIR", &repository).env("GIT_WORK_TREE", shell.root()).env_remove("GIT_INDEX_FILE"))?;
    }

    // The libraries are kept from run to run. Our own crates are not: cargo takes a Git checkout's files for unchanged,
    // and would reuse what it built from an earlier commit.
    let kept = shell.target_folder().join("install-build");
    if kept.exists() {
        shell::run(shell.command("cargo clean --quiet --workspace --target-dir").arg(&kept))?;
    }
    let mut install = shell.command("cargo install driftlens-cli --locked --debug --git");
    install.arg(file_url(&repository)).arg("--root").arg(&folder);
    shell::run(install.arg("--target-dir").arg(kept).current_dir(std::env::temp_dir()))?;

    let mut driftlens = std::process::Command::new(shell::program_in(&folder.join("bin"), "driftlens"));
    driftlens.arg("check").arg(shell.root().join("web/examples/replicas-and-sidecar.yaml"));
    let output = driftlens.current_dir(std::env::temp_dir()).output().context("cannot start the installed command")?;
    let said = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success() && said.contains("expectations met"), "the installed command failed:\n{said}");
    Ok(())
}

fn file_url(absolute: &Path) -> String {
    format!("file:///{}", absolute.display().to_string().replace('\\', "/").trim_start_matches('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_any_system_becomes_a_url() {
        assert_eq!(file_url(Path::new("/home/a/b.git")), "file:///home/a/b.git");
        assert_eq!(file_url(Path::new(r"C:\a\b.git")), "file:///C:/a/b.git");
    }
}
