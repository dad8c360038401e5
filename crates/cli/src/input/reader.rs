//! Reads the files that the command line names.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use driftlens_manifest::{Source, paste};
use driftlens_model::{Input, MAX_INPUT_BYTES};

use super::{InputError, SourceFile, empty};
use crate::host::Host;

/// Stops the reading of an endless stream. It fits a scenario in UTF-16 with every input at the engine's own limit.
const MAX_FILE_BYTES: usize = 2 * Input::ALL.len() * MAX_INPUT_BYTES;

const STDIN_NAME: &str = "<stdin>";

/// Reads files, and keeps a list of those that cannot be used, so that one run names them all.
pub struct FileReader<'a> {
    host: &'a dyn Host,
    has_read_stdin: bool,
    files: Vec<Rc<SourceFile>>,
    errors: Vec<InputError>,
}

impl<'a> FileReader<'a> {
    /// For the files of this host.
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, has_read_stdin: false, files: Vec::new(), errors: Vec::new() }
    }

    /// The file at a path, or standard input for `-`.
    pub fn read(&mut self, path: &Path) -> Option<Rc<SourceFile>> {
        let file = self.read_text(path);
        let file = Rc::new(self.accept(file)?);
        self.files.push(Rc::clone(&file));
        Some(file)
    }

    /// Whether there is a file at a path.
    pub fn exists(&self, path: &Path) -> bool {
        self.host.open(path).is_ok()
    }

    /// Every file that was read so far.
    pub fn files(&self) -> &[Rc<SourceFile>] {
        &self.files
    }

    /// The files for one of a scenario's inputs. Each must hold something.
    pub fn read_input(&mut self, input: Input, paths: &[PathBuf]) -> Vec<Rc<SourceFile>> {
        let mut files = Vec::new();
        for path in paths {
            if let Some(file) = self.read(path) {
                files.extend(self.accept(empty::refuse(file, input)));
            }
        }
        self.accept_joinable(input, files)
    }

    /// The files that can be joined into one input. Of a text with a fence or a heredoc, the engine reads only what is
    /// inside, so such a file would hide the others.
    pub fn accept_joinable(&mut self, input: Input, mut files: Vec<Rc<SourceFile>>) -> Vec<Rc<SourceFile>> {
        if files.len() > 1 {
            files.retain(|file| self.accept(refuse_wrapped(input, file)).is_some());
        }
        files
    }

    /// The value of a result. Its error is added to the list.
    pub fn accept<T>(&mut self, result: Result<T, InputError>) -> Option<T> {
        result.map_err(|error| self.refuse(error)).ok()
    }

    /// Adds an error to the list.
    pub fn refuse(&mut self, error: InputError) {
        self.errors.push(error);
    }

    /// What could not be used so far.
    pub fn errors(&self) -> &[InputError] {
        &self.errors
    }

    fn read_text(&mut self, path: &Path) -> Result<SourceFile, InputError> {
        if path != Path::new("-") {
            return decode(self.files.len(), path.display().to_string(), self.host.open(path).and_then(read_bytes));
        }
        if self.has_read_stdin {
            return Err(InputError::new(STDIN_NAME, "`-` is given twice, and it can be read only once"));
        }
        self.has_read_stdin = true;
        decode(self.files.len(), STDIN_NAME.to_owned(), read_bytes(self.host.stdin()))
    }
}

fn refuse_wrapped(input: Input, file: &SourceFile) -> Result<(), InputError> {
    let cleaned = paste::clean(&Source::new(input, file.text.as_str()));
    let Some(wrapper) = cleaned.wrappers.first() else { return Ok(()) };
    let message = format!("it holds YAML {}, which cannot be read together with other files", wrapper.phrase());
    Err(InputError::new(&file.name, message).with_advice("Save the YAML alone, as Argo CD needs it."))
}

fn read_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Takes UTF-8, or UTF-16 after a byte order mark, as PowerShell writes it.
fn decode(number: usize, name: String, bytes: io::Result<Vec<u8>>) -> Result<SourceFile, InputError> {
    let bytes = bytes.map_err(|error| InputError::new(&name, format!("cannot read it: {error}")))?;
    if bytes.len() > MAX_FILE_BYTES {
        let mebibytes = MAX_INPUT_BYTES / (1024 * 1024);
        return Err(InputError::new(&name, format!("it is too large: one input may hold {mebibytes} MiB")));
    }
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let file = SourceFile::new(number, name, text.into_owned());
    if is_damaged {
        let line = file.text.find(char::REPLACEMENT_CHARACTER).map(|offset| file.position(offset).line);
        let message = format!("it is not valid {} text; save it as UTF-8", encoding.name());
        return Err(InputError { file: file.name, line, message });
    }
    Ok(file)
}
