//! `driftlens upgrade`: what changes when Argo CD goes from one release to another.

mod repository;

use std::io;

use driftlens_core::Engine;
use driftlens_model::upgrade::{UpgradeOutcome, UpgradeReport};
use driftlens_model::{ArgocdVersion, Parts, Place, Report, RequestedVersion};

use super::Session;
use crate::console::Console;
use crate::evaluation::Evaluation;
use crate::host::Stream;
use crate::input::{AnyFiles, InputError, VersionOption};
use crate::machine::FileKind;
use crate::output::upgrade::{self, FileLine};
use crate::output::{diagnostic, why};
use crate::status::ExitStatus;

/// The arguments of `upgrade`.
#[derive(clap::Args)]
#[command(
    override_usage = "driftlens upgrade --from <VERSION> [--to <VERSION>] <FILE>... [OPTIONS]\n       driftlens upgrade --from <VERSION> [--to <VERSION>] <FOLDER>... [OPTIONS]",
    after_help = "Exit status: 0 nothing gets worse; 1 something does; 2 not all could be judged, or unusable input."
)]
pub struct Upgrade {
    /// The release of Argo CD that runs now, such as 2.14 [default: --argocd-version, or the input's own]
    #[arg(long, value_name = "VERSION")]
    from: Option<RequestedVersion>,
    /// The release to go to
    #[arg(long, value_name = "VERSION", default_value = driftlens_model::ARGOCD_VERSION)]
    to: RequestedVersion,
    #[command(flatten)]
    files: AnyFiles,
    #[command(flatten)]
    version: VersionOption,
    /// For a folder: run `helm template` and `kustomize build` for the apps that need them
    #[arg(long)]
    render: bool,
    /// Exit with 0 if nothing gets worse in what could be judged, as without live manifests
    #[arg(long)]
    allow_unjudged: bool,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Cut no list short in the text
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Upgrade {
    /// A folder among the paths makes them a repository's.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        if let Some(machine) = session.host.machine()
            && self.files.paths().iter().any(|path| machine.kind(path).is_ok_and(|kind| kind == FileKind::Folder))
        {
            return repository::run(self, machine, session);
        }
        if self.render {
            session.reader.refuse(InputError::new("--render", "it is for a folder, and none was given"));
            return session.printer().print_input_errors();
        }
        self.run_on_files(session)
    }

    /// How the files were sorted, and their errors and warnings, go to standard error.
    fn run_on_files(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        let Some((mut loaded, mut sorting)) = self.files.load(&mut session.reader) else {
            return session.printer().print_input_errors();
        };
        let printer = session.printer_knowing(&loaded.scenario);
        let from = self.given_from().or(loaded.scenario.argocd_version.parse().ok());
        if let Some(from) = from {
            loaded.scenario.argocd_version = from.to_string();
        }
        let mut engine = Engine::with_secret_values();
        let mut evaluation = Evaluation::new(&mut engine, loaded, Parts::default());
        let scenario = &evaluation.loaded.scenario;
        if [&scenario.rules, &scenario.desired, &scenario.live].iter().all(|text| text.trim().is_empty()) {
            evaluation.errors.push(evaluation.loaded.error("there is no rule and no manifest in it"));
        } else if from.is_none() {
            evaluation.errors.push(no_version(Some(&evaluation.report)));
        }

        printer.masking.mask_evaluation(&mut evaluation);
        printer.masking.mask_sorting(&mut sorting);
        if !evaluation.loaded.is_written() && !sorting.pieces.is_empty() {
            printer.console.text(Stream::Stderr, &(why::pieces(&sorting) + "\n"))?;
        }
        printer.console.text(Stream::Stderr, &diagnostic::warnings(&evaluation, &printer.masking))?;
        let is_usable = evaluation.errors.is_empty() && evaluation.report.unreadable.is_empty();
        let (Some(from), true) = (from, is_usable) else { return Ok(ExitStatus::Unusable) };

        let mut report = engine.upgrade(&evaluation.loaded.scenario, from, self.to);
        printer.masking.mask_upgrade(&mut report);
        let locate = |place| {
            let location = evaluation.loaded.locate(Some(place))?;
            Some(FileLine { file: location.file.name.clone(), line: location.start().line })
        };
        self.print(&printer.console, &report, &locate)
    }

    fn given_from(&self) -> Option<RequestedVersion> {
        self.from.or(self.version.requested())
    }

    fn print(
        &self,
        console: &Console<'_>,
        report: &UpgradeReport,
        locate: &dyn Fn(Place) -> Option<FileLine>,
    ) -> io::Result<ExitStatus> {
        match self.format {
            Format::Text => console.text(Stream::Stdout, &upgrade::text(report, locate, self.all))?,
            Format::Json => console.json(&upgrade::json(report, locate)?)?,
        }
        Ok(match report.outcome {
            UpgradeOutcome::Worse => ExitStatus::Failed,
            UpgradeOutcome::Undecided if !self.allow_unjudged => ExitStatus::Unusable,
            UpgradeOutcome::Undecided | UpgradeOutcome::NoWorse => ExitStatus::Passed,
        })
    }
}

/// A version that the input shows is offered, and never taken by itself.
fn no_version(report: Option<&Report>) -> InputError {
    let advice = match report.and_then(|report| report.shown_argocd_version.as_ref()) {
        Some(shown) => format!("{} shows {1}. If that is right, add `--from {1}`.", shown.evidence, shown.version),
        None => format!("`argocd version` prints it. The newest that is known is {}.", ArgocdVersion::NEWEST),
    };
    InputError::new("--from", "nothing says which release of Argo CD runs now").with_advice(&advice)
}
