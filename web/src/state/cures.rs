//! Ways to make a difference go, and last-applied as desired. What the engine writes holds for one text only.

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{AppCure, Cure, CureKind, Diagnosis, Edit, Input, Parts, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::error::EngineError;
use super::store::set_if_changed;
use super::{Notice, Store};

const TEXT_CHANGED: &str = "Nothing was changed, since the text is no longer the one that this cure was made for.";

/// The cures of the resource in focus, for the current text.
#[derive(Clone, PartialEq)]
pub struct CureOffer {
    /// The index of the resource.
    pub resource: usize,
    /// Its diagnoses as the report has them, and with their cures.
    pub diagnoses: Arc<[Diagnosis]>,
}

/// The cure for the whole app, with the text that it was made for.
#[derive(Clone, PartialEq)]
pub struct AppCureOffer {
    /// Nothing, if the app is Synced.
    pub cure: Option<AppCure>,
    about: Arc<Scenario>,
}

impl Store {
    /// Has the cures of the resource in focus tried.
    pub(super) async fn fetch_cures(self, about: Arc<Scenario>, parts: Parts) {
        let Some(resource) = parts.focus else { return };
        let answer = self.ask_newest(about.clone(), Query::Cures(parts)).await;
        if !self.is_current(&about) || self.parts.get_untracked() != parts {
            return;
        }
        let diagnoses = match answer {
            Some(Answer::Diagnoses(diagnoses)) => diagnoses,
            Some(Answer::Refused(why)) => {
                self.notify(Notice::Failed(why));
                Vec::new()
            }
            _ => return,
        };
        self.set.cure_offer.set(Some(CureOffer { resource, diagnoses: diagnoses.into() }));
    }

    /// Takes the cures away.
    pub(super) fn close_cures(self) {
        set_if_changed(self.set.cure_offer, None);
    }

    /// Makes the edits of a cure that is on show, unless that is about an earlier text.
    pub fn apply_cure(self, cure: &Cure) {
        if self.stale.get_untracked() || !self.results.read_untracked().is_about(&self.scenario()) {
            return self.notify(Notice::Failed(TEXT_CHANGED.to_owned()));
        }
        let is_rule = matches!(cure.kind, CureKind::IgnoreField | CureKind::TrustManager);
        if is_rule && cure.edits.iter().all(|edit| edit.place.input == Input::Rules) {
            self.add_rule(&cure.edits);
        } else {
            self.make_edits(&cure.edits);
        }
    }

    /// Works out one set of changes for all resources.
    pub async fn app_cure(self) -> Result<AppCureOffer, EngineError> {
        let about = self.scenario();
        match self.ask(about.clone(), Query::AppCure(self.parts.get_untracked())).await {
            Some(Answer::AppCure(cure)) => Ok(AppCureOffer { cure: cure.map(|cure| *cure), about }),
            other => Err(other.into()),
        }
    }

    /// Makes all its edits, as one step to undo.
    pub fn apply_app_cure(self, offer: &AppCureOffer) {
        match &offer.cure {
            Some(cure) if self.is_current(&offer.about) => self.make_edits(&cure.edits),
            _ => self.notify(Notice::Failed(TEXT_CHANGED.to_owned())),
        }
    }

    pub(super) fn make_edits(self, edits: &[Edit]) {
        let changes = |input| edits.iter().any(|edit| edit.place.input == input);
        let what = match (changes(Input::Rules), changes(Input::Desired)) {
            (true, true) => "the rules and desired",
            (true, false) => "the rules",
            (false, _) => "desired",
        };
        self.amend(format!("Changed {what}. Make the same change in Git."), |work| work.apply(edits));
        self.reveal(edits.iter().map(|edit| edit.place).min());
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
