//! Sorts the files on the command line into scenarios, Markdown, courses and manifests.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use driftlens_core::{course_file, scenario_file};
use driftlens_model::Input;
use driftlens_model::course::AnswerSheet;

use super::example::{Embed, Example};
use super::options::SettingsOptions;
use super::{FileReader, InputError, LoadedScenario, SourceFile, empty, markdown};

/// What `check` and `erase` work on.
#[derive(clap::Args)]
pub struct CheckFiles {
    /// Scenario files, Markdown files, or manifests to go with --rules; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingsOptions,
}

/// The files that can be used.
#[derive(Default)]
pub struct SortedFiles {
    /// One for each scenario file and example, then one for all manifests together.
    pub scenarios: Vec<LoadedScenario>,
    /// The course files.
    pub courses: Vec<Rc<SourceFile>>,
    /// The answers that learners have exported.
    pub exports: Vec<Rc<SourceFile>>,
    /// The elements whose `src` only the site can resolve.
    pub unchecked: Vec<InputError>,
}

impl CheckFiles {
    /// Whether `--rules` is given.
    pub fn has_rules(&self) -> bool {
        self.settings.has_rules()
    }

    /// Whether `--argocd-version` is given.
    pub fn has_version(&self) -> bool {
        self.settings.has_version()
    }

    /// Goes on after a file that cannot be used, unless it is an option's, since those bear on all others.
    pub fn load(&self, reader: &mut FileReader<'_>) -> SortedFiles {
        let settings = self.settings.read(reader);
        let are_settings_usable = reader.errors().is_empty();
        let mut sorted = self.sort(reader);
        if !are_settings_usable {
            return SortedFiles::default();
        }
        for loaded in &mut sorted.scenarios {
            settings.apply_to(loaded);
        }
        // A check of nothing must not pass.
        if sorted.scenarios.is_empty()
            && sorted.courses.is_empty()
            && sorted.exports.is_empty()
            && reader.errors().is_empty()
        {
            let first = self.files.first().map(|path| path.display().to_string()).unwrap_or_default();
            reader.refuse(InputError::new(&first, "none of the files has a `driftlens` code block"));
        }
        sorted
    }

    fn sort(&self, reader: &mut FileReader<'_>) -> SortedFiles {
        let mut sorted = SortedFiles::default();
        let mut manifests = Vec::new();
        for path in &self.files {
            let Some(file) = reader.read(path) else { continue };
            if AnswerSheet::is_export(&file.text) {
                sorted.exports.push(file);
            } else if markdown::is_markdown(&file) {
                read_page(reader, path, &file, &mut sorted);
            } else if course_file::is_course(&file.text) {
                sorted.courses.push(file);
            } else if scenario_file::is_scenario(&file.text) {
                sorted.scenarios.extend(reader.accept(LoadedScenario::from_file(&file)));
            } else if self.has_rules() {
                manifests.extend(reader.accept(empty::refuse(file, Input::Live)));
            } else {
                let loaded = LoadedScenario::from_file(&file);
                let loaded = loaded.map_err(|error| error.with_advice("A manifest needs `--rules FILE`."));
                sorted.scenarios.extend(reader.accept(loaded));
            }
        }
        let manifests = reader.accept_joinable(Input::Live, manifests);
        if !manifests.is_empty() {
            let mut loaded = LoadedScenario::default();
            loaded.replace(Input::Live, &manifests);
            sorted.scenarios.push(loaded);
        }
        sorted
    }
}

/// Adds the examples of a Markdown file. An element's `src` is looked for from the page's folder.
fn read_page(reader: &mut FileReader<'_>, path: &Path, page: &Rc<SourceFile>, sorted: &mut SortedFiles) {
    for embed in markdown::examples(&page.text) {
        let loaded = match embed {
            Embed::Inline(example) => LoadedScenario::from_example(page, example),
            Embed::Linked { line, src } => {
                let linked = path.with_file_name(&src);
                if src.starts_with('/') || !reader.exists(&linked) {
                    let message = format!("this example is not checked, since `{src}` is no file beside the page");
                    sorted.unchecked.push(InputError { line: Some(line), ..InputError::new(&page.name, message) });
                    continue;
                }
                let Some(file) = reader.read(&linked) else { continue };
                LoadedScenario::from_example(&file, Example::whole_file(&file.text))
            }
        };
        sorted.scenarios.extend(reader.accept(loaded));
    }
}
