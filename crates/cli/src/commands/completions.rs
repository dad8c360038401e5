//! `driftlens completions`: a script with which a shell completes commands and options.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Session;
use crate::console::Console;
use crate::host::Stream;
use crate::status::ExitStatus;

/// The arguments of `completions`.
#[derive(clap::Args)]
#[command(after_help = "For Bash, put this into ~/.bashrc:\n  source <(driftlens completions bash)")]
pub struct Completions {
    /// The shell that is to read the script
    shell: Shell,
}

impl Completions {
    /// Prints the script.
    pub fn run(&self, session: &Session<'_>) -> io::Result<ExitStatus> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Arguments::command(), "driftlens", &mut script);
        Console::new(session.host).text(Stream::Stdout, &String::from_utf8_lossy(&script))?;
        Ok(ExitStatus::Passed)
    }
}
