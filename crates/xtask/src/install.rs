//! Tries `cargo install --git` and the pre-commit hooks, as someone who has no checkout.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, Shell, announce};

const PRE_COMMIT_VERSION: &str = "4.7.0";
const COMMITTER: &str = "-c user.name=xtask -c user.email=xtask@example.com -c commit.gpgsign=false";
const TOO_BROAD: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  ignoreDifferences: [{kind: Secret, jsonPointers: [/data]}]
";

/// Makes sure that pre-commit is on the shell's path in its pinned version.
pub fn pre_commit(shell: &mut Shell) -> Result<()> {
    let folder = format!(".tools/pre-commit-{PRE_COMMIT_VERSION}");
    shell.prefer(&shell.root().join(&folder))?;
    if shell.read("pre-commit --version").is_some_and(|said| said.ends_with(PRE_COMMIT_VERSION)) {
        return Ok(());
    }
    announce("Installing pre-commit into .tools/");
    let python = if cfg!(windows) { "python" } else { "python3" };
    shell.run(&format!("{python} -m venv {folder}")).context("this check needs Python with venv")?;
    shell.run(&format!(
        "pip install --require-virtualenv --quiet --disable-pip-version-check pre-commit=={PRE_COMMIT_VERSION}"
    ))
}

/// Commits the working tree to a new repository, installs the command from that, and runs it in another folder.
pub fn check(shell: &Shell) -> Result<()> {
    let folder = shell.target_folder().join("install");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let repository = folder.join("driftlens.git");
    shell::run(shell.command("git init --quiet --bare").arg(&repository))?;
    for step in ["add --all", "commit --quiet --no-verify --message snapshot"] {
        let mut git = shell.command(&format!("git {COMMITTER} {step}"));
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
    shell::run(install.arg("--target-dir").arg(kept).current_dir(env::temp_dir()))?;

    let mut driftlens = Command::new(shell::program_in(&folder.join("bin"), "driftlens"));
    driftlens.arg("check").arg(shell.root().join("web/examples/replicas-and-sidecar.yaml"));
    let output = driftlens.current_dir(env::temp_dir()).output().context("cannot start the installed command")?;
    let said = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success() && said.contains("expectations met"), "the installed command failed:\n{said}");
    check_hooks(shell, &folder, &repository)
}

/// In a new repository each hook must refuse a too broad rule, and pass a narrow one. Both find the installed command.
fn check_hooks(shell: &Shell, installed: &Path, hooks: &Path) -> Result<()> {
    let project = installed.join("project");
    shell::run(shell.command("git init --quiet").arg(&project))?;
    let program = shell.find("pre-commit").context("pre-commit is not installed")?;
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([installed.join("bin")].into_iter().chain(env::split_paths(&path)))?;
    let narrow = TOO_BROAD.replace("/data", "/data/ca.crt");
    for (application, outcome) in [(TOO_BROAD, "Audit FAILED"), (&narrow, "Audit passed")] {
        fs::write(project.join("shop.yaml"), application)?;
        let mut pre_commit = Command::new(&program);
        pre_commit.args(["try-repo", &file_url(hooks), "--verbose", "--files", "shop.yaml"]).current_dir(&project);
        pre_commit.env("PATH", &path).env("DRIFTLENS_INSTALL_ROOT", installed).env("PRE_COMMIT_HOME", installed);
        let output = pre_commit.output().context("cannot start pre-commit")?;
        let said = String::from_utf8_lossy(&output.stdout);
        let is_right = said.matches(outcome).count() == 2 && output.status.success() == (application == narrow);
        ensure!(is_right, "both hooks should have said `{outcome}`:\n{said}");
    }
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
