//! Changes that the sync view makes. Each is one step to undo.

use std::sync::Arc;

use driftlens_model::secrets::Redaction;
use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Cure, Edit, Input, Report, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use super::error::EngineError;
use super::{Notice, Store};
use crate::logic::sync::apply_options::{self, OptionChange};
use crate::logic::sync::{profile, waves};

const NOT_EDITABLE: &str = "This option cannot be switched here, as when a template writes it. Change it in the text.";
const TEXT_CHANGED: &str = "Nothing was changed, since the text is not yet read as it now stands. Try again.";

impl Store {
    /// Gives the Application sync options or takes them away, unless the text changes meanwhile.
    pub fn change_sync_options(self, changes: Vec<OptionChange>) {
        if self.results.read_untracked().latest.unreadable.contains(&Input::Rules) {
            return self.notify(Notice::Failed("Mend the rules first: they cannot be read.".to_owned()));
        }
        let about = self.scenario();
        spawn_local(async move {
            match self.with_options(about.clone(), &changes).await {
                Ok(edited) if self.is_current(&about) => {
                    self.amend(apply_options::describe(&changes), |work| work.edit(Input::Rules, edited.rules.clone()));
                }
                Ok(_) => self.notify(Notice::Failed(TEXT_CHANGED.to_owned())),
                Err(error) => self.notify_error(error),
            }
        });
    }

    /// Makes the edits of a cure for annotations that are too long.
    pub fn apply_size_cure(self, cure: &Cure) {
        self.apply_from_report(format!("Applied: {}", cure.title), |report| {
            let syncs = report.resources.iter().filter_map(|resource| resource.sync.as_ref());
            let current = syncs.flat_map(|sync| &sync.size_cures).find(|other| *other == cure)?;
            Some(&current.edits)
        });
    }

    /// Annotates desired with the profile's waves.
    pub fn apply_default_waves(self) {
        self.apply_from_report("Added the default waves.".to_owned(), |report| Some(&waves::defaults(report)?.edits));
    }

    /// Desired as it would be with the profile's waves, if the report is about the current text.
    pub fn desired_with_default_waves(self) -> Option<String> {
        let results = self.results.read();
        let scenario = self.scenario();
        if !results.is_about(&scenario) || results.is_stale() {
            return None;
        }
        let edits = &waves::defaults(&results.shown)?.edits;
        Some(driftlens_model::apply_edits(&scenario.desired, Input::Desired, edits))
    }

    /// A text for desired with stand-ins for the values of Secrets, unless the user has asked to see those.
    pub async fn desired_for_display(self, desired: String) -> Option<String> {
        if !self.parts.get_untracked().mask_secrets {
            return Some(desired);
        }
        let scenario = Scenario { desired, ..Scenario::clone(&self.scenario()) };
        Some(self.redact(Arc::new(scenario), Redaction::Secrets).await.ok()?.scenario.desired)
    }

    /// Sets one key of the scenario's `syncWaves`, in the place of the other keys.
    pub fn set_wave_profile(self, keys: &[String], value: Value) {
        let overrides = profile::with(self.scenario().sync_waves.as_ref(), keys, value);
        self.put_wave_profile("Changed the wave profile.", Some(overrides));
    }

    /// Takes the scenario's `syncWaves` away.
    pub fn reset_wave_profile(self) {
        self.put_wave_profile("Reset the wave profile.", None);
    }

    fn put_wave_profile(self, message: &str, overrides: Option<Value>) {
        self.amend(message.to_owned(), |work| Arc::make_mut(&mut work.scenario).sync_waves = overrides);
    }

    async fn with_options(
        self,
        mut scenario: Arc<Scenario>,
        changes: &[OptionChange],
    ) -> Result<Arc<Scenario>, EngineError> {
        for OptionChange { option, on } in changes.iter().cloned() {
            match self.ask(scenario.clone(), Query::SetSyncOption { option, on }).await {
                Some(Answer::Edits(edits)) if edits.is_empty() => {
                    return Err(EngineError::Refused(NOT_EDITABLE.to_owned()));
                }
                Some(Answer::Edits(edits)) => scenario = Arc::new(scenario.edited(&edits)),
                other => return Err(other.into()),
            }
        }
        Ok(scenario)
    }

    /// Makes the edits that `pick` takes from the report on show, if that is about the current text.
    fn apply_from_report(self, message: String, pick: impl Fn(&Report) -> Option<&Vec<Edit>>) {
        let results = self.results.get_untracked();
        let is_current = results.is_about(&self.scenario()) && !results.is_stale();
        match pick(&results.shown) {
            Some(edits) if is_current => self.amend(message, |work| work.apply(edits)),
            _ => self.notify(Notice::Failed(TEXT_CHANGED.to_owned())),
        }
    }
}
