//! The steps of an audit: read, fix, judge, accept what is old, print.

use std::io;

use driftlens_audit::{
    Baseline, Checkout, Configuration, Content, GivenManifests, Options, RenderError, RenderRequest,
    compare_with_earlier,
};
use driftlens_model::audit::AuditReport;
use driftlens_secrets::Secrets;

use super::{Audit, inputs, printing};
use crate::audit::fixes::Change;
use crate::audit::{Progress, Renderer, print};
use crate::commands::Session;
use crate::console::Console;
use crate::host::Stream;
use crate::input::{FileReader, InputError};
use crate::output::layout::{self, counted};
use crate::repository::Repository;
use crate::status::ExitStatus;

const MOST_SKIPPED_NAMED: usize = 10;

/// Why a run ends early.
pub enum Stop {
    Input(InputError),
    /// The session's reader has the errors.
    Refused,
    Output(io::Error),
}

impl From<InputError> for Stop {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// An audit whose arguments can all be used.
pub struct Run<'a> {
    arguments: &'a Audit,
    repository: Repository<'a>,
    configuration: Configuration,
    desired: GivenManifests,
    live: GivenManifests,
    baseline: Option<Baseline>,
    /// The files of `--since`.
    earlier: Option<Checkout>,
}

impl<'a> Run<'a> {
    /// Reads all that the arguments name, so that a wrong one is found before any file changes.
    pub fn new<'host: 'a>(arguments: &'a Audit, session: &mut Session<'host>) -> Result<Self, Stop> {
        let machine = session.host.machine().ok_or_else(|| InputError::new("audit", "there are no folders here"))?;
        let repository = Repository::around(machine, &arguments.paths)?;
        let reader = &mut session.reader;
        let run = Self {
            arguments,
            configuration: repository.configuration()?,
            desired: inputs::manifests(reader, &repository, &arguments.desired),
            live: inputs::manifests(reader, &repository, &arguments.live),
            baseline: arguments.baseline.as_deref().and_then(|path| inputs::baseline(reader, path)),
            earlier: arguments.since.as_deref().map(|reference| repository.checkout_since(reference)).transpose()?,
            repository,
        };
        if reader.errors().is_empty() { Ok(run) } else { Err(Stop::Refused) }
    }

    /// Does the work and prints the answer.
    pub fn finish(self, session: &mut Session<'_>) -> Result<ExitStatus, Stop> {
        let console = Console::new(session.host);
        let progress = Progress::new(session.host);
        let renderer = Renderer::new(&self.repository);
        let render = |request: &RenderRequest| renderer.render(request);
        let count = |done, total| progress.count(done, total);
        let options = Options {
            render: if self.arguments.render { Some(&render) } else { None },
            progress: Some(&count),
            ..self.options()
        };

        progress.say("Reading the files");
        let mut checkout = self.repository.checkout();
        let mut notes = Vec::new();
        if self.arguments.fix {
            progress.say("Trying fixes");
            notes = self.fix(&checkout, &options, &mut session.reader);
            checkout = self.repository.checkout();
        }
        let audit = driftlens_audit::Audit::new(&checkout, &options);
        let mut report = audit.report();
        notes.extend(renderer.take_notes().iter().map(|note| format!("note: {note}")));
        if report.is_empty() {
            return Err(self.nothing_to_audit(&report).into());
        }
        notes.extend(self.unknown_version());
        notes.extend(self.apply_baseline(&mut report)?);
        if let Some(earlier) = &self.earlier {
            progress.say("Judging the earlier commit");
            compare_with_earlier(&mut report, &self.report_on_earlier(earlier, &checkout, &renderer));
        }

        let fixed_files = if self.arguments.diff { audit.fixes() } else { Vec::new() };
        let fails = report.fails() || !fixed_files.is_empty();

        progress.say("");
        console.text(Stream::Stderr, &notes.iter().map(|note| layout::indented(0, note)).collect::<String>())?;
        if self.arguments.diff {
            let changes = Vec::from_iter(fixed_files.iter().filter_map(|fixed| Change::new(&checkout, fixed)));
            let secrets = if session.show_secrets { Secrets::default() } else { audit.secrets() };
            printing::print_diff(&console, &changes, &report, &secrets)?;
        } else {
            printing::print(self.arguments, session.host, &self.repository, report)?;
        }
        Ok(if fails { ExitStatus::Failed } else { ExitStatus::Passed })
    }

