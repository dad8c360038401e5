//! Undo for whatever the page does to the texts. Typing has the editors' own undo.

use super::route::Address;
use super::work::Work;

/// The work before each change, and the scenario that was open before this one.
#[derive(Clone, Debug, Default)]
pub struct UndoHistory {
    earlier: Vec<Work>,
    /// The work as the last change or undo left it.
    unedited: Option<Work>,
    /// Where Undo leads once every change is undone, with the view that was open there.
    pub came_from: Option<Address>,
}

/// What an undo did.
#[derive(Debug, PartialEq)]
pub enum Undone {
    /// It took back a change.
    Change,
    /// It took back a change and the typing since, which a second undo brings back.
    ChangeAndTyping,
    /// There was no change left, and the page should go here.
    Opening(Address),
    /// There was nothing to undo.
    Nothing,
}

impl UndoHistory {
    /// Whether there is nothing to undo.
    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty() && self.came_from.is_none()
    }

    /// Changes the work in a way that can be undone.
    pub fn record(&mut self, work: &mut Work, change: impl FnOnce(&mut Work)) {
        let before = work.clone();
        change(work);
        if *work != before {
            self.earlier.push(before);
            self.unedited = Some(work.clone());
        }
    }

    /// Takes back the last change.
    pub fn undo(&mut self, work: &mut Work) -> Undone {
        let Some(earlier) = self.earlier.pop() else {
            return self.came_from.clone().map_or(Undone::Nothing, Undone::Opening);
        };
        let left = std::mem::replace(work, earlier);
        let was_typed_in = self.unedited.as_ref() != Some(&left);
        self.unedited = Some(work.clone());
        if was_typed_in {
            self.earlier.push(left);
            Undone::ChangeAndTyping
        } else {
            Undone::Change
        }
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
    fn a_change_that_changes_nothing_is_no_step() {
        let mut history = UndoHistory::default();
        let mut work = mine();
        history.record(&mut work, reset);
        history.record(&mut work, reset);
        assert_eq!(history.undo(&mut work), Undone::Change);
        assert_eq!(work, mine());
        assert!(history.is_empty());
    }

    #[test]
    fn after_its_own_changes_undo_leads_to_the_scenario_before() {
        let before = Address::of_fragment("view=sync".into());
        let mut history = UndoHistory { came_from: Some(before.clone()), ..UndoHistory::default() };
        let mut work = mine();
        history.record(&mut work, reset);
        assert_eq!(history.undo(&mut work), Undone::Change);
        assert_eq!(history.undo(&mut work), Undone::Opening(before));
    }

    #[test]
    fn undo_does_not_lose_later_typing() {
        let mut history = UndoHistory::default();
        let mut work = mine();
        history.record(&mut work, reset);
        work.edit(Input::Rules, "newer".into());
        assert_eq!(history.undo(&mut work), Undone::ChangeAndTyping);
        assert_eq!(work, mine());
        history.undo(&mut work);
        assert_eq!(work.scenario.rules, "newer");
    }
}
