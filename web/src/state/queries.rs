//! What the page asks the engine. An error is a sentence for the user.

use std::sync::Arc;

use driftlens_model::course::Course;
use driftlens_model::secrets::{Redacted, Redaction};
use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Parts, Report, Scenario};
use leptos::prelude::*;

use super::Store;
use crate::engine::Turn;

pub(super) fn refusal(answer: Option<Answer>) -> String {
    match answer {
        Some(Answer::Refused(why)) => why,
        _ => "The engine gave no answer.".to_owned(),
    }
}

impl Store {
    pub(super) async fn ask(self, scenario: Arc<Scenario>, query: Query) -> Option<Answer> {
        self.engine.get_value().ask(scenario, query, Turn::Kept).await
    }

    /// For what is asked on each keystroke. It gets no answer if the next keystroke comes before its turn.
    pub(super) async fn ask_newest(self, scenario: Arc<Scenario>, query: Query) -> Option<Answer> {
        self.engine.get_value().ask(scenario, query, Turn::Yields).await
    }

    pub(super) async fn evaluate(self, scenario: Arc<Scenario>) -> Result<Report, String> {
        match self.ask(scenario, Query::Evaluate(Parts::default())).await {
            Some(Answer::Report(report)) => Ok(*report),
            other => Err(refusal(other)),
        }
    }

    pub(super) async fn redact(self, scenario: Arc<Scenario>, redaction: Redaction) -> Result<Redacted, String> {
        match self.ask(scenario, Query::Redact(redaction)).await {
            Some(Answer::Redacted(redacted)) => Ok(*redacted),
            other => Err(refusal(other)),
        }
    }

    pub(super) async fn write_scenario(self, scenario: Arc<Scenario>) -> Result<String, String> {
        match self.ask(scenario, Query::WriteScenario).await {
            Some(Answer::Text(text)) => Ok(text),
            other => Err(refusal(other)),
        }
    }

    pub(super) async fn read_block(self, text: String) -> Result<Scenario, String> {
        match self.ask(self.scenario(), Query::ReadBlock(text)).await {
            Some(Answer::Scenario(Some(scenario))) => Ok(*scenario),
            other => Err(format!("This example cannot be read: {}", refusal(other))),
        }
    }

    pub(super) async fn read_course(self, text: String) -> Result<Course, String> {
        match self.ask(self.scenario(), Query::ReadCourse(text)).await {
            Some(Answer::Course(course)) => Ok(*course),
            other => Err(refusal(other)),
        }
    }
}
