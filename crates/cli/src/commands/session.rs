//! The two halves of every command: it reads all its files, and then prints with their Secrets masked.

use std::io;

use driftlens_model::Scenario;

use crate::console::Console;
use crate::evaluation::Evaluation;
use crate::host::{Host, Stream};
use crate::input::{FileReader, InputError};
use crate::output::{Masking, diagnostic};
use crate::status::ExitStatus;

/// A run that is still reading its files.
pub struct Session<'a> {
    /// Reads the files.
    pub reader: FileReader<'a>,
    /// Where it runs.
    pub host: &'a dyn Host,
    /// Whether the values of Secrets may be printed.
    pub show_secrets: bool,
}

impl<'a> Session<'a> {
    /// A run on this host.
    pub fn new(host: &'a dyn Host, show_secrets: bool) -> Self {
        Self { reader: FileReader::new(host), host, show_secrets }
    }

    /// Whether `--show-secrets` is given.
    pub fn shows_secrets(&self) -> bool {
        self.show_secrets
    }

    /// Ends the reading. Only then are all Secrets known, so only then can anything be printed.
    pub fn printer(&self) -> Printer<'_> {
        self.printer_knowing(&Scenario::default())
    }

    /// The same, with the Secrets of a scenario whose texts do not stand in the files as they are.
    pub fn printer_knowing(&self, made: &Scenario) -> Printer<'_> {
        let masking = Masking::new(self.reader.files(), made, self.show_secrets);
        let input_errors = masking.masked_errors(self.reader.errors());
        Printer { console: Console::new(self.host), masking, input_errors }
    }
}

/// A run that has read its files.
pub struct Printer<'a> {
    /// Takes the output.
    pub console: Console<'a>,
    /// Knows the Secrets.
    pub masking: Masking<'a>,
    /// The files that cannot be used.
    pub input_errors: Vec<InputError>,
}

impl Printer<'_> {
    /// Tells of the files that cannot be used, and gives the status that follows from them.
    pub fn print_input_errors(&self) -> io::Result<ExitStatus> {
        self.console.text(Stream::Stderr, &diagnostic::input_errors(&self.input_errors))?;
        Ok(if self.input_errors.is_empty() { ExitStatus::Passed } else { ExitStatus::Unusable })
    }

    /// Tells of the examples that were passed over.
    pub fn print_unchecked(&self, examples: &[InputError]) -> io::Result<()> {
        self.console.text(Stream::Stderr, &diagnostic::unchecked(&self.masking.masked_errors(examples)))
    }

    /// Prints errors and warnings on standard error, and then the answer, so that it is the last thing on a terminal.
    /// There is no answer where it would be to another question than the one asked.
    pub fn print_answer(
        &self,
        mut evaluation: Evaluation,
        sections: impl FnOnce(&Evaluation) -> Vec<String>,
    ) -> io::Result<()> {
        self.masking.mask_evaluation(&mut evaluation);
        self.console.text(Stream::Stderr, &diagnostic::warnings(&evaluation, &self.masking))?;
        if evaluation.errors.is_empty() { self.print_sections(&sections(&evaluation)) } else { Ok(()) }
    }

    /// Prints on standard output, with an empty line between the sections.
    pub fn print_sections(&self, sections: &[String]) -> io::Result<()> {
        self.console.text(Stream::Stdout, &sections.join("\n"))
    }
}
