//! Prints a report in the chosen format, with paths from where that format's reader starts.

use std::io;
use std::path::{Path, PathBuf};

use driftlens_model::audit::AuditReport;
use driftlens_secrets::Secrets;

use super::{Audit, Format};
use crate::audit::fixes::Change;
use crate::audit::print::{self, github, markdown, sarif, text};
use crate::console::Console;
use crate::host::{Host, Stream};
use crate::machine::FileKind;
use crate::output::layout::counted;
use crate::repository::{Repository, paths};

pub fn print(
    arguments: &Audit,
    host: &dyn Host,
    repository: &Repository<'_>,
    mut report: AuditReport,
) -> io::Result<()> {
    let start = start_of_paths(arguments.format, repository);
    if start != repository.root {
        print::rename_files(&mut report, |file| paths::relative(&start, &paths::join(&repository.root, file)));
    }
    let console = Console::new(host);
    match arguments.format {
        Format::Text => {
            let asked = text::Asked { all: arguments.all, render: arguments.render };
            console.text(Stream::Stdout, &text::report(&report, asked))
        }
        Format::Json => console.json(&serde_json::to_string_pretty(&report)?),
        Format::Sarif => console.json(&sarif::report(&report)?),
        Format::Markdown => console.text(Stream::Stdout, &markdown::report(&report, markdown::COMMENT_BYTES)),
        Format::Github => {
            github::print(&console, &report)?;
            let Some(file) = host.variable("GITHUB_STEP_SUMMARY").filter(|file| !file.is_empty()) else {
                return Ok(());
            };
            let summary = markdown::report(&report, markdown::JOB_SUMMARY_BYTES);
            // A container in a job can have the variable without the file. That changes nothing about the verdict.
            match repository.machine.append(Path::new(&file), summary.as_bytes()) {
                Ok(()) => Ok(()),
                Err(error) => console.text(Stream::Stderr, &format!("warning: cannot write the job summary: {error}")),
            }
        }
    }
}

/// Prints the fixes in place of the report. An empty diff would not say why a run fails, so a line does.
pub fn print_diff(
    console: &Console<'_>,
    changes: &[Change<'_>],
    report: &AuditReport,
    secrets: &Secrets,
) -> io::Result<()> {
    for change in changes {
        console.text(Stream::Stdout, &change.diff(secrets))?;
    }
    let closing = if !changes.is_empty() {
        format!("--fix would change {}.", counted(changes.len(), "file"))
    } else if report.fails() {
        "There is no safe fix, and the audit fails. Run it without --diff to see why.".into()
    } else {
        "There is nothing to fix.".into()
    };
    console.text(Stream::Stderr, &closing)
}

/// A terminal opens paths from the current folder, and GitHub from the root. JSON's start at the one given PATH.
fn start_of_paths(format: Format, repository: &Repository<'_>) -> PathBuf {
    let machine = repository.machine;
    match (format, &repository.paths[..]) {
        (Format::Github | Format::Sarif | Format::Markdown, _) => repository.root.clone(),
        (Format::Json, [only]) => {
            let mut start = repository.root.join(only);
            if machine.kind(&start).is_ok_and(|kind| kind == FileKind::File) {
                start.pop();
            }
            start
        }
        (Format::Json | Format::Text, _) => machine.resolve(Path::new(".")).unwrap_or_else(|_| repository.root.clone()),
    }
}
