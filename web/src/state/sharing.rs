//! Gets the work ready to leave the page, as it is and with stand-ins for what looks secret.

use std::sync::Arc;

use driftlens_model::secrets::Redaction;
use driftlens_model::{Report, Scenario};

use super::Store;
use crate::logic::outgoing::Outgoing;

/// Something to share, in both forms.
#[derive(Clone, PartialEq)]
pub struct Choice<T> {
    /// With the values as they are.
    pub plain: T,
    /// With stand-ins. It is the same where nothing looks secret.
    pub redacted: T,
    /// The keys whose values look secret.
    pub secrets: Vec<String>,
}

/// The work, ready to be shared.
pub async fn prepare(store: Store) -> Result<Choice<Arc<Outgoing>>, String> {
    let outgoing = async |scenario: Arc<Scenario>| -> Result<_, String> {
        let (report, file) = (store.evaluate(scenario.clone()).await?, store.write_scenario(scenario.clone()).await?);
        Ok(Arc::new(Outgoing { scenario, report, file }))
    };
    let plain = outgoing(store.scenario()).await?;
    let answer = store.redact(plain.scenario.clone(), Redaction::SecretLooking).await?;
    let redacted = if answer.replaced.is_empty() { plain.clone() } else { outgoing(answer.scenario.into()).await? };
    Ok(Choice { plain, redacted, secrets: answer.replaced })
}

/// A report as text, in both forms.
pub async fn write(store: Store, report: &Report, write: fn(&Report) -> String) -> Result<Choice<String>, String> {
    let (plain, answer) = (write(report), store.redact(store.scenario(), Redaction::SecretLooking).await?);
    let redacted =
        if answer.replaced.is_empty() { plain.clone() } else { write(&store.evaluate(answer.scenario.into()).await?) };
    Ok(Choice { plain, redacted, secrets: answer.replaced })
}
