//! `driftlens eval`: the whole report, for programs.

use std::path::PathBuf;

use super::Printout;
use crate::input::{File, read_scenario};
use crate::output::json;

/// The arguments of `eval`.
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 whenever the scenario file can be read, else 2.")]
pub struct Eval {
    /// A scenario in YAML or JSON; `-` is standard input
    file: PathBuf,
}

impl Eval {
    /// Trouble inside the scenario's inputs is a finding, and so no failure.
    pub fn run(&self) -> Printout {
        match File::read(&self.file).and_then(|file| read_scenario(&file)) {
            Ok(scenario) => {
                Printout { stdout: json::text(&driftlens_core::evaluate(&scenario)), ..Printout::default() }
            }
            Err(error) => Printout::of_errors(&[error]),
        }
    }
}
