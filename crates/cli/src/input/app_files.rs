//! The files that make up one app: a scenario, files for its inputs, or both.

use std::path::{Path, PathBuf};

use driftlens_core::scenario_file;
use driftlens_model::Input;

use super::options::SettingsOptions;
use super::{FileReader, LoadedScenario};

/// What `diff` and `plan` work on.
#[derive(clap::Args)]
pub struct AppFiles {
    /// A scenario file. Each option replaces one of its inputs; `-` is standard input
    #[arg(required_unless_present_any = ["desired", "rules"])]
    scenario: Option<PathBuf>,
    /// The rendered manifests, as Git holds them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    desired: Vec<PathBuf>,
    /// The output of `kubectl get -o yaml --show-managed-fields`
    #[arg(long, value_name = "FILE", num_args = 1..)]
    live: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingsOptions,
}

impl AppFiles {
    /// Nothing, if any file cannot be used, since an answer about part of an app would be wrong.
    pub fn load(&self, reader: &mut FileReader<'_>) -> Option<LoadedScenario> {
        let mut loaded = self.scenario.as_deref().and_then(|path| read_scenario(reader, path)).unwrap_or_default();
        loaded.replace(Input::Desired, &reader.read_input(Input::Desired, &self.desired));
        loaded.replace(Input::Live, &reader.read_input(Input::Live, &self.live));
        self.settings.read(reader).apply_to(&mut loaded);
        reader.errors().is_empty().then_some(loaded)
    }
}

fn read_scenario(reader: &mut FileReader<'_>, path: &Path) -> Option<LoadedScenario> {
    let file = reader.read(path)?;
    reader.accept(match LoadedScenario::from_file(&file) {
        Err(error) if !scenario_file::is_scenario(&file.text) => {
            Err(error.with_advice("Manifests go after `--desired` or `--live`."))
        }
        result => result,
    })
}
