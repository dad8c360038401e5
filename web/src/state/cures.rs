//! Ways to make a difference go, and last-applied as desired. What the engine writes holds for one text only.

use std::sync::Arc;

use driftlens_model::secrets::Redaction;
use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Cure, Input, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;
use super::error::EngineError;
use super::store::set_if_changed;

/// Where a difference is in the report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DifferenceId {
    /// The index of its resource.
    pub resource: usize,
    /// Its index among that resource's differences.
    pub difference: usize,
}

/// The cures that were asked for, for the current text.
#[derive(Clone, PartialEq)]
pub struct CureOffer {
    /// What they would cure.
    pub of: DifferenceId,
    /// Nothing, while the engine tries them.
    pub cures: Option<Arc<[Cure]>>,
}

impl Store {
    /// Asks for a difference's cures, unless the report that it is from is about an earlier text.
    pub fn ask_for_cures(self, of: DifferenceId) {
        let about = self.scenario();
        if self.stale.get_untracked() || !self.results.read_untracked().is_about(&about) {
            return;
        }
        let waiting = Some(CureOffer { of, cures: None });
        self.set.cure_offer.set(waiting.clone());
        spawn_local(async move {
            let answer = self.cures_for_display(&about, of).await;
            if !self.is_current(&about) || self.cure_offer.get_untracked() != waiting {
                return;
            }
            match answer {
                Ok(cures) => self.set.cure_offer.set(Some(CureOffer { of, cures: Some(cures.into()) })),
                Err(error) => {
                    self.close_cures();
                    self.notify_error(error);
                }
            }
        });
    }

    /// The cures with their words masked as the report's are. Their edits stay as they are.
    async fn cures_for_display(self, about: &Arc<Scenario>, of: DifferenceId) -> Result<Vec<Cure>, EngineError> {
        let answer = self.ask(about.clone(), Query::Cures { resource: of.resource, difference: of.difference }).await;
        let Some(Answer::Cures(mut cures)) = answer else { return Err(answer.into()) };
        if self.parts.get_untracked().mask_secrets {
            for text in cures.iter_mut().flat_map(|cure| [&mut cure.snippet, &mut cure.side_effects]) {
                let query = Query::Mask { redaction: Redaction::Secrets, text: std::mem::take(text) };
                *text = self.ask_for_text(about.clone(), query).await?;
            }
        }
        Ok(cures)
    }

    /// Takes the cures away.
    pub fn close_cures(self) {
        set_if_changed(self.set.cure_offer, None);
    }

    /// Makes the edits of a cure that is on offer.
    pub fn apply_cure(self, cure: &Cure) {
        let Some(first) = cure.edits.first() else { return };
        if self.cure_offer.read_untracked().is_none() {
            return;
        }
        if first.place.input == Input::Rules {
            self.add_rule(&cure.edits);
        } else {
            self.amend("Changed desired. Make the same change in Git.".to_owned(), |work| work.apply(&cure.edits));
            self.reveal(Some(first.place));
        }
    }

    /// Fills desired with the last-applied copies of the live resources.
    pub fn use_last_applied_as_desired(self) {
        let about = self.scenario();
        spawn_local(async move {
            let answer = self.ask_for_text(about.clone(), Query::DesiredFromLive).await;
            if !self.is_current(&about) {
                return;
            }
            match answer {
                Ok(text) => {
                    let message = "Desired is now what was last applied. Git may have changed since.".to_owned();
                    self.replace(message, |work| work.edit(Input::Desired, text));
                }
                Err(error) => self.notify_error(error),
            }
        });
    }
}
