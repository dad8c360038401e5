//! One line on a terminal that says how far a run is.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::host::{Host, Stream};
use crate::machine::Machine;

/// It shows nothing where standard error is no terminal, and clears its line when it is dropped.
pub struct Progress<'a> {
    terminal: Option<&'a dyn Machine>,
    shown_percent: AtomicUsize,
}

impl<'a> Progress<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        let can_redraw = host.is_terminal(Stream::Stderr) && host.variable("TERM").as_deref() != Some("dumb");
        Self { terminal: if can_redraw { host.machine() } else { None }, shown_percent: AtomicUsize::new(0) }
    }

    /// Names the next step.
    pub fn say(&self, line: &str) {
        if let Some(terminal) = self.terminal {
            terminal.show_progress(line);
        }
    }

    /// It draws once for each hundredth.
    pub fn count(&self, done: usize, total: usize) {
        let percent = done * 100 / total.max(1);
        if self.shown_percent.swap(percent, Ordering::Relaxed) != percent {
            self.say(&format!("Judging the rules: {percent}% ({done} of {total} documents)"));
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.say("");
    }
}
