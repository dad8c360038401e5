//! The commands as a library, with no process and no file system.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;

use driftlens_cli::{ExitStatus, Host, Stream, run};

use crate::folder::{DEPLOYMENT, application};

#[derive(Default)]
struct Memory {
    command_line: &'static str,
    variables: BTreeMap<&'static str, &'static str>,
    files: BTreeMap<&'static str, String>,
    stdin: &'static str,
    is_terminal: bool,
    is_disk_full: bool,
    stdout: RefCell<String>,
    stderr: RefCell<String>,
}

impl Host for Memory {
    fn arguments(&self) -> Vec<OsString> {
        self.command_line.split(' ').map(OsString::from).collect()
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.variables.get(name).map(ToString::to_string)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let text = self.files.get(&*path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(text.as_bytes()))
    }

    fn stdin(&self) -> Box<dyn Read + '_> {
        Box::new(self.stdin.as_bytes())
    }

    fn is_terminal(&self, _: Stream) -> bool {
        self.is_terminal
    }

    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        match stream {
            Stream::Stdout if self.is_disk_full => return Err(io::ErrorKind::StorageFull.into()),
            Stream::Stdout => self.stdout.borrow_mut().push_str(text),
            Stream::Stderr => self.stderr.borrow_mut().push_str(text),
        }
        Ok(())
    }
}

fn memory(command_line: &'static str) -> Memory {
    let files = [("app.yaml", application("jsonPointers", "/spec/replicas"))].into();
    Memory { command_line, files, stdin: DEPLOYMENT, ..Memory::default() }
}

#[test]
fn a_command_runs_on_files_in_memory() {
    let host = memory("driftlens erase - --rules app.yaml");
    assert_eq!(run(&host), ExitStatus::Passed);
    assert!(host.stdout.take().starts_with("Deployment shop/web\n  /spec/replicas: rule 1 (<stdin>:7)\n"));
    assert_eq!(host.stderr.take(), "");
}

#[test]
fn help_and_wrong_arguments_go_to_the_host_and_end_no_process() {
    let host = memory("driftlens --help");
    assert_eq!(run(&host), ExitStatus::Passed);
    assert!(host.stdout.take().contains("Usage: driftlens"));

    let host = memory("driftlens check --nonsense");
    assert_eq!(run(&host), ExitStatus::Unusable);
    assert!(host.stderr.take().contains("'--nonsense'"));
}

#[test]
fn colour_follows_the_terminal_and_the_environment() {
    let has_colour = |is_terminal: bool, variables: &[(&'static str, &'static str)]| {
        let variables = variables.iter().copied().collect();
        let host = Memory { is_terminal, variables, ..memory("driftlens check gone.yaml") };
        run(&host);
        host.stderr.take().contains('\u{1b}')
    };
    assert!(has_colour(true, &[]));
    assert!(has_colour(false, &[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(false, &[]));
    assert!(!has_colour(true, &[("NO_COLOR", "1"), ("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(true, &[("TERM", "dumb")]));
}

#[test]
fn an_answer_that_cannot_be_written_does_not_pass() {
    let host = Memory { is_disk_full: true, ..memory("driftlens erase - --rules app.yaml") };
    assert_eq!(run(&host), ExitStatus::Unusable);
    assert!(host.stderr.take().contains("cannot write the output"));
}
