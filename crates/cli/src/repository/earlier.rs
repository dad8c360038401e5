//! The files of an earlier commit, from Git's objects. Nothing is checked out, so no hook and no filter runs.

use std::io;
use std::path::Path;

use driftlens_audit::{Content, File, MAX_FILE_BYTES, is_worth_reading};

use super::text::{self, TextError};
use crate::machine::{Machine, Program};

const LINK_MODE: &str = "120000";
const SUBMODULE_MODE: &str = "160000";

/// Why there are no earlier files.
#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("it needs Git, which cannot be run: {0}")]
    NotRun(#[from] io::Error),
    #[error("Git failed: {0}")]
    Failed(String),
    #[error("this clone has no commit `{0}`\nCheck the name. In a shallow clone, fetch the commit first.")]
    UnknownReference(String),
    #[error("Git's answer cannot be read")]
    Garbled,
}

/// The files at which `HEAD` left `reference`. A shallow clone does not know where that was, and gives its own.
pub fn files(machine: &dyn Machine, root: &Path, reference: &str) -> Result<Vec<File>, GitError> {
    let git = Git { machine, root };
    git.line(&["rev-parse", "--git-dir"])?;
    let commit = git
        .line(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{reference}^{{commit}}")])
        .ok()
        .filter(|commit| commit.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .ok_or_else(|| GitError::UnknownReference(reference.into()))?;
    let fork = git.line(&["merge-base", &commit, "HEAD"]).unwrap_or(commit);
    git.files_at(&fork)
}

struct Git<'a> {
    machine: &'a dyn Machine,
    root: &'a Path,
}

impl Git<'_> {
    fn run(&self, words: &[&str], input: String) -> Result<Vec<u8>, GitError> {
        let mut arguments = vec!["-C".into(), self.root.display().to_string()];
        arguments.extend(words.iter().map(ToString::to_string));
        let output = self.machine.run(&Program { name: "git", arguments, input })?;
        if output.succeeded { Ok(output.stdout) } else { Err(GitError::Failed(output.stderr.trim().into())) }
    }

    fn line(&self, words: &[&str]) -> Result<String, GitError> {
        Ok(String::from_utf8_lossy(&self.run(words, String::new())?).trim().into())
    }

    fn files_at(&self, commit: &str) -> Result<Vec<File>, GitError> {
        let listing = self.run(&["ls-tree", "-r", "-z", "--long", commit], String::new())?;
        let mut files = Vec::new();
        let mut to_read = Vec::new();
        let mut requests = String::new();
        for entry in String::from_utf8_lossy(&listing).split_terminator('\0') {
            let (facts, path) = entry.split_once('\t').ok_or(GitError::Garbled)?;
            let [mode, _, object, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(GitError::Garbled);
            };
            if mode == SUBMODULE_MODE {
                files.extend(self.submodule(path, object));
            } else if !is_worth_reading(path) || (mode == LINK_MODE && path.contains('\n')) {
                files.push(File { path: path.into(), content: Content::NotRead });
            } else if size.parse::<usize>().is_ok_and(|size| size <= MAX_FILE_BYTES) {
                requests += &if mode == LINK_MODE { format!("{commit}:./{path}\n") } else { format!("{object}\n") };
                to_read.push(path.to_owned());
            } else {
                files
                    .push(File { path: path.into(), content: text::content(Err(TextError::TooLarge(MAX_FILE_BYTES))) });
            }
        }
        let answers = self.run(&["cat-file", "--batch", "--follow-symlinks"], requests)?;
        let mut rest = answers.as_slice();
        for path in to_read {
            files.push(File { path, content: next_answer(&mut rest).ok_or(GitError::Garbled)? });
        }
        Ok(files)
    }

    /// One that does not have the commit gives no files, so all that it holds now counts as new.
    fn submodule(&self, path: &str, commit: &str) -> Vec<File> {
        let root = super::paths::join(self.root, path);
        if !root.starts_with(self.root) || root == self.root || self.machine.kind(&root.join(".git")).is_err() {
            return Vec::new();
        }
        let files = Git { machine: self.machine, root: &root }.files_at(commit).unwrap_or_default();
        files.into_iter().map(|file| File { path: format!("{path}/{}", file.path), ..file }).collect()
    }
}

/// An answer of `git cat-file --batch` is a line that ends in a size or in `missing`, and then that many bytes.
fn next_answer(rest: &mut &[u8]) -> Option<Content> {
    let (header, after) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')? + 1);
    let header = String::from_utf8_lossy(header);
    let words = Vec::from_iter(header.split_whitespace());
    *rest = after;
    let Ok(size) = words.last()?.parse::<usize>() else { return Some(Content::NotRead) };
    let bytes = after.get(..size)?;
    *rest = after.get(size + 1..)?;
    Some(if words.get(1) == Some(&"blob") { text::content(text::decode(bytes)) } else { Content::NotRead })
}
