//! The `driftlens` command. It reads files, asks the engine and prints; it knows nothing about Argo CD itself.

mod commands;
mod course;
mod input;
mod output;
mod verdict;

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use clap::Parser;

use crate::commands::{Command, Printout};
use crate::verdict::Status;

/// Room for the deepest nesting and jq recursion that the engine allows. Only what is used is ever touched.
const STACK_BYTES: usize = 256 * 1024 * 1024;

/// Shows what Argo CD's ignore rules erase, and guards them in CI.
#[derive(Parser)]
#[command(name = "driftlens", version, after_help = format!("Follows Argo CD {}.", driftlens_model::ARGOCD_VERSION))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let status = run(command).and_then(|printout| print(&printout)).unwrap_or_else(|error| {
        // With standard error gone too, the exit status is all that is left to say it.
        let _ = writeln!(io::stderr(), "error: {error}");
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> io::Result<Printout> {
    let engine = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || command.run())?;
    engine.join().map_err(|_| io::Error::other("driftlens crashed, which is a fault in it and not in your files"))
}

fn print(printout: &Printout) -> io::Result<Status> {
    write(anstream::stdout().lock(), &printout.stdout)?;
    write(anstream::stderr().lock(), &printout.stderr)?;
    Ok(printout.status)
}

/// A reader such as `head` may leave early. That changes nothing about the verdict.
fn write(mut stream: impl Write, text: &str) -> io::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io::Error::other(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
