//! The repository that an ApplicationSet's generators look at.

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;

use super::Store;
use super::error::EngineError;

impl Store {
    /// Takes in what was typed in the repository's editor.
    pub fn type_repository(self, text: String) {
        self.change_work(|work| work.typed_repository = Some(text));
    }

    /// The scenario's repository as the engine writes it.
    pub async fn written_repository(self) -> Result<String, EngineError> {
        self.ask_for_text(self.scenario(), Query::WriteRepository).await
    }

    /// Puts the typed repository into the scenario, unless the user has typed on meanwhile.
    pub async fn read_repository(self, text: String) -> Result<(), EngineError> {
        let answer = self.ask(self.scenario(), Query::ReadRepository(text.clone())).await;
        let Some(Answer::Repository(repository)) = answer else { return Err(answer.into()) };
        let is_current = self.work.read_untracked().typed_repository == Some(text);
        if is_current && self.scenario().repository != repository {
            self.change_work(|work| Arc::make_mut(&mut work.scenario).repository = repository);
        }
        Ok(())
    }
}
