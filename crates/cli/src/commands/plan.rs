//! `driftlens plan`: what a sync would do, and in which order.

use driftlens_model::{Action, Parts, Severity};

use super::Printout;
use crate::input::AppSources;
use crate::output::{applications, diagnostic, sync};
use crate::verdict::{Evaluated, Status};

/// The arguments of `plan`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens plan --desired <FILE>... [OPTIONS]\n       driftlens plan <SCENARIO> [OPTIONS]",
    after_help = "Exit status: 0 no refusal is foreseen, 1 the sync would fail, 2 unknown or an error in the input."
)]
pub struct Plan {
    #[command(flatten)]
    sources: AppSources,
}

impl Plan {
    /// Errors and warnings go to standard error.
    pub fn run(&self) -> Printout {
        let evaluated = match self.sources.load() {
            Ok(subject) => Evaluated::new(subject, Parts { sync: true, ..Parts::default() }),
            Err(errors) => return Printout::of_errors(&errors),
        };
        let stderr = diagnostic::findings(&evaluated, Severity::Warning);
        let Some(plan) = &evaluated.report.plan else {
            let Some(stdout) = applications::section(&evaluated.report) else {
                return Printout::without_desired(&evaluated);
            };
            let status = if evaluated.has_faulty_input() { Status::Unusable } else { Status::Passed };
            return Printout { stdout, stderr, status };
        };
        let mut writes = evaluated.report.resources.iter().filter_map(|resource| resource.sync.as_ref());
        let status = if evaluated.has_faulty_input() || writes.any(|sync| sync.write.action == Action::Unknown) {
            Status::Unusable
        } else if plan.failure.is_some() {
            Status::Failed
        } else {
            Status::Passed
        };
        Printout { stdout: sync::sections(&evaluated, plan, status).join("\n"), stderr, status }
    }
}
