//! Gets the work ready to leave the page, as it is and with stand-ins for what looks secret.
//!
//! What leaves with stand-ins is made from the redacted scenario alone, and then searched for the original's values.

use std::sync::Arc;

use driftlens_model::export::{argocd_command, result_as_markdown};
use driftlens_model::link::LONG_LINK;
use driftlens_model::secrets::{Redacted, Redaction};
use driftlens_model::worker::Query;
use driftlens_model::{Input, Parts, Report, Scenario};
use leptos::prelude::*;

use super::Store;
use super::error::EngineError;
use crate::glue;
use crate::logic::outgoing::{self, Outgoing};
use crate::logic::wording;

/// Where more resources differ, the Markdown has their causes and no cures, so that the dialog opens without a wait.
const MOST_RESOURCES_TO_CURE: usize = 10;

/// Something to share, in both forms.
#[derive(Clone, PartialEq)]
pub struct Shareable<T> {
    /// With the values as they are.
    pub plain: T,
    /// With stand-ins. It is the same where nothing looks secret.
    pub redacted: T,
    /// Says which keys and lines get stand-ins, if any does.
    pub found: Option<String>,
}

/// Why nothing can be shared.
#[derive(Debug, thiserror::Error)]
pub enum ShareError {
    /// The engine gave no answer.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The last check found a secret value.
    #[error("A secret value could not be taken out of {0}, so nothing is shared. Delete it there, and try again.")]
    SecretLeft(&'static str),
}

impl Store {
    /// The work, ready to be shared.
    pub async fn prepare_sharing(self) -> Result<Shareable<Arc<Outgoing>>, ShareError> {
        let original = self.scenario();
        let redacted = self.checked_redaction(&original).await?;
        let found = wording::secrets_found(&redacted, self.has_one_manifest.get_untracked());
        let plain = Arc::new(self.outgoing(original.clone()).await?);
        if found.is_none() {
            return Ok(Shareable { redacted: plain.clone(), plain, found });
        }
        let mut safe = self.outgoing(Arc::new(redacted.scenario)).await?;
        safe.markdown = self.mask(original.clone(), safe.markdown).await?;
        if let Some(command) = &mut safe.command {
            command.script = self.mask(original, std::mem::take(&mut command.script)).await?;
        }
        Ok(Shareable { plain, redacted: Arc::new(safe), found })
    }

    /// A part of the report as text, in both forms.
    pub async fn write_report(self, write: fn(&Report) -> String) -> Result<Shareable<String>, ShareError> {
        let original = self.scenario();
        let plain = write(&self.evaluate(original.clone()).await?);
        let redacted = self.checked_redaction(&original).await?;
        let found = wording::secrets_found(&redacted, self.has_one_manifest.get_untracked());
        if found.is_none() {
            return Ok(Shareable { redacted: plain.clone(), plain, found });
        }
        let text = write(&self.evaluate(Arc::new(redacted.scenario)).await?);
        Ok(Shareable { plain, redacted: self.mask(original, text).await?, found })
    }

    /// The address at which the full playground opens an embed's work, without the values that look secret and that
    /// the reader has brought in. What the embed came with is public already.
    pub async fn playground_address(self) -> Option<String> {
        let original = self.scenario();
        let start = self.slot.read_untracked().start.clone();
        let mut scenario = Scenario::clone(&original);
        if original != start {
            scenario = self.checked_redaction(&original).await.ok()?.scenario;
        }
        outgoing::link(&scenario, self.view.get_untracked()).url(&glue::address()).ok()
    }

    /// A link and a file hold the scenario itself, in which a value cannot be masked afterwards.
    pub(super) async fn checked_redaction(self, original: &Arc<Scenario>) -> Result<Redacted, ShareError> {
        let redacted = self.redact(original.clone(), Redaction::SecretLooking).await?;
        if redacted.replaced.is_empty() {
            return Ok(redacted);
        }
        let scenario = &redacted.scenario;
        let columns: Vec<&str> = scenario.strings.iter().map(|probe| probe.text.as_str()).collect();
        let mut texts = vec![("the title", scenario.title.clone()), ("the truth table", columns.join("\n"))];
        for input in Input::ALL {
            let name = wording::input_name(input, self.has_one_manifest.get_untracked());
            texts.push((name, scenario.text(input).to_owned()));
        }
        for (name, text) in texts {
            if self.mask(original.clone(), text.clone()).await? != text {
                return Err(ShareError::SecretLeft(name));
            }
        }
        Ok(redacted)
    }

    async fn outgoing(self, scenario: Arc<Scenario>) -> Result<Outgoing, EngineError> {
        let mut report = self.evaluate(scenario.clone()).await?;
        let comparisons = report.resources.iter().filter_map(|resource| resource.comparison.as_ref());
        let diagnosed = comparisons.filter(|comparison| !comparison.diagnoses.is_empty()).count();
        if (1..=MOST_RESOURCES_TO_CURE).contains(&diagnosed) {
            let parts = Parts { cures: true, app_cure: diagnosed > 1, ..Parts::default() };
            report = self.evaluate_with(scenario.clone(), parts).await?;
        }
        let file = self.ask_for_text(scenario.clone(), Query::WriteScenario).await?;
        // The single file's own address means nothing to anyone else.
        let url = match outgoing::link(&scenario, self.view.get_untracked()).url(&glue::address()) {
            Ok(url) if url.len() <= LONG_LINK && !glue::is_single_file() => Some(url),
            _ => None,
        };
        let markdown = result_as_markdown(&scenario, &report, url.as_deref());
        Ok(Outgoing { command: argocd_command(&scenario, &report), scenario, file, markdown })
    }
}
