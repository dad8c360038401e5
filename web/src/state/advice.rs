//! Changes that the engine writes: fixes, and the rule for a field. Their places hold for one text only.

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Finding, Input, Place, Placement, Proposal, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Notice, Reveal, Store};
use crate::dom::effect;
use crate::logic::edits;

/// A rule that the engine wrote for a field.
#[derive(Clone, PartialEq)]
pub struct Proposed {
    about: Arc<Scenario>,
    /// The rule.
    pub proposal: Arc<Proposal>,
    /// Whether it was asked for by keyboard, so that the focus should move to it.
    pub by_key: bool,
}

/// Withdraws the proposal as soon as the text changes.
pub(super) fn keep_current(store: Store) {
    effect(move || {
        store.work.track();
        if store.proposed.get_untracked().is_some_and(|proposed| !store.is_current(&proposed.about)) {
            store.proposed.set(None);
        }
    });
}

/// Makes a finding's fix, unless the text has changed since the engine tried it.
pub fn fix(store: Store, finding: &Finding) {
    let scenario = store.scenario();
    let is_current = store.results.with_untracked(|results| results.offers(&scenario, finding));
    if let Some(edits) = finding.fix.as_ref().filter(|_| is_current) {
        let title = finding.fix_title.as_deref().unwrap_or("the finding");
        store.amend(format!("Applied: {title}"), |work| work.apply(edits));
        store.reveal(edits.iter().map(|edit| edit.place).min());
    }
}

/// Asks for the rule that erases the field at a line and column. A click beside any field asks for nothing.
pub fn propose(store: Store, input: Input, (line, column): (u32, u32), by_key: bool) {
    let (about, place) = (store.scenario(), Place::point(input, line, column));
    spawn_local(async move {
        match store.ask(about.clone(), Query::ProposeRule(place)).await {
            _ if !store.is_current(&about) => {}
            Some(Answer::Proposal(proposal)) => {
                store.proposed.set(Some(Proposed { about, proposal: proposal.into(), by_key }));
            }
            Some(Answer::Refused(why)) if by_key => store.notify(Notice::Failed(why)),
            _ => store.proposed.set(None),
        }
    });
}

/// Adds the proposed rule, and selects its comment so that typing gives the reason.
pub fn add(store: Store, proposed: &Proposed, placement: &Placement) {
    if store.is_current(&proposed.about) {
        let message = "Added the rule. Now type the reason for it.".to_owned();
        store.amend(message, |work| work.apply(&placement.edits));
        let prompt = edits::reason_prompt(&proposed.about.rules, &placement.edits);
        store.revealing.set(prompt.map(|place| Reveal { place, select: true }));
    }
}
