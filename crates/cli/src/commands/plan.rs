//! `driftlens plan`: what a sync would do, and in which order.

use std::io;

use driftlens_model::{Action, Parts};

use super::{Session, one_app};
use crate::evaluation::Evaluation;
use crate::input::AppFiles;
use crate::output::sync;
use crate::status::ExitStatus;

/// The arguments of `plan`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens plan --desired <FILE>... [OPTIONS]\n       driftlens plan <SCENARIO> [OPTIONS]",
    after_help = "Exit status: 0 no refusal is foreseen; 1 the sync would fail or delete data; 2 unknown, or an error in the input."
)]
pub struct Plan {
    #[command(flatten)]
    files: AppFiles,
}

impl Plan {
    /// Errors and warnings go to standard error.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let Some(loaded) = self.files.load(&mut session.reader) else { return session.printer().print_input_errors() };
        let parts = Parts { sync: true, ..Parts::default() };
        let mut evaluation = one_app::evaluate(loaded, parts, status);
        evaluation.refuse_repairs();
        let only_lists_applications = evaluation.report.app.is_none() && !evaluation.report.applications.is_empty();
        if !only_lists_applications {
            one_app::require_desired(&mut evaluation);
        }

        let status = status(&evaluation);
        session.printer().print_answer(evaluation, |evaluation| sync::sections(evaluation, status))?;
        Ok(status)
    }
}

fn status(evaluation: &Evaluation) -> ExitStatus {
    let report = &evaluation.report;
    let mut results = report.resources.iter().filter_map(|resource| resource.sync.as_ref());
    if evaluation.has_faulty_input() || results.any(|result| result.write.action == Action::Unknown) {
        ExitStatus::Unusable
    } else if report.plan.as_ref().is_some_and(|plan| plan.failure.is_some() || plan.data_loss.is_some()) {
        ExitStatus::Failed
    } else {
        ExitStatus::Passed
    }
}
