//! `driftlens upgrade` on folders: each Application is found and paired with its manifests as `audit` does it.

use std::io;
use std::path::Path;

use driftlens_audit::{Audit, CheckoutUpgrade, Options, RenderRequest, UpgradeQuestion};
use driftlens_model::Place;

use super::{Upgrade, no_version};
use crate::audit::{Progress, Renderer};
use crate::commands::{Session, audit::inputs};
use crate::console::Console;
use crate::host::Stream;
use crate::input::InputError;
use crate::machine::Machine;
use crate::output::layout;
use crate::output::upgrade::FileLine;
use crate::repository::{Repository, paths};
use crate::status::ExitStatus;

pub fn run(arguments: &Upgrade, machine: &dyn Machine, session: &mut Session<'_>) -> io::Result<ExitStatus> {
    let repository = session.reader.accept(Repository::around(machine, arguments.files.paths()));
    let answer = repository.as_ref().and_then(|repository| judge(arguments, repository, session));
    let (Some(repository), Some((answer, notes))) = (repository, answer) else {
        return session.printer().print_input_errors();
    };
    let console = Console::new(session.host);
    console.text(Stream::Stderr, &String::from_iter(notes.iter().map(|note| layout::indented(0, note))))?;
    let here = machine.resolve(Path::new(".")).unwrap_or_else(|_| repository.root.clone());
    let locate = |place: Place| {
        let file = answer.files.get(place.file?.0 as usize)?;
        Some(FileLine { file: paths::relative(&here, &paths::join(&repository.root, file)), line: place.line })
    };
    arguments.print(&console, &answer.report, &locate)
}

/// The answer, and the renderer's notes. Nothing, if the session's reader has errors.
fn judge(
    arguments: &Upgrade,
    repository: &Repository<'_>,
    session: &mut Session<'_>,
) -> Option<(CheckoutUpgrade, Vec<String>)> {
    let reader = &mut session.reader;
    if let Some(option) = arguments.files.option_for_files() {
        reader.refuse(InputError::new(option, "it is for files, and a folder was given"));
    }
    let configuration = reader.accept(repository.configuration())?;
    let from = arguments.given_from().or(configuration.argocd_version());
    let from = reader.accept(from.ok_or_else(|| no_version(None)))?;
    let renderer = Renderer::new(repository);
    let render = |request: &RenderRequest| renderer.render(request);
    let progress = Progress::new(session.host);
    let count = |done, total| progress.count(done, total);
    let desired = inputs::manifests(reader, repository, arguments.files.desired());
    let live = inputs::manifests(reader, repository, arguments.files.live());
    let options = Options {
        progress: Some(&count),
        paths: repository.paths.clone(),
        configuration,
        argocd_version: Some(from),
        desired: Some(&desired),
        live: Some(&live),
        render: if arguments.render { Some(&render) } else { None },
        threads: repository.machine.threads(),
    };
    if !reader.errors().is_empty() {
        return None;
    }
    let question = UpgradeQuestion { from, to: arguments.to, shows_secret_values: session.show_secrets };
    let answer = Audit::new(&repository.checkout(), &options).upgrade(question);
    progress.say("");
    if answer.judged == 0 && answer.report.unjudged.is_empty() {
        let given = Vec::from_iter(arguments.files.paths().iter().map(|path| path.display().to_string()));
        let error = InputError::new(&given.join(" "), "there is no Application, ApplicationSet or argocd-cm in it");
        reader.refuse(error.with_advice("For manifests by themselves, name the files."));
        return None;
    }
    Some((answer, renderer.take_notes().iter().map(|note| format!("note: {note}")).collect()))
}
