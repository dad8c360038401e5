//! The files that make up one app: a scenario, files for its inputs, or both.

use std::path::PathBuf;
use std::rc::Rc;

use driftlens_core::scenario_file;
use driftlens_model::{Input, Scenario};

use super::load::{read_all, stdin_once};
use super::{File, InputError, Subject, read_scenario};

/// What `diff` and `plan` work on.
#[derive(clap::Args)]
pub struct AppSources {
    /// A scenario file. Each option replaces one of its inputs; `-` is standard input
    #[arg(required_unless_present_any = ["desired", "rules"])]
    scenario: Option<PathBuf>,
    /// The rendered manifests, as Git holds them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    desired: Vec<PathBuf>,
    /// The output of `kubectl get -o yaml --show-managed-fields`
    #[arg(long, value_name = "FILE", num_args = 1..)]
    live: Vec<PathBuf>,
    /// The Application, argocd-cm and argocd-cmd-params-cm, or fragments of them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    rules: Vec<PathBuf>,
    /// The CustomResourceDefinitions that the cluster has
    #[arg(long, value_name = "FILE", num_args = 1..)]
    crds: Vec<PathBuf>,
    /// What an ApplicationSet's generators find: YAML with `directories`, `files` and `clusters`
    #[arg(long, value_name = "FILE")]
    repository: Option<PathBuf>,
    /// Which of an ApplicationSet's Applications the manifests belong to
    #[arg(long, value_name = "NAME")]
    application: Option<String>,
}

impl AppSources {
    /// Fails if any file cannot be used, since an answer about part of an app would be wrong.
    pub fn load(&self) -> Result<Subject, Vec<InputError>> {
        let inputs = [
            (Input::Desired, &self.desired),
            (Input::Live, &self.live),
            (Input::Rules, &self.rules),
            (Input::Crds, &self.crds),
        ];
        stdin_once(inputs.iter().flat_map(|(_, paths)| *paths).chain(&self.scenario).chain(&self.repository))
            .map_err(|error| vec![error])?;
        let (mut subject, mut errors) = (Subject::default(), Vec::new());
        match self.scenario.as_deref().map(|path| File::read(path).and_then(scenario)) {
            Some(Ok(read)) => subject = read,
            Some(Err(error)) => errors.push(error),
            None => {}
        }
        for (input, paths) in inputs.into_iter().filter(|(_, paths)| !paths.is_empty()) {
            subject.replace(input, &Vec::from_iter(read_all(paths, &mut errors).into_iter().map(Rc::new)));
        }
        match self.repository.as_deref().map(|path| File::read(path).and_then(repository)) {
            Some(Ok(read)) => subject.scenario.repository = read,
            Some(Err(error)) => errors.push(error),
            None => {}
        }
        if let Some(name) = self.application.as_ref().filter(|_| errors.is_empty()) {
            subject.scenario.application = name.clone();
            errors.extend(missing_application(&subject.scenario));
        }
        if errors.is_empty() { Ok(subject) } else { Err(errors) }
    }
}

fn repository(file: File) -> Result<Option<serde_json::Value>, InputError> {
    scenario_file::read_repository(&file.text).map_err(|error| InputError::of(&file, error))
}

/// The engine falls back to the first Application, which would answer another question than the one asked.
fn missing_application(Scenario { rules, repository, application, .. }: &Scenario) -> Option<InputError> {
    let alone = Scenario { rules: rules.clone(), repository: repository.clone(), ..Scenario::default() };
    let is_made = driftlens_core::evaluate(&alone).applications.iter().any(|made| made.name == *application);
    let message =
        format!("no ApplicationSet in the rules makes `{application}`\n`driftlens plan` lists those that are made.");
    (!is_made).then(|| InputError::new("--application", message))
}

fn scenario(file: File) -> Result<Subject, InputError> {
    match read_scenario(&file) {
        Ok(scenario) => Ok(Subject::from_scenario(scenario, file)),
        Err(error) if scenario_file::is_scenario(&file.text) => Err(error),
        Err(error) => {
            let message = format!("{}\nManifests go after `--desired` or `--live`.", error.message);
            Err(InputError { message, ..error })
        }
    }
}
