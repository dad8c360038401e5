//! The commands of `driftlens` on Node's files and streams, for `npx driftlens`. `web/package/command` loads it.
//!
//! It is not in `driftlens-wasm`, since the features that the commands turn on in shared libraries would grow the page.

mod node;

use std::ffi::OsString;
use std::io::{self, Read};
use std::panic;
use std::path::{Path, PathBuf};

use driftlens_cli::{Entry, FileKind, Host, Machine, Program, ProgramOutput, Stream};
use wasm_bindgen::prelude::*;

use crate::node::io_error;

const STDIN: u32 = 0;

/// Runs a command line, which starts with the program's name, and gives its exit status.
#[wasm_bindgen]
pub fn run(words: Vec<String>) -> u8 {
    driftlens_cli::run(&Node { words }) as u8
}

/// A panic's message can quote the input, with its secrets, so only its place is passed on.
fn main() {
    panic::set_hook(Box::new(|crash| node::crashed(&crash.location().map(ToString::to_string).unwrap_or_default())));
}

struct Node {
    words: Vec<String>,
}

struct OpenFile(u32);

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        node::read_some(self.0, buffer).map_err(io_error)
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        if self.0 != STDIN {
            let _ = node::close(self.0);
        }
    }
}

fn descriptor(stream: Stream) -> u32 {
    match stream {
        Stream::Stdout => 1,
        Stream::Stderr => 2,
    }
}

impl Host for Node {
    fn arguments(&self) -> Vec<OsString> {
        self.words.iter().map(OsString::from).collect()
    }

    fn variable(&self, name: &str) -> Option<String> {
        node::variable(name)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(OpenFile(node::open(&path.to_string_lossy()).map_err(io_error)?)))
    }

    fn stdin(&self) -> Box<dyn Read + '_> {
        Box::new(OpenFile(STDIN))
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        node::is_terminal(descriptor(stream))
    }

    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        node::write(descriptor(stream), text.as_bytes()).map_err(io_error)
    }

    fn machine(&self) -> Option<&dyn Machine> {
        Some(self)
    }
}

impl Machine for Node {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        node::resolve(&path.to_string_lossy()).map(PathBuf::from).map_err(io_error)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        Ok(serde_json::from_str(&node::kind(&path.to_string_lossy()).map_err(io_error)?)?)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        Ok(serde_json::from_str(&node::list(&folder.to_string_lossy()).map_err(io_error)?)?)
    }

    fn read(&self, file: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        node::read(&file.to_string_lossy(), max_bytes).map_err(io_error)
    }

    fn replace(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        node::replace(&file.to_string_lossy(), bytes).map_err(io_error)
    }

    fn append(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        node::append(&file.to_string_lossy(), bytes).map_err(io_error)
    }

    fn make_temporary_folder(&self) -> io::Result<PathBuf> {
        node::make_temporary_folder().map(PathBuf::from).map_err(io_error)
    }

    fn remove_temporary_folder(&self, folder: &Path) -> io::Result<()> {
        node::remove_folder(&folder.to_string_lossy()).map_err(io_error)
    }

    fn run(&self, program: &Program) -> io::Result<ProgramOutput> {
        let seconds = Program::TIME_LIMIT.as_secs() as u32;
        let json = serde_json::to_string(program)?;
        let ended = node::run_program(&json, seconds, Program::MAX_OUTPUT_BYTES).map_err(io_error)?;
        Ok(ProgramOutput { succeeded: ended.succeeded(), stdout: ended.stdout(), stderr: ended.stderr() })
    }

    fn threads(&self) -> usize {
        1
    }

    fn show_progress(&self, line: &str) {
        let _ = self.write(Stream::Stderr, &format!("\r{line}\u{1b}[K"));
    }
}
