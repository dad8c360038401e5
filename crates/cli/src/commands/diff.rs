//! `driftlens diff`: Argo CD's verdict, with the differences that remain and those that rules hide.

use driftlens_model::{Parts, Severity, SyncStatus};

use super::Printout;
use crate::input::AppSources;
use crate::output::{comparison, diagnostic};
use crate::verdict::{Evaluated, Status};

/// The arguments of `diff`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens diff --desired <FILE>... --live <FILE>... [OPTIONS]\n       driftlens diff <SCENARIO> [OPTIONS]",
    after_help = "Exit status: 0 Synced, 1 OutOfSync, 2 Unknown or an error in the input."
)]
pub struct Diff {
    #[command(flatten)]
    sources: AppSources,
}

impl Diff {
    /// Errors and warnings go to standard error.
    pub fn run(&self) -> Printout {
        let evaluated = match self.sources.load() {
            Ok(subject) => Evaluated::new(subject, Parts { verdict: true, ..Parts::default() }),
            Err(errors) => return Printout::of_errors(&errors),
        };
        let Some(app) = &evaluated.report.app else { return Printout::without_desired(&evaluated) };
        let status = match app.status {
            _ if evaluated.has_faulty_input() => Status::Unusable,
            SyncStatus::Synced => Status::Passed,
            SyncStatus::OutOfSync => Status::Failed,
            SyncStatus::Unknown => Status::Unusable,
        };
        let stderr = diagnostic::findings(&evaluated, Severity::Warning);
        Printout { stdout: comparison::sections(&evaluated, app).join("\n"), stderr, status }
    }
}
