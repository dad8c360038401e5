//! The one gate that all output passes. Behind it, no text can command a terminal or GitHub's runner.
//!
//! It is closed everywhere, and not only where `GITHUB_ACTIONS` is set: a container in a job does not see that variable.

pub mod control;
mod runner;

use std::io;

use crate::host::{Host, Stream};

pub use runner::Annotation;

/// The output streams of a host.
pub struct Console<'a> {
    host: &'a dyn Host,
}

impl<'a> Console<'a> {
    /// For this host.
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host }
    }

    /// Prints lines for people. Their colours are dropped where none are wanted.
    pub fn text(&self, stream: Stream, text: &str) -> io::Result<()> {
        let wants_colour = self.wants_colour(stream);
        let mut safe = String::with_capacity(text.len());
        for line in text.lines() {
            let plain = control::without_colours(line);
            let visible = control::visible(&plain);
            let defused = runner::defuse_line(&visible);
            let is_harmless = defused == plain;
            safe += if wants_colour && is_harmless { line } else { &defused };
            safe.push('\n');
        }
        self.write(stream, &safe)
    }

    /// Prints lines of indented JSON. What is unsafe in its strings is escaped, so it reads back the same.
    pub fn json(&self, json: &str) -> io::Result<()> {
        let escaped = control::escape_in_json(json);
        let mut safe = runner::defuse_json(&escaped).into_owned();
        if !safe.ends_with('\n') {
            safe.push('\n');
        }
        self.write(Stream::Stdout, &safe)
    }

    /// Prints the one kind of line that GitHub's runner is meant to obey.
    pub fn annotation(&self, annotation: &Annotation<'_>) -> io::Result<()> {
        self.write(Stream::Stdout, &annotation.to_command())
    }

    /// Follows <https://no-color.org> and <https://bixense.com/clicolors>.
    fn wants_colour(&self, stream: Stream) -> bool {
        let variable = |name| self.host.variable(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            return false;
        }
        if !variable("CLICOLOR_FORCE").is_empty() {
            return true;
        }
        self.host.is_terminal(stream) && variable("CLICOLOR") != "0" && variable("TERM") != "dumb"
    }

    /// A reader such as `head` may leave early. That changes nothing about the verdict.
    fn write(&self, stream: Stream, lines: &str) -> io::Result<()> {
        match self.host.write(stream, lines) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result,
        }
    }
}
