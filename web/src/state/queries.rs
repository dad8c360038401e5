//! What the page asks the engine.

use std::sync::Arc;

use driftlens_model::course::Course;
use driftlens_model::secrets::{Redacted, Redaction};
use driftlens_model::vocabulary::Vocabulary;
use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Parts, Report, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;
use super::error::EngineError;
use super::store::set_if_changed;
use crate::engine::Turn;

impl Store {
    /// What the rules editor can complete from the manifests.
    pub async fn vocabulary(self) -> Option<Vocabulary> {
        match self.ask_newest(self.scenario(), Query::Vocabulary).await? {
            Answer::Vocabulary(vocabulary) => Some(vocabulary),
            _ => None,
        }
    }

    pub(super) async fn ask(self, scenario: Arc<Scenario>, query: Query) -> Option<Answer> {
        self.engine.get_value().ask(scenario, query, Turn::Kept).await
    }

    /// For what is asked on each keystroke. It gets no answer if the next keystroke comes before its turn.
    pub(super) async fn ask_newest(self, scenario: Arc<Scenario>, query: Query) -> Option<Answer> {
        self.engine.get_value().ask(scenario, query, Turn::Yields).await
    }

    pub(super) async fn ask_for_text(self, scenario: Arc<Scenario>, query: Query) -> Result<String, EngineError> {
        match self.ask(scenario, query).await {
            Some(Answer::Text(text)) => Ok(text),
            other => Err(other.into()),
        }
    }

    pub(super) async fn evaluate(self, scenario: Arc<Scenario>) -> Result<Report, EngineError> {
        self.evaluate_with(scenario, Parts::default()).await
    }

    pub(super) async fn evaluate_with(self, scenario: Arc<Scenario>, parts: Parts) -> Result<Report, EngineError> {
        match self.ask(scenario, Query::Evaluate(parts)).await {
            Some(Answer::Report(report)) => Ok(*report),
            other => Err(other.into()),
        }
    }

    pub(super) async fn redact(self, scenario: Arc<Scenario>, redaction: Redaction) -> Result<Redacted, EngineError> {
        let answer = self.ask(scenario.clone(), Query::Redact(redaction)).await;
        let Some(Answer::Redacted(mut redacted)) = answer else { return Err(answer.into()) };
        let mut known = self.secret_strings.get_untracked();
        if redaction == Redaction::Secrets {
            known.learn(&scenario, &redacted.scenario);
        }
        known.withhold(&mut redacted);
        set_if_changed(self.set.secret_strings, known);
        Ok(*redacted)
    }

    /// Has the current strings looked at while their Secret is still there. Queries are answered in their order, so
    /// every later redaction knows them.
    pub(super) fn note_secret_strings(self) {
        let scenario = self.scenario();
        let is_example = self.work.read_untracked().is_untouched_example();
        if !is_example && (!scenario.strings.is_empty() || !scenario.title.is_empty()) {
            spawn_local(async move { _ = self.redact(scenario, Redaction::Secrets).await });
        }
    }

    /// The last check on a text that was made from a redacted scenario: masks what it still has of the original's.
    pub(super) async fn mask(self, original: Arc<Scenario>, text: String) -> Result<String, EngineError> {
        self.ask_for_text(original, Query::Mask { redaction: Redaction::SecretLooking, text }).await
    }

    pub(super) async fn read_block(self, text: String) -> Result<Scenario, EngineError> {
        match self.ask(self.scenario(), Query::ReadBlock(text)).await {
            Some(Answer::Scenario(Some(scenario))) => Ok(*scenario),
            other => Err(other.into()),
        }
    }

    pub(super) async fn read_course(self, text: String) -> Result<Course, EngineError> {
        match self.ask(self.scenario(), Query::ReadCourse(text)).await {
            Some(Answer::Course(course)) => Ok(*course),
            other => Err(other.into()),
        }
    }
}
