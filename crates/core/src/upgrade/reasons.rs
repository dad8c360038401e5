//! Finds the rows of the table that change an answer, by working it out under releases that have only some of them.

use driftlens_model::upgrade::UpgradeReason;

use super::{
    Upgrade,
    answers::{Answers, Question},
};
use crate::release::{Behaviour, Release};

/// The search in one Application. Its questions share their trials.
pub(super) struct Reasons<'a> {
    upgrade: &'a Upgrade<'a>,
    /// Those in which the two releases differ, in the order of the table.
    rows: Vec<Behaviour>,
    tried: Vec<(Release, Answers)>,
}

impl<'a> Reasons<'a> {
    pub(super) fn new(upgrade: &'a Upgrade<'a>) -> Self {
        let rows = upgrade.old.release.changes_to(upgrade.new.release).map(|change| change.behaviour).collect();
        Self { upgrade, rows, tried: Vec::new() }
    }

    /// A smallest set of rows without which the new release gives the old answer.
    pub(super) fn of(&mut self, question: &Question) -> Vec<Behaviour> {
        let mut others = self.rows.clone();
        let mut found = Vec::new();
        while self.is_changed_by(&others, question) {
            let lengths = Vec::from_iter(1..others.len());
            let first = lengths.partition_point(|length| !self.is_changed_by(&others[..*length], question));
            found.push(others.remove(first));
        }
        // A later row can undo what an earlier one did.
        if found.len() > 1 {
            found.retain(|row| {
                others.push(*row);
                let is_needed = self.is_changed_by(&others, question);
                if is_needed {
                    others.pop();
                }
                is_needed
            });
        }
        found.sort_by_key(|row| *row as usize);
        found
    }

    /// Whether the old release gives another answer with these rows flipped.
    fn is_changed_by(&mut self, rows: &[Behaviour], question: &Question) -> bool {
        let Upgrade { old, new, .. } = self.upgrade;
        let answers = if rows.is_empty() {
            &old.answers
        } else if rows.len() == self.rows.len() {
            &new.answers
        } else {
            let release = rows.iter().fold(old.release, |release, row| release.flipping(*row));
            let known = self.tried.iter().position(|(tried, _)| *tried == release);
            let at = known.unwrap_or_else(|| {
                self.tried.push((release, self.upgrade.answers(&[], release)));
                self.tried.len() - 1
            });
            &self.tried[at].1
        };
        answers.answer(question) != old.answers.answer(question)
    }
}

pub(super) fn describe(row: Behaviour) -> UpgradeReason {
    let change = row.change();
    UpgradeReason { id: format!("{row:?}"), since: change.since[0].to_string(), summary: change.summary.into() }
}
