//! `driftlens eval`: the whole report, for programs.

use std::io;
use std::path::PathBuf;

use driftlens_core::Engine;
use driftlens_model::{Parts, Scenario};

use super::session::{Printer, Session};
use crate::input::{LoadedScenario, VersionOption};
use crate::status::ExitStatus;

/// How the indented JSON of a report without resources says so. Only a member of the report itself is indented so.
const NO_RESOURCES: &str = "\n  \"resources\": []";

/// The arguments of `eval`.
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 whenever the scenario file can be read, else 2.")]
pub struct Eval {
    /// A scenario in YAML or JSON; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    version: VersionOption,
}

impl Eval {
    /// Trouble inside the scenario's inputs is a finding, and so no failure.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let file = session.reader.read(&self.file);
        let loaded = file.and_then(|file| session.reader.accept(LoadedScenario::from_file(&file)));
        let printer = session.printer();
        if let Some(mut loaded) = loaded {
            self.version.apply_to(&mut loaded.scenario);
            print_report(&printer, &loaded.scenario)?;
        }
        printer.print_input_errors()
    }
}

/// Each resource comes with five documents, which together are many times the input. So the report is made without
/// them, and its resources are printed into it one at a time.
fn print_report(printer: &Printer<'_>, scenario: &Scenario) -> io::Result<()> {
    let Printer { console, masking, .. } = printer;
    let mut engine = Engine::with_secret_values();
    let mut report = engine.evaluate(scenario, Parts { fixes: true, sync: true, app_cure: true, ..Parts::default() });
    let resource_count = std::mem::take(&mut report.resources).len();
    masking.mask_report(scenario, &mut report);
    let outline = serde_json::to_string_pretty(&report)?;
    let (before, after) = match outline.split_once(NO_RESOURCES) {
        Some(halves) if resource_count > 0 => halves,
        _ => return console.json(&outline),
    };
    console.json(&format!("{before}\n  \"resources\": ["))?;
    for (index, mut resource) in engine.resources(scenario, Parts::ALL).enumerate() {
        masking.mask_resource(&mut resource);
        let item = serde_json::to_string_pretty(&resource)?.replace('\n', "\n    ");
        let comma = if index + 1 < resource_count { "," } else { "" };
        console.json(&format!("    {item}{comma}"))?;
    }
    console.json(&format!("  ]{after}"))
}
