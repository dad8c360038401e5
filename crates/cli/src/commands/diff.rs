//! `driftlens diff`: Argo CD's verdict, with the differences that remain and those that rules hide.

use std::io;

use driftlens_model::{Parts, SyncStatus};

use super::{Session, one_app};
use crate::evaluation::Evaluation;
use crate::input::AppFiles;
use crate::output::comparison;
use crate::status::ExitStatus;

/// The arguments of `diff`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens diff --desired <FILE>... --live <FILE>... [OPTIONS]\n       driftlens diff <SCENARIO> [OPTIONS]",
    after_help = "Exit status: 0 Synced; 1 OutOfSync; 2 Unknown, or an error in the input."
)]
pub struct Diff {
    #[command(flatten)]
    files: AppFiles,
}

impl Diff {
    /// Errors and warnings go to standard error.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let Some(loaded) = self.files.load(&mut session.reader) else { return session.printer().print_input_errors() };
        let parts = Parts { verdict: true, cures: true, app_cure: true, ..Parts::default() };
        let mut evaluation = one_app::evaluate(loaded, parts, status);
        one_app::require_desired(&mut evaluation);

        let status = status(&evaluation);
        session.printer().print_answer(evaluation, comparison::sections)?;
        Ok(status)
    }
}

fn status(evaluation: &Evaluation) -> ExitStatus {
    if evaluation.has_faulty_input() {
        return ExitStatus::Unusable;
    }
    match evaluation.report.app.as_ref().map(|app| app.status) {
        Some(SyncStatus::Synced) => ExitStatus::Passed,
        Some(SyncStatus::OutOfSync) => ExitStatus::Failed,
        Some(SyncStatus::Unknown) | None => ExitStatus::Unusable,
    }
}
