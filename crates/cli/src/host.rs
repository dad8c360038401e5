//! All that a command needs from the outside.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;

use crate::machine::Machine;

/// One of the two output streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// For the answer.
    Stdout,
    /// For what stood in its way.
    Stderr,
}

/// Where a command runs: a process, a JavaScript runtime or a test.
pub trait Host {
    /// The command line. The first item is the program's name.
    fn arguments(&self) -> Vec<OsString>;

    /// An environment variable.
    fn variable(&self, name: &str) -> Option<String>;

    /// A file to read.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// Standard input. It is asked for at most once.
    fn stdin(&self) -> Box<dyn Read + '_>;

    /// Whether the stream goes to a terminal.
    fn is_terminal(&self, stream: Stream) -> bool;

    /// Writes whole lines. They hold ANSI colour codes only where colour is wanted.
    fn write(&self, stream: Stream, text: &str) -> io::Result<()>;

    /// Folders and programs, where there are any. Only the commands for a whole repository need them.
    fn machine(&self) -> Option<&dyn Machine> {
        None
    }
}
