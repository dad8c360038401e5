//! What the commands for a whole repository need from the outside: folders, files to change, and other programs.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a name in a folder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FileKind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A symbolic link.
    Link,
    /// A pipe, a socket or a device. Reading one may never end.
    Special,
}

/// One name in a folder.
#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    /// Without the folder.
    pub name: String,
    /// A link is not followed.
    pub kind: FileKind,
}

/// Another program to run. No shell reads its arguments.
#[derive(Debug, Serialize)]
pub struct Program {
    /// It is looked for on `PATH`.
    pub name: &'static str,
    /// Without the name.
    pub arguments: Vec<String>,
    /// Its standard input.
    pub input: String,
}

impl Program {
    /// It is stopped after this long, as Argo CD's repository server stops Helm and Kustomize.
    pub const TIME_LIMIT: Duration = Duration::from_secs(90);
    /// It fails if it prints more.
    pub const MAX_OUTPUT_BYTES: usize = 512 << 20;
}

/// How a program ended.
#[derive(Debug)]
pub struct ProgramOutput {
    /// Whether its exit status is 0.
    pub succeeded: bool,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: String,
}

/// A file system and its programs. Several threads may call it at once.
pub trait Machine: Sync {
    /// The absolute path with every link followed. It fails where nothing is there.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// What is at the end of a path's links.
    fn kind(&self, path: &Path) -> io::Result<FileKind>;

    /// What a folder holds, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    /// A whole file. One with more bytes gives [`io::ErrorKind::FileTooLarge`].
    fn read(&self, file: &Path, max_bytes: usize) -> io::Result<Vec<u8>>;

    /// Makes a file, or replaces one in a single step and keeps its mode. A read-only file is refused.
    fn replace(&self, file: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file, which is made if need be.
    fn append(&self, file: &Path, bytes: &[u8]) -> io::Result<()>;

    /// A new, empty folder.
    fn make_temporary_folder(&self) -> io::Result<PathBuf>;

    /// Removes such a folder with all that is in it.
    fn remove_temporary_folder(&self, folder: &Path) -> io::Result<()>;

    /// Runs a program to its end. One that is not installed gives [`io::ErrorKind::NotFound`].
    fn run(&self, program: &Program) -> io::Result<ProgramOutput>;

    /// How many threads are worth starting. With 1, none is.
    fn threads(&self) -> usize;

    /// Replaces the last line of standard error, which is a terminal. An empty text clears it.
    fn show_progress(&self, line: &str);
}