    /// Gives a line for each fix. A file that cannot be written stops no other.
    fn fix(&self, checkout: &Checkout, options: &Options<'_>, reader: &mut FileReader<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        let audit = driftlens_audit::Audit::new(checkout, options);
        let secrets = audit.secrets();
        for fixed in audit.fixes() {
            let Some(change) = Change::new(checkout, &fixed) else { continue };
            if let Err(error) = change.write(&self.repository) {
                reader.refuse(InputError::new(&fixed.path, error.to_string()));
                continue;
            }
            for fix in &fixed.fixes {
                lines.push(format!("fixed {}:{}: {}", fixed.path, fix.line, secrets.mask(&fix.title)));
            }
        }
        lines
    }

    fn options(&self) -> Options<'_> {
        Options {
            paths: self.repository.paths.clone(),
            configuration: self.configuration.clone(),
            argocd_version: self.arguments.version.requested(),
            desired: Some(&self.desired),
            live: Some(&self.live),
            threads: self.repository.machine.threads(),
            ..Options::default()
        }
    }

    fn unknown_version(&self) -> Option<String> {
        let requested = self.arguments.version.requested().or(self.configuration.argocd_version())?;
        let nearest = requested.nearest();
        let warning = format!("warning: Argo CD {requested} is not known. This answer is for {nearest}, the nearest.");
        if requested.is_known() { None } else { Some(warning) }
    }

    /// Gives a note on what it did, where there is one to give.
    fn apply_baseline(&self, report: &mut AuditReport) -> Result<Option<String>, InputError> {
        if let Some(path) = &self.arguments.write_baseline {
            let baseline = Baseline::of(report);
            inputs::write_baseline(self.repository.machine, path, &baseline)?;
            baseline.apply(report);
            return Ok(Some(format!("Wrote {0}. With `--baseline {0}`, only new problems count.", path.display())));
        }
        let gone = self.baseline.as_ref().map_or(0, |baseline| baseline.apply(report));
        // A baseline for the whole repository has entries outside a part of it.
        if gone == 0 || !self.repository.paths.iter().any(String::is_empty) {
            return Ok(None);
        }
        Ok(Some(format!("note: The baseline lists {} no longer found. Write it again.", counted(gone, "problem"))))
    }

    /// The earlier files are not on disk. So only a source that has not changed is rendered for them.
    fn report_on_earlier(&self, earlier: &Checkout, now: &Checkout, renderer: &Renderer<'_>) -> AuditReport {
        let render = |request: &RenderRequest| {
            let is_same = texts_in(earlier, &request.folder).eq(texts_in(now, &request.folder))
                && request.value_files.iter().all(|file| text_of(earlier, file) == text_of(now, file));
            if is_same { renderer.render(request) } else { Err(RenderError::NoProgram) }
        };
        let options = Options { render: if self.arguments.render { Some(&render) } else { None }, ..self.options() };
        let mut report = driftlens_audit::Audit::new(earlier, &options).report();
        let moves = now.moves_since(earlier);
        print::rename_files(&mut report, |file| moves.get(file).copied().unwrap_or(file).to_owned());
        report
    }

    fn nothing_to_audit(&self, report: &AuditReport) -> InputError {
        let paths = Vec::from_iter(self.arguments.paths.iter().map(|path| path.display().to_string()));
        let mut message = format!(
            "nothing to audit: no Application, ApplicationSet or argocd-cm in {}",
            counted(report.summary.files, "file")
        );
        for skipped in report.skipped.iter().take(MOST_SKIPPED_NAMED) {
            message += &format!("\nSkipped {}: {}", layout::one_line(&skipped.file), skipped.reason);
        }
        if report.skipped.len() > MOST_SKIPPED_NAMED {
            message += &format!("\nSkipped {} more.", report.skipped.len() - MOST_SKIPPED_NAMED);
        }
        InputError::new(&paths.join(" "), message)
    }
}

fn text_of<'a>(checkout: &'a Checkout, path: &str) -> Option<&'a str> {
    let Content::Text(text) = &checkout.file(path)?.content else { return None };
    Some(text)
}

/// The path and the text of each file that was read in a folder, at any depth.
fn texts_in<'a>(checkout: &'a Checkout, folder: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let files = checkout.files();
    let inside = files[files.partition_point(|file| file.path < start)..].iter();
    let inside = inside.take_while(move |file| file.path.starts_with(&start));
    inside.filter_map(|file| Some((file.path.as_str(), text_of(checkout, &file.path)?)))
}
