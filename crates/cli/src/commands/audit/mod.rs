//! `driftlens audit`: every rule of every Application in a repository.

pub(super) mod inputs;
mod printing;
mod run;

use std::io;
use std::path::PathBuf;

use self::run::{Run, Stop};
use super::Session;
use crate::input::VersionOption;
use crate::status::ExitStatus;

/// The arguments of `audit`.
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 passed; 1 a broken or too broad rule, an error, or rules that could not be checked; 2 wrong arguments, or nothing to audit."
)]
pub struct Audit {
    /// The folders and files to report on; the rest of their repository still gives manifests and settings
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    version: VersionOption,
    /// Cut no list short in the text
    #[arg(long)]
    all: bool,
    /// Run `helm template` and `kustomize build` for the manifests of apps that need them
    #[arg(long, help_heading = "Manifests")]
    render: bool,
    /// Rendered manifests: a file, a folder, or `-`; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Manifests")]
    desired: Vec<PathBuf>,
    /// Manifests from the cluster: a file, a folder, or `-`; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Manifests")]
    live: Vec<PathBuf>,
    /// Make the safe fixes in the files, and report on what is left
    #[arg(long, help_heading = "Fixes")]
    fix: bool,
    /// Print the safe fixes as a diff, and change nothing
    #[arg(long, conflicts_with_all = ["fix", "format", "write_baseline"], help_heading = "Fixes")]
    diff: bool,
    /// Accept the problems that this file lists
    #[arg(long, value_name = "FILE", help_heading = "Only what is new")]
    baseline: Option<PathBuf>,
    /// List today's problems in this file, and accept them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "since"], help_heading = "Only what is new")]
    write_baseline: Option<PathBuf>,
    /// Say what is newly hidden since this branch or commit, and accept the problems that it had; runs Git
    #[arg(long, value_name = "REF", help_heading = "Only what is new")]
    since: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
    Sarif,
    Markdown,
}

impl Audit {
    /// Audits the repository around the paths.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let status = match Run::new(self, session).and_then(|run| run.finish(session)) {
            Ok(status) => status,
            Err(Stop::Output(error)) => return Err(error),
            Err(Stop::Input(error)) => {
                session.reader.refuse(error);
                ExitStatus::Unusable
            }
            Err(Stop::Refused) => ExitStatus::Unusable,
        };
        if session.reader.errors().is_empty() { Ok(status) } else { session.printer().print_input_errors() }
    }
}
