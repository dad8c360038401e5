//! What `.git` says of a checkout. Its files are read as they are, so that Git need not be installed.

use std::path::{Path, PathBuf};

use driftlens_audit::MAX_FILE_BYTES;

use super::text;
use crate::machine::Machine;

/// The URL of each remote.
pub fn remotes(machine: &dyn Machine, root: &Path) -> Vec<String> {
    remotes_in(&read(machine, &shared_folder(machine, root).join("config")).unwrap_or_default())
}

/// The patterns that this clone ignores besides those of `.gitignore`.
pub fn excludes(machine: &dyn Machine, root: &Path) -> Option<String> {
    read(machine, &shared_folder(machine, root).join("info").join("exclude"))
}

fn read(machine: &dyn Machine, file: &Path) -> Option<String> {
    text::read(machine, file, MAX_FILE_BYTES).ok()
}

/// In a submodule and a worktree `.git` is a file that names the folder. A worktree's names the main one in turn.
fn shared_folder(machine: &dyn Machine, root: &Path) -> PathBuf {
    let mut folder = root.join(".git");
    if let Some(pointer) = read(machine, &folder) {
        folder = root.join(pointer.trim_start_matches("gitdir:").trim());
    }
    if let Some(pointer) = read(machine, &folder.join("commondir")) {
        folder.push(pointer.trim());
    }
    folder
}

fn remotes_in(config: &str) -> Vec<String> {
    let mut urls = Vec::new();
    let mut is_in_remote = false;
    for line in config.lines().map(str::trim) {
        if line.starts_with('[') {
            is_in_remote = line.starts_with("[remote ");
        } else if is_in_remote
            && let Some((key, value)) = line.split_once('=')
            && key.trim().eq_ignore_ascii_case("url")
        {
            urls.push(value.trim().trim_matches('"').to_owned());
        }
    }
    urls
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_submodule_is_no_remote() {
        let config = "[remote \"origin\"]\n\turl = git@example.com:a.git\n[submodule \"b\"]\n\turl = ../b.git\n";
        assert_eq!(remotes_in(config), ["git@example.com:a.git"]);
    }
}
