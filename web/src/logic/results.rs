//! Which report the page shows.

use std::sync::Arc;

use driftlens_model::{Finding, Report, Scenario};

/// The newest report, and the one that stays on show while the text is briefly invalid.
#[derive(Clone, Debug)]
pub struct Results {
    /// The newest. Findings always come from this one.
    pub latest: Arc<Report>,
    /// The one whose marks and table are shown.
    pub shown: Arc<Report>,
    /// Why the engine gave no answer to the current text.
    pub failure: Option<String>,
    /// Whether `shown` has the verdicts alone, while the rest is on its way.
    pub is_partial: bool,
    /// Counts the times that `shown` was the first report about a whole new text.
    pub generation: u32,
    /// Whether the next report is such a one.
    is_starting_over: bool,
    /// The scenario that `latest` is about.
    about: Arc<Scenario>,
    /// Whether `shown` is complete and about an earlier state of the same text.
    worth_keeping: bool,
}

impl Default for Results {
    /// Before the first answer there is no earlier result, so nothing is stale.
    fn default() -> Self {
        let none = Arc::new(Report::default());
        Self {
            latest: none.clone(),
            shown: none,
            failure: None,
            is_partial: false,
            generation: 0,
            is_starting_over: false,
            about: Arc::default(),
            worth_keeping: false,
        }
    }
}

impl Results {
    /// Takes in the engine's answer.
    pub fn accept(&mut self, about: Arc<Scenario>, report: Report) {
        self.about = about;
        let readable = report.unreadable.is_empty();
        self.latest = Arc::new(report);
        self.failure = None;
        if readable || !self.worth_keeping {
            self.shown = self.latest.clone();
            self.worth_keeping = readable;
            self.is_partial = false;
        }
        if self.is_starting_over {
            self.is_starting_over = false;
            self.generation += 1;
        }
    }

    /// Takes in the verdicts that come ahead of a report. A text that cannot be read waits for the whole one.
    pub fn accept_verdicts(&mut self, about: Arc<Scenario>, report: Report) {
        if report.unreadable.is_empty() {
            self.accept(about, report);
            self.is_partial = true;
        }
    }

    /// Whether the newest report is about this very scenario, so that its places hold.
    pub fn is_about(&self, scenario: &Arc<Scenario>) -> bool {
        self.failure.is_none() && Arc::ptr_eq(&self.about, scenario)
    }

    /// Whether a finding, with its fix, is one of this very scenario.
    pub fn offers(&self, scenario: &Arc<Scenario>, finding: &Finding) -> bool {
        self.is_about(scenario) && self.latest.findings.contains(finding)
    }

    /// Notes that a text was replaced as a whole, so that the next report is shown whatever it is.
    pub fn start_over(&mut self) {
        self.is_starting_over = true;
        self.worth_keeping = false;
    }

    /// Forgets the reports, since another scenario was opened.
    pub fn clear(&mut self) {
        *self = Self { generation: self.generation, is_starting_over: true, ..Self::default() };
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
    use crate::logic::work::Work;

    fn unreadable() -> Report {
        Report { unreadable: vec![Input::Live], ..Report::default() }
    }

    #[test]
    fn the_last_complete_report_stays_while_the_text_is_invalid() {
        let mut results = Results::default();
        assert!(!results.is_stale());
        results.accept(Arc::default(), Report::default());
        results.accept(Arc::default(), unreadable());
        assert!(results.is_stale() && results.shown.unreadable.is_empty());
        results.accept(Arc::default(), Report::default());
        assert!(!results.is_stale());
    }

    #[test]
    fn a_report_is_not_about_the_text_after_an_edit() {
        let mut results = Results::default();
        let mut work = Work::new(Scenario::default());
        results.accept(work.scenario.clone(), Report::default());
        assert!(results.is_about(&work.scenario));
        work.edit(Input::Rules, "a".into());
        assert!(!results.is_about(&work.scenario));
    }

    #[test]
    fn verdicts_alone_count_as_partial_until_a_whole_report_replaces_them() {
        let mut results = Results::default();
        results.accept_verdicts(Arc::default(), Report::default());
        results.accept(Arc::default(), unreadable());
        assert!(results.is_partial);
        results.accept(Arc::default(), Report::default());
        assert!(!results.is_partial);
    }

    #[test]
    fn a_new_text_shows_what_can_be_read_of_it() {
        let mut results = Results::default();
        results.accept(Arc::default(), Report::default());
        results.start_over();
        results.accept(Arc::default(), unreadable());
        results.accept(Arc::default(), unreadable());
        assert!(!results.is_stale());
    }
}
