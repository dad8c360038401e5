//! Undo for whatever replaces texts as a whole. Typing has the editors' own undo.

use super::work::Work;

/// The work before each replacement.
#[derive(Clone, Debug, Default)]
pub struct History {
    earlier: Vec<Work>,
    /// The work as the last replacement or undo left it.
    unedited: Option<Work>,
}

impl History {
    /// Whether there is nothing to undo.
    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty()
    }

    /// Makes a small change, such as a fix, that is undone on its own.
    pub fn amend(&mut self, work: &mut Work, change: impl FnOnce(&mut Work)) {
        self.earlier.push(work.clone());
        change(work);
        self.unedited = Some(work.clone());
    }

    /// Puts other work in the place of this, in a way that can be undone.
    pub fn replace(&mut self, work: &mut Work, change: impl FnOnce(&mut Work)) {
        // The way back to the user's own work does not lead through every example that they looked at since.
        if !work.is_untouched_example() || self.is_empty() {
            self.earlier.push(work.clone());
        }
        change(work);
        self.unedited = Some(work.clone());
    }

    /// Brings back the work that was replaced last. Edits made since then take its place, and the result says so.
    pub fn undo(&mut self, work: &mut Work) -> bool {
        let Some(earlier) = self.earlier.pop() else { return false };
        let left = std::mem::replace(work, earlier);
        let edited = self.unedited.replace(work.clone()).is_none_or(|unedited| unedited != left);
        if edited {
            self.earlier.push(left);
        }
        edited
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::{Input, Scenario};

    use super::*;
    use crate::logic::examples;

    fn mine() -> Work {
        Work::new(Scenario { live: "mine".into(), ..Scenario::default() })
    }

    fn reset(work: &mut Work) {
        *work = Work::new(examples::opening());
    }

    #[test]
    fn undo_passes_over_untouched_examples() {
        let (mut history, mut work) = (History::default(), mine());
        history.replace(&mut work, reset);
        history.replace(&mut work, reset);
        assert!(!history.undo(&mut work));
        assert_eq!(work, mine());
        assert!(history.is_empty());
    }

    #[test]
    fn undoing_a_fix_to_an_example_returns_to_the_example() {
        let (mut history, mut work) = (History::default(), mine());
        history.replace(&mut work, reset);
        history.amend(&mut work, |work| work.edit(Input::Rules, "fixed".into()));
        history.undo(&mut work);
        assert!(work.is_untouched_example());
    }

    #[test]
    fn undo_does_not_lose_later_edits() {
        let (mut history, mut work) = (History::default(), mine());
        history.replace(&mut work, reset);
        work.edit(Input::Rules, "newer".into());
        assert!(history.undo(&mut work));
        assert_eq!(work, mine());
        history.undo(&mut work);
        assert_eq!(work.scenario.rules, "newer");
    }
}
