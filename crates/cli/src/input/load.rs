//! Sorts the files on the command line into scenarios and manifests.

use std::path::PathBuf;
use std::rc::Rc;

use driftlens_core::scenario_file;
use driftlens_model::{Input, Scenario};

use super::{File, InputError, Subject};

/// The files that a command works on.
#[derive(clap::Args)]
pub struct Sources {
    /// Scenario files, or manifests to go with --rules; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// argocd-cm, Applications or fragments of them. They replace a scenario's own rules
    #[arg(long, value_name = "FILE", num_args = 1..)]
    rules: Vec<PathBuf>,
}

impl Sources {
    /// One subject for each scenario file, then one for all manifests together, and the files that cannot be used.
    pub fn load(&self) -> (Vec<Subject>, Vec<InputError>) {
        if self.files.iter().chain(&self.rules).filter(|path| File::is_stdin(path)).count() > 1 {
            return (Vec::new(), vec![InputError::new("<stdin>", "`-` is given twice, and it can be read only once")]);
        }
        let (mut subjects, mut errors) = (Vec::new(), Vec::new());
        let rules: Vec<_> = read_all(&self.rules, &mut errors).into_iter().map(Rc::new).collect();
        if !errors.is_empty() {
            return (subjects, errors);
        }
        let mut manifests = Vec::new();
        for file in read_all(&self.files, &mut errors) {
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
        if !rules.is_empty() {
            subjects.iter_mut().for_each(|subject| subject.replace(Input::Rules, &rules));
        }
        (subjects, errors)
    }
}

fn read_all(paths: &[PathBuf], errors: &mut Vec<InputError>) -> Vec<File> {
    paths.iter().filter_map(|path| File::read(path).map_err(|error| errors.push(error)).ok()).collect()
}

/// The scenario in a file.
pub fn read_scenario(file: &File) -> Result<Scenario, InputError> {
    scenario_file::read(&file.text).map_err(|error| InputError {
        file: file.name.clone(),
        line: error.line,
        message: error.message,
    })
}
