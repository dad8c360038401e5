//! `driftlens render`: a scenario as static HTML or SVG, or a course as a handout to print.

use std::io;

use driftlens_core::render::{self, Figure, HandoutOptions};
use driftlens_core::{Engine, course_file};
use driftlens_model::Parts;
use driftlens_model::course::Course;

use super::Session;
use crate::evaluation::Evaluation;
use crate::host::Stream;
use crate::input::{CheckFiles, InputError, LoadedScenario};
use crate::status::ExitStatus;

/// The arguments of `render`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens render <SCENARIO|MARKDOWN>... [OPTIONS]\n       driftlens render <MANIFEST>... --rules <FILE>... [OPTIONS]\n       driftlens render <COURSE> [--solutions]",
    after_help = "Exit status: 0 done; 2 unusable input."
)]
pub struct Render {
    #[command(flatten)]
    files: CheckFiles,
    /// What to write
    #[arg(long, default_value = "html")]
    format: Format,
    /// Put the solutions into a course's handout
    #[arg(long)]
    solutions: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Html,
    Svg,
}

enum Subject {
    Scenarios(Vec<LoadedScenario>),
    Course(Course),
}

impl Render {
    /// A faulty rule is worth a picture too, so findings do not fail it. Judging is left to `check`.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let files = self.files.load(&mut session.reader);
        let subject = if let Some(export) = files.exports.first() {
            Err(InputError::new(&export.name, "it holds a learner's answers, which only `check` takes"))
        } else if let Some(file) = files.courses.first() {
            if self.format == Format::Svg || files.courses.len() + files.scenarios.len() > 1 {
                Err(InputError::new(&file.name, "a course is rendered by itself, and as HTML"))
            } else {
                course_file::read(&file.text).map(Subject::Course).map_err(|error| InputError::in_file(file, error))
            }
        } else {
            self.scenarios(files.scenarios)
        };
        let subject = session.reader.accept(subject);
        let secret_values = session.shows_secrets();
        let printer = session.printer();
        let status = printer.print_input_errors()?;
        printer.print_unchecked(&files.unchecked)?;
        match subject {
            Some(Subject::Scenarios(scenarios)) if status == ExitStatus::Passed => {
                self.print_figures(session, scenarios)
            }
            Some(Subject::Course(course)) if status == ExitStatus::Passed => {
                let page = render::handout(&course, HandoutOptions { solutions: self.solutions, secret_values });
                printer.console.text(Stream::Stdout, &page).map(|()| status)
            }
            _ => Ok(status),
        }
    }

    fn scenarios(&self, scenarios: Vec<LoadedScenario>) -> Result<Subject, InputError> {
        if self.solutions && !scenarios.is_empty() {
            Err(InputError::new("--solutions", "only a course has solutions"))
        } else if self.format == Format::Svg && scenarios.len() > 1 {
            Err(InputError::new(
                "--format",
                format!("an SVG file holds one scenario, and there are {}", scenarios.len()),
            ))
        } else {
            Ok(Subject::Scenarios(scenarios))
        }
    }

    fn print_figures(&self, session: &Session<'_>, scenarios: Vec<LoadedScenario>) -> io::Result<ExitStatus> {
        let printer = session.printer();
        let mut engine = Engine::with_secret_values();
        let mut status = ExitStatus::Passed;
        for loaded in scenarios {
            let mut evaluation = Evaluation::new(&mut engine, loaded, Parts::default());
            evaluation.require_resources_in_files();
            if !evaluation.errors.is_empty() {
                status = ExitStatus::Unusable;
            }
            printer.print_answer(evaluation, |Evaluation { loaded, report, .. }| {
                let figure = Figure::new(&loaded.scenario, report, printer.masking.secrets());
                vec![if self.format == Format::Svg { figure.to_svg() } else { figure.to_html() }]
            })?;
        }
        Ok(status)
    }
}
