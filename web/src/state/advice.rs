//! Changes that the engine writes: fixes, and the rule for a field. Their places hold for one text only.

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Edit, Finding, Place, Placement, Proposal};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::store::set_if_changed;
use super::{Notice, Reveal, Store};
use crate::logic::edits;

/// A rule that the engine wrote for a field of the current text.
#[derive(Clone, PartialEq)]
pub struct OpenProposal {
    /// The rule.
    pub proposal: Arc<Proposal>,
    /// Whether it was asked for by keyboard, so that the focus should move to it.
    pub by_key: bool,
}

impl Store {
    /// Makes a finding's fix, unless the text has changed since the engine tried it.
    pub fn fix(self, finding: &Finding) {
        let is_current = self.results.read_untracked().offers(&self.scenario(), finding);
        if is_current && let Some(edits) = &finding.fix {
            let title = finding.fix_title.as_deref().unwrap_or("the finding");
            self.amend(format!("Applied: {title}"), |work| work.apply(edits));
            self.reveal(edits.iter().map(|edit| edit.place).min());
        }
    }

    /// Asks for the rule that erases the field at a place. A click beside any field asks for nothing.
    pub fn propose(self, place: Place, by_key: bool) {
        let about = self.scenario();
        spawn_local(async move {
            let answer = self.ask(about.clone(), Query::ProposeRule(place)).await;
            if !self.is_current(&about) {
                return;
            }
            match answer {
                Some(Answer::Proposal(proposal)) => {
                    self.set.proposal.set(Some(OpenProposal { proposal: proposal.into(), by_key }));
                }
                Some(Answer::Refused(why)) if by_key => self.notify(Notice::Failed(why)),
                _ => self.close_proposal(),
            }
        });
    }

    /// Takes the proposal away.
    pub fn close_proposal(self) {
        set_if_changed(self.set.proposal, None);
    }

    /// Adds the proposed rule in one of its placements.
    pub fn accept_proposal(self, placement: &Placement) {
        if self.proposal.read_untracked().is_some() {
            self.add_rule(&placement.edits);
        }
    }

    /// Makes edits that add a rule, and selects its comment so that typing gives the reason.
    pub(super) fn add_rule(self, edits: &[Edit]) {
        match edits::reason_prompt(&self.scenario().rules, edits) {
            Some(place) => {
                self.amend("Added the rule. Now type the reason for it.".to_owned(), |work| work.apply(edits));
                self.start_revealing(Reveal { place, select: true });
            }
            None => {
                self.amend("Added the rule.".to_owned(), |work| work.apply(edits));
                self.reveal(edits.first().map(|edit| edit.place));
            }
        }
    }
}
