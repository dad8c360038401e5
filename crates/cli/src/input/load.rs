//! Sorts the files on the command line into scenarios, Markdown, courses and manifests.

use std::path::PathBuf;
use std::rc::Rc;

use driftlens_core::{course_file, scenario_file};
use driftlens_model::{Input, Scenario};

use super::{File, InputError, Subject, markdown};

/// The files that a command works on.
#[derive(clap::Args)]
pub struct Sources {
    /// Scenario files, Markdown files, or manifests to go with --rules; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// argocd-cm, Applications or fragments of them. They replace a scenario's own rules
    #[arg(long, value_name = "FILE", num_args = 1..)]
    rules: Vec<PathBuf>,
}

impl Sources {
    /// One subject for each scenario file and code block, then one for all manifests together, and the files that
    /// cannot be used.
    pub fn load(&self) -> (Vec<Subject>, Vec<InputError>) {
        self.load_with_courses(|file| Err(InputError::new(&file.name, "it is a course, which only `check` takes")))
    }

    /// As [`Self::load`], with each course file handed to `take_course`.
    pub fn load_with_courses(
        &self,
        mut take_course: impl FnMut(&File) -> Result<(), InputError>,
    ) -> (Vec<Subject>, Vec<InputError>) {
        if let Err(error) = stdin_once(self.files.iter().chain(&self.rules)) {
            return (Vec::new(), vec![error]);
        }
        let (mut subjects, mut errors) = (Vec::new(), Vec::new());
        let rules: Vec<_> = read_all(&self.rules, &mut errors).into_iter().map(Rc::new).collect();
        if !errors.is_empty() {
            return (subjects, errors);
        }
        let (mut manifests, mut has_course) = (Vec::new(), false);
        for file in read_all(&self.files, &mut errors) {
            if markdown::is_markdown(&file) {
                for block in markdown::subjects(&Rc::new(file)) {
                    block.map_or_else(|error| errors.push(error), |subject| subjects.push(subject));
                }
                continue;
            }
            if course_file::is_course(&file.text) {
                has_course = true;
                errors.extend(take_course(&file).err());
                continue;
            }
            let is_scenario = scenario_file::is_scenario(&file.text);
            if !is_scenario && !rules.is_empty() {
                manifests.push(Rc::new(file));
                continue;
            }
            match read_scenario(&file) {
                Ok(scenario) => subjects.push(Subject::from_scenario(scenario, file)),
                Err(error) if is_scenario => errors.push(error),
                Err(error) => {
                    let message = format!("{}\nA manifest needs `--rules FILE`.", error.message);
                    errors.push(InputError { message, ..error });
                }
            }
        }
        if !manifests.is_empty() {
            let mut subject = Subject::default();
            subject.replace(Input::Live, &manifests);
            subjects.push(subject);
        }
        // A check of nothing must not pass.
        if let (Some(first), true) = (self.files.first(), subjects.is_empty() && errors.is_empty() && !has_course) {
            errors
                .push(InputError::new(&first.display().to_string(), "none of the files has a `driftlens` code block"));
        }
        if !rules.is_empty() {
            subjects.iter_mut().for_each(|subject| subject.replace(Input::Rules, &rules));
        }
        (subjects, errors)
    }
}

pub(super) fn stdin_once<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<(), InputError> {
    match paths.filter(|path| File::is_stdin(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(InputError::new("<stdin>", "`-` is given twice, and it can be read only once")),
    }
}

pub(super) fn read_all(paths: &[PathBuf], errors: &mut Vec<InputError>) -> Vec<File> {
    paths.iter().filter_map(|path| File::read(path).map_err(|error| errors.push(error)).ok()).collect()
}

/// The scenario in a file.
pub fn read_scenario(file: &File) -> Result<Scenario, InputError> {
    scenario_file::read(&file.text).map_err(|error| InputError::of(file, error))
}
