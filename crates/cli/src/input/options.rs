//! The options that say which rules count, and in which cluster. Every command but `eval` has them.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::builder::NonEmptyStringValueParser;
use driftlens_core::scenario_file;
use driftlens_model::Input;

use super::{FileReader, InputError, LoadedScenario, SourceFile, VersionOption};

/// Each replaces that part of a scenario.
#[derive(clap::Args)]
pub struct SettingsOptions {
    /// Applications, ApplicationSets, argocd-cm and argocd-cmd-params-cm, or fragments of them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    rules: Vec<PathBuf>,
    /// The CustomResourceDefinitions that the cluster has
    #[arg(long, value_name = "FILE", num_args = 1..)]
    crds: Vec<PathBuf>,
    /// What an ApplicationSet's generators find: YAML with `directories`, `files` and `clusters`
    #[arg(long, value_name = "FILE")]
    repository: Option<PathBuf>,
    /// Which of several Applications in the rules the manifests belong to
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    application: Option<String>,
    #[command(flatten)]
    version: VersionOption,
}

/// What those options name, read once for any number of scenarios.
pub struct Settings {
    rules: Vec<Rc<SourceFile>>,
    crds: Vec<Rc<SourceFile>>,
    repository: Option<serde_json::Value>,
    application: Option<String>,
    version: VersionOption,
}

impl SettingsOptions {
    /// Whether `--rules` is given.
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    /// Whether `--argocd-version` is given.
    pub fn has_version(&self) -> bool {
        self.version.requested().is_some()
    }

    /// Reads the files.
    pub fn read(&self, reader: &mut FileReader<'_>) -> Settings {
        Settings {
            rules: reader.read_input(Input::Rules, &self.rules),
            crds: reader.read_input(Input::Crds, &self.crds),
            repository: self.repository.as_deref().and_then(|path| read_repository(reader, path)),
            application: self.application.clone(),
            version: self.version,
        }
    }
}

fn read_repository(reader: &mut FileReader<'_>, path: &Path) -> Option<serde_json::Value> {
    let file = reader.read(path)?;
    reader.accept(match scenario_file::read_repository(&file.text) {
        Ok(Some(repository)) => Ok(repository),
        Ok(None) => Err(InputError::new(&file.name, "it is empty, where the repository was to be described")),
        Err(error) => Err(InputError::in_file(&file, error)),
    })
}

impl Settings {
    /// Replaces the parts of the scenario for which an option is given.
    pub fn apply_to(&self, loaded: &mut LoadedScenario) {
        loaded.replace(Input::Rules, &self.rules);
        loaded.replace(Input::Crds, &self.crds);
        self.version.apply_to(&mut loaded.scenario);
        if self.repository.is_some() {
            loaded.scenario.repository = self.repository.clone();
        }
        if let Some(name) = &self.application {
            loaded.scenario.application = name.clone();
            loaded.has_application_option = true;
        }
    }
}
