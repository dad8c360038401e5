//! `driftlens check`: findings, the truth table and a verdict, so that a team can guard its rules in CI.

use driftlens_model::{Cell, Parts, Probe, Severity};

use super::Printout;
use crate::course::Verified;
use crate::input::Sources;
use crate::output::{github, json, text};
use crate::verdict::Evaluated;

/// The arguments of `check`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens check <SCENARIO>... [OPTIONS]\n       driftlens check <MANIFEST>... --rules <FILE>... [OPTIONS]\n       driftlens check <MARKDOWN|COURSE>... [OPTIONS]",
    after_help = "Exit status: 0 passed, 1 an expectation fails or a finding is an error, 2 unusable input."
)]
pub struct Check {
    #[command(flatten)]
    sources: Sources,
    /// Expect that the rules erase this string; may be repeated
    #[arg(long, value_name = "STRING", allow_hyphen_values = true, value_parser = string)]
    erased: Vec<String>,
    /// Expect that the rules keep this string; may be repeated
    #[arg(long, value_name = "STRING", allow_hyphen_values = true, value_parser = string)]
    kept: Vec<String>,
    /// Fail on these findings too, unless the scenario expects them
    #[arg(long, value_name = "WHAT")]
    deny: Option<Deny>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Deny {
    Warnings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
}

/// An unset shell variable must not turn an expectation off.
fn string(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("the string is empty") } else { Ok(text.to_owned()) }
}

impl Check {
    /// Checks every file that can be read, also when another cannot.
    pub fn run(&self) -> Printout {
        let denied = match self.deny {
            Some(Deny::Warnings) => Severity::Warning,
            None => Severity::Error,
        };
        let mut courses = Vec::new();
        let (subjects, errors) =
            self.sources.load_with_courses(|file| Verified::new(file).map(|one| courses.push(one)));
        let mut printout = Printout::of_errors(&errors);
        printout.status = courses.iter().map(Verified::status).fold(printout.status, Ord::max);
        let mut results = Vec::new();
        for mut subject in subjects {
            subject.scenario.strings.extend(self.probes());
            let evaluated = Evaluated::new(subject, Parts { fixes: true, ..Parts::default() });
            let status = evaluated.status(denied);
            printout.status = printout.status.max(status);
            results.push((evaluated, status));
        }
        printout.stdout = match self.format {
            Format::Text => text::check(&results, &courses),
            Format::Json => json::check(&results, &courses, &errors, printout.status),
            Format::Github => github::check(&results, &courses, &errors),
        };
        printout
    }

    fn probes(&self) -> impl Iterator<Item = Probe> {
        [(&self.erased, Cell::Erased), (&self.kept, Cell::Kept)].into_iter().flat_map(|(texts, cell)| {
            texts.iter().map(move |text| Probe { text: text.clone(), expect: Some(cell), ..Probe::default() })
        })
    }
}
