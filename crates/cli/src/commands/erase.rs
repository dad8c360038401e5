//! `driftlens erase`: the erased lines with their rules.

use driftlens_model::{Parts, Severity};

use super::Printout;
use crate::input::Sources;
use crate::output::{diagnostic, erased};
use crate::verdict::Evaluated;

/// The arguments of `erase`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens erase <MANIFEST>... --rules <FILE>...\n       driftlens erase <SCENARIO>...",
    after_help = "Exit status: 0, or 1 where Argo CD would refuse the input, or 2 where it cannot be read."
)]
pub struct Erase {
    #[command(flatten)]
    sources: Sources,
}

impl Erase {
    /// Errors and warnings go to standard error. Notes are left to `check`.
    pub fn run(&self) -> Printout {
        let (subjects, errors) = self.sources.load();
        let mut printout = Printout::of_errors(&errors);
        let mut sections = Vec::new();
        for subject in subjects {
            let evaluated = Evaluated::new(subject, Parts::default());
            sections.extend(erased::sections(&evaluated));
            printout.stderr += &diagnostic::findings(&evaluated, Severity::Warning);
            printout.status = printout.status.max(evaluated.status_of_findings(Severity::Error));
        }
        Printout { stdout: sections.join("\n"), ..printout }
    }
}
