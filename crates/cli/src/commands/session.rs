//! What every command works with.

use std::io;

use driftlens_core::Engine;

use crate::console::Console;
use crate::evaluation::Evaluation;
use crate::host::{Host, Stream};
use crate::input::FileReader;
use crate::output::{Excerpts, diagnostic};
use crate::status::ExitStatus;

/// The files, the engine and the output of one run.
pub struct Session<'a> {
    /// Reads the files.
    pub reader: FileReader<'a>,
    /// One engine serves all scenarios, so rules that they share are read once.
    pub engine: Engine,
    /// Takes the output.
    pub console: Console<'a>,
}

impl<'a> Session<'a> {
    /// A run on this host.
    pub fn new(host: &'a dyn Host) -> Self {
        Self { reader: FileReader::new(host), engine: Engine::default(), console: Console::new(host) }
    }

    /// Tells of the files that cannot be used, and gives the status that follows from them.
    pub fn print_input_errors(&self) -> io::Result<ExitStatus> {
        let errors = self.reader.errors();
        self.console.text(Stream::Stderr, &diagnostic::input_errors(errors))?;
        Ok(if errors.is_empty() { ExitStatus::Passed } else { ExitStatus::Unusable })
    }

    /// Prints what stands in the way of an answer. It comes first, so that the answer is the last thing on a terminal.
    pub fn print_warnings(&self, evaluation: &Evaluation) -> io::Result<()> {
        self.console.text(Stream::Stderr, &diagnostic::warnings(evaluation, &mut Excerpts::new()))
    }

    /// Prints the answer, with an empty line between its sections.
    pub fn print_sections(&self, sections: &[String]) -> io::Result<()> {
        self.console.text(Stream::Stdout, &sections.join("\n"))
    }
}
