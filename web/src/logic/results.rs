//! Which report the page shows.

use std::sync::Arc;

use driftlens_model::Report;

/// The newest report, and the one that stays on show while the text is briefly invalid.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The newest. Findings always come from this one.
    pub latest: Arc<Report>,
    /// The one whose marks and table are shown.
    pub shown: Arc<Report>,
    /// Why the engine gave no answer to the current text.
    pub failure: Option<String>,
    /// Whether `shown` is complete and about an earlier state of the same text.
    worth_keeping: bool,
}

impl Results {
    /// Takes in the engine's answer.
    pub fn accept(&mut self, report: Report) {
        let readable = report.unreadable.is_empty();
        self.latest = Arc::new(report);
        self.failure = None;
        if readable || !self.worth_keeping {
            self.shown = self.latest.clone();
            self.worth_keeping = readable;
        }
    }

    /// Notes that a text was replaced as a whole, so that the next report is shown whatever it is.
    pub fn start_over(&mut self) {
        self.worth_keeping = false;
    }

    /// Whether what is shown is about an earlier text.
    pub fn is_stale(&self) -> bool {
        self.failure.is_some() || !Arc::ptr_eq(&self.latest, &self.shown)
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Input;

    use super::*;

    fn unreadable() -> Report {
        Report { unreadable: vec![Input::Live], ..Report::default() }
    }

    #[test]
    fn the_last_complete_report_stays_while_the_text_is_invalid() {
        let mut results = Results::default();
        results.accept(Report::default());
        results.accept(unreadable());
        assert!(results.is_stale() && results.shown.unreadable.is_empty());
        results.accept(Report::default());
        assert!(!results.is_stale());
    }

    #[test]
    fn a_new_text_shows_what_can_be_read_of_it() {
        let mut results = Results::default();
        results.accept(Report::default());
        results.start_over();
        results.accept(unreadable());
        results.accept(unreadable());
        assert!(!results.is_stale());
    }
}
