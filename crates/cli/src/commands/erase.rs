//! `driftlens erase`: the erased lines with their rules.

use std::io;

use driftlens_core::Engine;
use driftlens_model::Parts;

use super::Session;
use crate::evaluation::Evaluation;
use crate::host::Stream;
use crate::input::{CheckFiles, InputError};
use crate::output::erased;
use crate::status::ExitStatus;

/// The arguments of `erase`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens erase <MANIFEST>... --rules <FILE>... [OPTIONS]\n       driftlens erase <SCENARIO>... [OPTIONS]",
    after_help = "Exit status: 0 done; 1 Argo CD would refuse a rule; 2 unusable input."
)]
pub struct Erase {
    #[command(flatten)]
    files: CheckFiles,
}

impl Erase {
    /// Errors and warnings go to standard error. Judging the rules is left to `check`.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let files = self.files.load(&mut session.reader);
        for course in &files.courses {
            session.reader.refuse(InputError::new(&course.name, "it is a course, which only `check` takes"));
        }
        for export in &files.exports {
            session
                .reader
                .refuse(InputError::new(&export.name, "it holds a learner's answers, which only `check` takes"));
        }
        let printer = session.printer();
        let mut status = printer.print_input_errors()?;
        printer.print_unchecked(&files.unchecked)?;
        let mut engine = Engine::with_secret_values();
        for (index, loaded) in files.scenarios.into_iter().enumerate() {
            let mut evaluation = Evaluation::new(&mut engine, loaded, Parts::default());
            evaluation.require_resources_in_files();
            status = status.max(evaluation.error_status());
            if index > 0 {
                printer.console.text(Stream::Stdout, "\n")?;
            }
            printer.print_answer(evaluation, |evaluation| erased::sections(evaluation, &printer.masking))?;
        }
        Ok(status)
    }
}
