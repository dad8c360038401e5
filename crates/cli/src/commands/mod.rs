//! The subcommands, one to a file.

mod check;
mod diff;
mod erase;
mod eval;
mod plan;

use driftlens_model::Severity;

use crate::input::InputError;
use crate::output::diagnostic;
use crate::verdict::{Evaluated, Status};

/// What the user can ask for.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the lines that the rules erase, each with its rules
    Erase(erase::Erase),
    /// Print the findings and the truth table, and fail where an expectation does not hold
    Check(check::Check),
    /// Print whether the app is in sync, with the differences that remain and those that rules hide
    Diff(diff::Diff),
    /// Print what a sync would do, and in which order
    Plan(plan::Plan),
    /// Print the whole report on a scenario as JSON
    Eval(eval::Eval),
}

impl Command {
    /// Does the work. Nothing is printed yet.
    pub fn run(&self) -> Printout {
        match self {
            Self::Erase(erase) => erase.run(),
            Self::Check(check) => check.run(),
            Self::Diff(diff) => diff.run(),
            Self::Plan(plan) => plan.run(),
            Self::Eval(eval) => eval.run(),
        }
    }
}

/// All that a command has to say. Colours in it are dropped where the stream is no terminal.
#[derive(Default)]
pub struct Printout {
    /// The answer.
    pub stdout: String,
    /// What stood in its way.
    pub stderr: String,
    /// How the run ends.
    pub status: Status,
}

impl Printout {
    /// Empty manifests, as when the program that was to render them failed, must not pass.
    fn without_desired(evaluated: &Evaluated) -> Self {
        let message =
            "there are no desired manifests\nGive them with `--desired FILE`, or under a scenario's `desired`.";
        let file = Some(evaluated.subject.main_file()).filter(|name| !name.is_empty()).unwrap_or("--desired");
        let printout = Self::of_errors(&[InputError::new(file, message)]);
        Self { stderr: diagnostic::findings(evaluated, Severity::Note) + &printout.stderr, ..printout }
    }

    /// Tells of the files that cannot be used, if there are any.
    fn of_errors(errors: &[InputError]) -> Self {
        let status = if errors.is_empty() { Status::Passed } else { Status::Unusable };
        Self { stdout: String::new(), stderr: errors.iter().map(diagnostic::input_error).collect(), status }
    }
}
