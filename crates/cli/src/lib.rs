//! The commands of `driftlens`. They read files, ask the engine and print; they know nothing about Argo CD itself.
//!
//! ```text
//! Host ── input ──► LoadedScenario ── evaluation ──► Report ── output ──► text ── console ──► Host
//! ```
//!
//! [`run`] reaches the outside only through a [`Host`], so it works on files in memory and on WebAssembly too.

mod audit;
mod commands;
mod console;
mod course;
mod evaluation;
mod host;
mod input;
mod machine;
mod output;
mod repository;
mod room;
mod status;

use std::io;

use clap::Parser;

use crate::commands::{Command, Session};
use crate::console::Console;

pub use host::{Host, Stream};
pub use machine::{Entry, FileKind, Machine, Program, ProgramOutput};
pub use status::ExitStatus;

/// Shows what Argo CD's ignore rules erase, and guards them in CI.
#[derive(Parser)]
#[command(name = "driftlens", version, after_help = format!("Follows Argo CD {}.", driftlens_model::ARGOCD_VERSION))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print the values of Secrets, which are masked otherwise
    #[arg(long, global = true, display_order = 100)]
    show_secrets: bool,
}

/// Runs the command that the host's arguments name. The calling thread needs [`driftlens_core::STACK_BYTES`].
pub fn run(host: &dyn Host) -> ExitStatus {
    let console = Console::new(host);
    let result = match Arguments::try_parse_from(host.arguments()) {
        Ok(arguments) => arguments.command.run(&mut Session::new(host, arguments.show_secrets)),
        Err(usage) => print_usage(&console, &usage),
    };
    result.unwrap_or_else(|error| {
        // With standard error gone too, the exit status is all that is left to say it.
        let _ = console.text(Stream::Stderr, &format!("error: cannot write the output: {error}\n"));
        ExitStatus::Unusable
    })
}

/// To clap, `--help` and `--version` are errors too.
fn print_usage(console: &Console<'_>, usage: &clap::Error) -> io::Result<ExitStatus> {
    let text = usage.render().ansi().to_string();
    if usage.use_stderr() {
        console.text(Stream::Stderr, &text)?;
        Ok(ExitStatus::Unusable)
    } else {
        console.text(Stream::Stdout, &text)?;
        Ok(ExitStatus::Passed)
    }
}
