//! A checkout on disk, as the files that an audit is handed.

mod earlier;
mod git_folder;
pub mod paths;
pub mod text;
mod walk;

use std::io;
use std::path::{Path, PathBuf};

use driftlens_audit::{CONFIGURATION_FILE, Checkout, Configuration, File, MAX_FILE_BYTES};

use self::walk::Walk;
use crate::input::InputError;
use crate::machine::{FileKind, Machine};

/// The checkout around the paths that a command is given.
pub struct Repository<'a> {
    /// Where it is.
    pub machine: &'a dyn Machine,
    /// Absolute, and with no link in it.
    pub root: PathBuf,
    /// The given paths, from the root. An empty one is the root itself.
    pub paths: Vec<String>,
    /// Whether `.git` or `driftlens.toml` shows the root. Without either, nothing beside the given paths is read.
    has_marked_root: bool,
    honours_gitignore: bool,
}

impl<'a> Repository<'a> {
    /// Finds the root above some folders and files.
    pub fn around(machine: &'a dyn Machine, given: &[PathBuf]) -> Result<Self, InputError> {
        let mut resolved = Vec::new();
        for path in given {
            if machine.kind(path).map_err(|error| cannot_read(path, &error))? == FileKind::Special {
                return Err(InputError::new(&path.display().to_string(), "it is neither a folder nor a file"));
            }
            resolved.push(machine.resolve(path).map_err(|error| cannot_read(path, &error))?);
        }
        let mut common = paths::common_ancestor(&resolved);
        if machine.kind(&common).is_ok_and(|kind| kind == FileKind::File) {
            common.pop();
        }
        let marked_root = marked_root(machine, &common);
        if marked_root.is_none()
            && let Some(index) = resolved.iter().position(|path| self::marked_root(machine, path).is_some())
        {
            let error = InputError::new(&given[index].display().to_string(), "the paths are not in one repository");
            return Err(error.with_advice("Run the command once for each repository."));
        }
        let has_marked_root = marked_root.is_some();
        let root = marked_root.unwrap_or(common);
        let paths = resolved.iter().map(|path| paths::relative(&root, path)).collect();
        Ok(Self { machine, root, paths, has_marked_root, honours_gitignore: true })
    }

    /// A folder by itself. No `.gitignore` counts, since rendered manifests are often ignored.
    pub fn of_folder(machine: &'a dyn Machine, folder: &Path) -> Result<Self, InputError> {
        let root = machine.resolve(folder).map_err(|error| cannot_read(folder, &error))?;
        Ok(Self { machine, root, paths: vec![String::new()], has_marked_root: false, honours_gitignore: false })
    }

    /// Reads every file that `.gitignore` leaves, and the remotes.
    pub fn checkout(&self) -> Checkout {
        self.checkout_of(Walk::new(self).files())
    }

    /// The same for the commit at which the checked-out branch left `reference`. It runs Git.
    pub fn checkout_since(&self, reference: &str) -> Result<Checkout, InputError> {
        let files = earlier::files(self.machine, &self.root, reference)
            .map_err(|error| InputError::new("--since", error.to_string()))?;
        Ok(self.checkout_of(files))
    }

    fn checkout_of(&self, files: Vec<File>) -> Checkout {
        let remotes = git_folder::remotes(self.machine, &self.root);
        Checkout::new(files).with_remotes(remotes.iter().map(String::as_str))
    }

    /// What `driftlens.toml` at the root says, or the defaults.
    pub fn configuration(&self) -> Result<Configuration, InputError> {
        let file = self.root.join(CONFIGURATION_FILE);
        if self.machine.kind(&file).is_err() {
            return Ok(Configuration::default());
        }
        // An error quotes the file.
        let Some(file) = self.resolve_inside(&file) else {
            return Err(InputError::new(CONFIGURATION_FILE, "it is a symbolic link that leads out of the checkout"));
        };
        let text = text::read(self.machine, &file, MAX_FILE_BYTES)
            .map_err(|error| InputError::new(CONFIGURATION_FILE, error.to_string()))?;
        Configuration::read(&text).map_err(|error| InputError {
            file: CONFIGURATION_FILE.into(),
            line: u32::try_from(error.line).ok(),
            message: error.message,
        })
    }

    /// Where a path's links lead, if that is a part of the checkout.
    pub fn resolve_inside(&self, path: &Path) -> Option<PathBuf> {
        self.machine.resolve(path).ok().filter(|resolved| self.contains(resolved))
    }

    /// Git's own folder is no part of it, and can hold credentials.
    pub fn contains(&self, resolved: &Path) -> bool {
        resolved.strip_prefix(&self.root).is_ok_and(|inside| !inside.iter().any(|name| name == ".git"))
    }
}

fn cannot_read(path: &Path, error: &io::Error) -> InputError {
    InputError::new(&path.display().to_string(), format!("cannot read it: {error}"))
}

/// Git's root wins over a nearer `driftlens.toml`, since a source's `path` starts there.
fn marked_root(machine: &dyn Machine, start: &Path) -> Option<PathBuf> {
    // On WebAssembly a path of Windows is not known to be absolute, and its last ancestor is empty.
    let folders = || start.ancestors().filter(|folder| !folder.as_os_str().is_empty());
    let nearest_with = |name| folders().find(|folder| machine.kind(&folder.join(name)).is_ok());
    nearest_with(".git").or_else(|| nearest_with(CONFIGURATION_FILE)).map(Path::to_owned)
}
