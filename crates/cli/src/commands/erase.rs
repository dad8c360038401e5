//! `driftlens erase`: the erased lines with their rules.

use std::io;

use driftlens_model::Parts;

use super::Session;
use crate::evaluation::Evaluation;
use crate::input::{CheckFiles, InputError};
use crate::output::{Excerpts, applications, erased};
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
        let mut status = session.print_input_errors()?;
        let mut evaluations = Vec::new();
        for loaded in files.scenarios {
            let mut evaluation = Evaluation::new(&mut session.engine, loaded, Parts::default());
            evaluation.require_resources_in_files();
            session.print_warnings(&evaluation)?;
            status = status.max(evaluation.error_status());
            evaluations.push(evaluation);
        }

        let mut excerpts = Excerpts::new();
        let mut sections = Vec::new();
        for evaluation in evaluations.iter().filter(|evaluation| evaluation.errors.is_empty()) {
            sections.extend(applications::in_use(&evaluation.report));
            sections.extend(erased::sections(evaluation, &mut excerpts));
        }
        session.print_sections(&sections)?;
        Ok(status)
    }
}
