//! `driftlens why`: takes whatever people have, names the cause, and recommends a cure.

use std::io;

use driftlens_model::intake::collect_command;
use driftlens_model::{FindingCode, Input, Parts, Report, Severity, SyncStatus};
use serde::Serialize;

use super::{Session, one_app};
use crate::evaluation::Evaluation;
use crate::host::Stream;
use crate::input::{AnyFiles, Sorting, VersionOption};
use crate::output::{diagnostic, why};
use crate::status::ExitStatus;

/// The error of an `argocd` command that has failed itself, and so says nothing of the app.
const NOT_LOGGED_IN: &str = "not-logged-in";

/// The arguments of `why`.
#[derive(clap::Args)]
#[command(after_help = format!(
    "This prints all that is needed, to be piped in:\n  {}\n\n\
     Exit status: 0 nothing to mend; 1 a difference, a failure or a faulty rule; 2 unusable input.",
    collect_command("")
))]
pub struct Why {
    #[command(flatten)]
    files: AnyFiles,
    #[command(flatten)]
    version: VersionOption,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// The report, with one more member.
#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    report: &'a Report,
    sorting: &'a Sorting,
}

impl Why {
    /// The findings are part of the answer, so they go to standard output.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let Some((mut loaded, mut sorting)) = self.files.load(&mut session.reader) else {
            return session.printer().print_input_errors();
        };
        self.version.apply_to(&mut loaded.scenario);
        let printer = session.printer_knowing(&loaded.scenario);
        let parts = match self.format {
            Format::Text => Parts { fixes: true, verdict: true, cures: true, app_cure: true, ..Parts::default() },
            Format::Json => Parts::ALL,
        };
        let mut evaluation = one_app::evaluate(loaded, parts, status);
        if sorting.pieces.iter().all(|piece| piece.input.is_none()) {
            let error = evaluation.loaded.error("there is no rule, manifest, diff or error in it");
            let advice = format!("This prints all that is needed:\n{}", collect_command(""));
            evaluation.errors.push(error.with_advice(&advice));
        }

        let status = status(&evaluation);
        printer.masking.mask_evaluation(&mut evaluation);
        printer.masking.mask_sorting(&mut sorting);
        match self.format {
            Format::Text => printer.print_sections(&why::sections(&evaluation, &sorting, status, &printer.masking))?,
            Format::Json => {
                printer.console.text(Stream::Stderr, &diagnostic::input_errors(&evaluation.errors))?;
                let answer = Answer { report: &evaluation.report, sorting: &sorting };
                printer.console.json(&serde_json::to_string_pretty(&answer)?)?;
            }
        }
        Ok(status)
    }
}

fn status(evaluation: &Evaluation) -> ExitStatus {
    let Evaluation { loaded, report, errors } = evaluation;
    let has_printed_nothing = report.errors.iter().any(|error| error.code == NOT_LOGGED_IN);
    if !errors.is_empty() || !report.unreadable.is_empty() || has_printed_nothing {
        return ExitStatus::Unusable;
    }
    let mut comparisons = report.resources.iter().filter_map(|resource| resource.comparison.as_ref());
    let has_difference = comparisons.any(|comparison| comparison.status == Some(SyncStatus::OutOfSync));
    let has_fault = report.findings.iter().any(|finding| match finding.code {
        FindingCode::PasteRepaired => false,
        FindingCode::ArgocdVersion => finding.fails_check,
        _ => finding.severity != Severity::Note,
    });
    let has_live = !loaded.scenario.text(Input::Live).is_empty();
    if has_difference || has_fault || !report.errors.is_empty() {
        ExitStatus::Failed
    } else if has_live && report.app.as_ref().is_some_and(|app| app.status == SyncStatus::Unknown) {
        ExitStatus::Unusable
    } else {
        ExitStatus::Passed
    }
}
