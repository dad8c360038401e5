//! The files that make up one app: a scenario, files for its inputs, or both.

use std::path::PathBuf;
use std::rc::Rc;

use driftlens_core::scenario_file;
use driftlens_model::Input;

use super::load::{read_all, stdin_once};
use super::{File, InputError, Subject, read_scenario};

/// What `diff` and `plan` work on.
#[derive(clap::Args)]
pub struct AppSources {
    /// A scenario file. Each option replaces one of its inputs; `-` is standard input
    #[arg(required_unless_present = "desired")]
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
        stdin_once(inputs.iter().flat_map(|(_, paths)| *paths).chain(&self.scenario)).map_err(|error| vec![error])?;
        let (mut subject, mut errors) = (Subject::default(), Vec::new());
        match self.scenario.as_deref().map(|path| File::read(path).and_then(scenario)) {
            Some(Ok(read)) => subject = read,
            Some(Err(error)) => errors.push(error),
            None => {}
        }
        for (input, paths) in inputs.into_iter().filter(|(_, paths)| !paths.is_empty()) {
            subject.replace(input, &Vec::from_iter(read_all(paths, &mut errors).into_iter().map(Rc::new)));
        }
        if errors.is_empty() { Ok(subject) } else { Err(errors) }
    }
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
