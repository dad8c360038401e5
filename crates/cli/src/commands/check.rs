//! `driftlens check`: findings, the truth table and a verdict, so that a team can guard its rules in CI.

use std::io;

use driftlens_core::Engine;
use driftlens_model::course::Room;
use driftlens_model::{Cell, Parts, Probe};

use super::Session;
use crate::course::VerifiedCourse;
use crate::evaluation::Evaluation;
use crate::host::Stream;
use crate::input::{CheckFiles, InputError, LoadedScenario};
use crate::output::{CheckResults, github, json, text};
use crate::room;
use crate::status::ExitStatus;

/// The arguments of `check`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens check <SCENARIO>... [OPTIONS]\n       driftlens check <MANIFEST>... --rules <FILE>... [OPTIONS]\n       driftlens check <MARKDOWN|COURSE|ANSWERS>... [OPTIONS]",
    after_help = "Exit status: 0 passed; 1 an expectation fails, or a rule is refused, can never work or hides a critical field; 2 unusable input."
)]
pub struct Check {
    #[command(flatten)]
    files: CheckFiles,
    /// Expect that the rules erase this string; may be repeated
    #[arg(long, value_name = "STRING", allow_hyphen_values = true, value_parser = not_blank)]
    erased: Vec<String>,
    /// Expect that the rules keep this string; may be repeated
    #[arg(long, value_name = "STRING", allow_hyphen_values = true, value_parser = not_blank)]
    kept: Vec<String>,
    /// Fail on these findings too, unless the scenario expects them
    #[arg(long, value_name = "WHAT")]
    deny: Option<Deny>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Deny {
    Warnings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
    /// The table of learners' exported answers
    Csv,
}

#[derive(Debug, thiserror::Error)]
#[error("the string is empty")]
struct BlankString;

/// An unset shell variable must not turn an expectation off.
fn not_blank(text: &str) -> Result<String, BlankString> {
    if text.trim().is_empty() { Err(BlankString) } else { Ok(text.to_owned()) }
}

impl Check {
    /// Checks every file that can be read, also when another cannot.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let files = self.files.load(&mut session.reader);
        if files.scenarios.is_empty()
            && let Some(course) = files.courses.first().or(files.exports.first())
            && let Some(option) = self.option_for_scenarios()
        {
            let message = format!("`{option}` does not apply to a course, and there is nothing else to check");
            session.reader.refuse(InputError::new(&course.name, message));
        }
        if matches!(self.format, Format::Csv) && (files.exports.is_empty() || !files.scenarios.is_empty()) {
            session.reader.refuse(InputError::new("--format", "only learners' exported answers are printed as CSV"));
        }
        let rooms = room::judge(&files.exports, &files.courses, &mut session.reader);
        let courses =
            files.courses.iter().filter_map(|file| session.reader.accept(VerifiedCourse::new(file))).collect();
        // One engine serves all scenarios, so the rules that they share are read once.
        let mut engine = Engine::with_secret_values();
        let evaluations = files.scenarios.into_iter().map(|loaded| self.evaluate(&mut engine, loaded)).collect();

        let printer = session.printer();
        let mut results = CheckResults { evaluations, courses, rooms, errors: printer.input_errors.clone() };
        results.mask(&printer.masking);
        printer.print_input_errors()?;
        printer.print_unchecked(&files.unchecked)?;
        match self.format {
            Format::Text => printer.print_sections(&text::sections(&results, &printer.masking))?,
            Format::Json => printer.console.json(&json::check(&results)?)?,
            Format::Github => github::print(&printer.console, &results)?,
            Format::Csv => {
                printer.console.text(Stream::Stderr, &text::faulty_courses(&results))?;
                printer.print_sections(&Vec::from_iter(results.rooms.iter().map(Room::to_csv)))?;
            }
        }
        Ok(results.status())
    }

    /// An option that would seem to have been checked, though a course takes no notice of it.
    fn option_for_scenarios(&self) -> Option<&'static str> {
        if !self.erased.is_empty() {
            Some("--erased")
        } else if !self.kept.is_empty() {
            Some("--kept")
        } else if self.files.has_rules() {
            Some("--rules")
        } else if self.files.has_version() {
            Some("--argocd-version")
        } else {
            None
        }
    }

    fn evaluate(&self, engine: &mut Engine, mut loaded: LoadedScenario) -> Evaluation {
        loaded.scenario.strings.extend(probes(&self.erased, Cell::Erased));
        loaded.scenario.strings.extend(probes(&self.kept, Cell::Kept));
        let mut evaluation = Evaluation::new(engine, loaded, Parts { fixes: true, ..Parts::default() });
        evaluation.require_resources_in_files();
        evaluation.require_something_to_check();
        evaluation.refuse_repairs();
        if self.deny == Some(Deny::Warnings) {
            evaluation.deny_warnings();
        }
        evaluation
    }
}

fn probes(texts: &[String], expected: Cell) -> impl Iterator<Item = Probe> {
    texts.iter().map(move |text| Probe { text: text.clone(), expect: Some(expected), ..Probe::default() })
}
