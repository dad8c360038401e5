//! The file system and the programs of the machine that `driftlens` runs on.

use std::fs::{self, File, FileType, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anstream::AutoStream;
use driftlens_cli::{Entry, FileKind, Machine, Program, ProgramOutput};
use tempfile::{NamedTempFile, TempDir};

pub struct Native;

impl Machine for Native {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        // On Windows the standard library gives `\\?\C:\`, which Git and Helm do not take.
        dunce::canonicalize(path)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        Ok(kind_of(fs::metadata(path)?.file_type()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            entries.push(Entry { name: entry.file_name().to_string_lossy().into(), kind: kind_of(entry.file_type()?) });
        }
        Ok(entries)
    }

    fn read(&self, file: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        let file = File::open(file)?;
        let size = file.metadata()?.len();
        if size > max_bytes as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        read_up_to(file, max_bytes, Vec::with_capacity(size as usize))
    }

    fn replace(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        let Some(old) = fs::metadata(file).ok().filter(fs::Metadata::is_file) else { return fs::write(file, bytes) };
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let file = self.resolve(file)?;
        let mut new = NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
        new.write_all(bytes)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and root in a container is who has to.
            let _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
        }
        new.as_file().set_permissions(old.permissions())?;
        new.as_file().sync_all()?;
        new.persist(file)?;
        Ok(())
    }

    fn append(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        OpenOptions::new().create(true).append(true).open(file)?.write_all(bytes)
    }

    fn make_temporary_folder(&self) -> io::Result<PathBuf> {
        Ok(TempDir::with_prefix("driftlens-")?.keep())
    }

    fn remove_temporary_folder(&self, folder: &Path) -> io::Result<()> {
        fs::remove_dir_all(folder)
    }

    fn run(&self, program: &Program) -> io::Result<ProgramOutput> {
        let mut command = Command::new(program.name);
        command.args(&program.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let mut stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let input = program.input.clone();
        // A program that ends without reading says why on its standard error.
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let stdout = drain(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let stderr = drain(child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let status = wait_in_time(&mut child)?;
        let drained = |pipe: JoinHandle<_>| pipe.join().unwrap_or_else(|_| Err(io::ErrorKind::BrokenPipe.into()));
        Ok(ProgramOutput {
            succeeded: status.success(),
            stdout: drained(stdout)?,
            stderr: String::from_utf8_lossy(&drained(stderr)?).into(),
        })
    }

    fn threads(&self) -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    fn show_progress(&self, line: &str) {
        let _ = write!(AutoStream::always(io::stderr().lock()), "\r{line}\u{1b}[K");
    }
}

fn kind_of(file_type: FileType) -> FileKind {
    if file_type.is_file() {
        FileKind::File
    } else if file_type.is_dir() {
        FileKind::Folder
    } else if file_type.is_symlink() {
        FileKind::Link
    } else {
        FileKind::Special
    }
}

fn read_up_to(source: impl Read, max_bytes: usize, mut bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    source.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

/// Each pipe has its own thread, since a program waits while either is full.
fn drain(pipe: impl Read + Send + 'static) -> JoinHandle<io::Result<Vec<u8>>> {
    thread::spawn(|| read_up_to(pipe, Program::MAX_OUTPUT_BYTES, Vec::new()))
}

fn wait_in_time(child: &mut Child) -> io::Result<ExitStatus> {
    let start = Instant::now();
    while start.elapsed() < Program::TIME_LIMIT {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        // The end is seen at most a twentieth late.
        thread::sleep(start.elapsed() / 20);
    }
    child.kill()?;
    child.wait()?;
    Err(io::ErrorKind::TimedOut.into())
}
