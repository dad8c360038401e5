//! `driftlens eval`: the whole report, for programs.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use driftlens_core::Engine;
use driftlens_model::{Parts, Scenario};

use super::Printout;
use crate::input::{File, InputError, read_scenario};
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
        let printed = File::read(&self.file).and_then(|file| read_scenario(&file)).and_then(|scenario| {
            match print(&scenario, &mut BufWriter::new(io::stdout().lock())) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                    Err(InputError::new("<stdout>", format!("cannot write the output: {error}")))
                }
                _ => Ok(()),
            }
        });
        Printout::of_errors(printed.err().as_slice())
    }
}

/// Each resource comes with five documents, which together are many times the input. So it is printed as it is made.
fn print(scenario: &Scenario, out: &mut impl Write) -> io::Result<()> {
    const LIST: &str = "\n  \"resources\": [";
    let mut engine = Engine::default();
    let mut report = engine.evaluate(scenario, Parts { fixes: true, sync: true, ..Parts::default() });
    let is_empty = std::mem::take(&mut report.resources).is_empty();
    let outline = json::text(&report);
    let (before, after) = outline.split_once(LIST).unwrap_or((&outline, ""));
    write!(out, "{before}{LIST}")?;
    for (index, resource) in engine.resources(scenario, Parts::ALL).enumerate() {
        let separator = if index == 0 { "" } else { "," };
        write!(out, "{separator}\n    {}", json::text(&resource).trim_end().replace('\n', "\n    "))?;
    }
    write!(out, "{}{after}", if is_empty { "" } else { "\n  " })?;
    out.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_prints_the_report_as_a_whole_one_would_be() {
        let pod = |name| format!("apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\n");
        for live in [String::new(), pod("a") + "---\n" + &pod("b")] {
            let (scenario, mut printed) = (Scenario { desired: live.clone(), live, ..Scenario::default() }, Vec::new());
            print(&scenario, &mut printed).unwrap();
            assert_eq!(String::from_utf8(printed).unwrap(), json::text(&driftlens_core::evaluate(&scenario)));
        }
    }
}
