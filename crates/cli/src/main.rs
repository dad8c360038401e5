//! The `driftlens` program: the commands, on the files and streams of a real process.

mod native;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, panic, thread};

use anstream::AutoStream;
use driftlens_cli::{ExitStatus, Host, Machine, Stream};
use driftlens_core::STACK_BYTES;

struct Process;

impl Host for Process {
    fn arguments(&self) -> Vec<OsString> {
        env::args_os().collect()
    }

    fn variable(&self, name: &str) -> Option<String> {
        env::var(name).ok()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn stdin(&self) -> Box<dyn Read + '_> {
        Box::new(io::stdin())
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Stdout => io::stdout().is_terminal(),
            Stream::Stderr => io::stderr().is_terminal(),
        }
    }

    /// `AutoStream` makes colour codes work in a Windows console.
    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        match stream {
            Stream::Stdout => AutoStream::always(io::stdout().lock()).write_all(text.as_bytes()),
            Stream::Stderr => AutoStream::always(io::stderr().lock()).write_all(text.as_bytes()),
        }
    }

    fn machine(&self) -> Option<&dyn Machine> {
        Some(&native::Native)
    }
}

fn main() -> ExitCode {
    panic::set_hook(Box::new(report_crash));
    let status = match thread::Builder::new().stack_size(STACK_BYTES).spawn(|| driftlens_cli::run(&Process)) {
        Ok(command) => command.join().unwrap_or(ExitStatus::Unusable),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: cannot start a thread: {error}");
            ExitStatus::Unusable
        }
    };
    ExitCode::from(status as u8)
}

/// A panic's message can quote the input, with its secrets, so only its place is printed.
fn report_crash(crash: &panic::PanicHookInfo<'_>) {
    let place = crash.location().map(|location| format!(" at {location}")).unwrap_or_default();
    let _ = writeln!(io::stderr(), "error: driftlens crashed{place}, which is a fault in it and not in your files");
}
