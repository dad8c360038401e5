//! The files that the options of `audit` name.

use std::path::{Path, PathBuf};

use driftlens_audit::{Baseline, Content, File, GivenManifests, ManifestsError};

use crate::input::{FileReader, InputError};
use crate::machine::{FileKind, Machine};
use crate::repository::{Repository, paths, text};

const MAX_BASELINE_BYTES: usize = 256 << 20;

/// The baseline in a file.
pub fn baseline(reader: &mut FileReader<'_>, path: &Path) -> Option<Baseline> {
    let file = reader.read(path)?;
    reader.accept(Baseline::read(&file.text).map_err(|error| InputError::new(&file.name, error.to_string())))
}

/// Replaces only a baseline, also one with a merge's conflict in it. `--write-baseline app.yaml` must not cost the file.
pub fn write_baseline(machine: &dyn Machine, path: &Path, baseline: &Baseline) -> Result<(), InputError> {
    let name = path.display().to_string();
    let may_replace = match text::read(machine, path, MAX_BASELINE_BYTES) {
        Ok(old) => old.trim().is_empty() || (old.starts_with('{') && old.contains("\"problems\": [")),
        Err(_) => machine.kind(path).is_err(),
    };
    if !may_replace {
        return Err(InputError::new(&name, "it is no baseline, so it is not replaced"));
    }
    let written = machine.replace(path, baseline.to_json().as_bytes());
    written.map_err(|error| InputError::new(&name, format!("cannot write it: {error}")))
}

/// The files of `--desired` or `--live`, with paths from the repository's root. One that cannot be used is an error:
/// without it, a rule for what it holds would seem dead.
pub fn manifests(reader: &mut FileReader<'_>, repository: &Repository<'_>, given: &[PathBuf]) -> GivenManifests {
    let machine = repository.machine;
    let mut manifests = GivenManifests::default();
    for path in given {
        let found = if machine.kind(path).is_ok_and(|kind| kind == FileKind::Folder) {
            reader.accept(in_folder(repository, path))
        } else {
            reader.read(path).map(|file| {
                let name = machine.resolve(path).map(|resolved| paths::relative(&repository.root, &resolved));
                vec![File::new(name.unwrap_or_else(|_| file.name.clone()), file.text.as_str())]
            })
        };
        let Some(found) = found else { continue };
        match manifests.add(found) {
            Ok(()) => {}
            Err(ManifestsError::Unreadable { file, line, reason }) => {
                reader.refuse(InputError { file, line: Some(line), message: reason });
            }
            Err(error) => reader.refuse(InputError::new(&path.display().to_string(), error.to_string())),
        }
    }
    manifests
}

fn in_folder(repository: &Repository<'_>, folder: &Path) -> Result<Vec<File>, InputError> {
    let folder = Repository::of_folder(repository.machine, folder)?;
    let mut files = Vec::new();
    for File { path, content } in folder.checkout().files() {
        let path = paths::relative(&repository.root, &folder.root.join(path));
        match content {
            Content::Text(text) => files.push(File::new(path, text)),
            Content::Unreadable(reason) => return Err(InputError::new(&path, reason)),
            Content::NotRead => {}
        }
    }
    Ok(files)
}
